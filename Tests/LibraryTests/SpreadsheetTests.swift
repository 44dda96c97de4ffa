import Platform
import Testing

@testable import Formats
@testable import Library

struct SpreadsheetTests {
  private static let header = #"<row r="1"><c r="A1" t="s"><v>0</v></c><c r="C1" t="s"><v>1</v></c></row>"#

  /// Style 1 is a date. The first sheet is called Seen, and the second Sums.
  private func workbook(rows: String, properties: String = "") -> TestExport {
    TestExport([
      "xl/workbook.xml": """
      <workbook xmlns:r="urn:r">\(properties)<sheets><sheet name="Seen" r:id="a"/><sheet name="Sums" r:id="b"/></sheets>
      </workbook>
      """,
      "xl/_rels/workbook.xml.rels": """
      <Relationships><Relationship Id="a" Target="one.xml"/><Relationship Id="b" Target="/xl/two.xml"/>
      <Relationship Type="x/styles" Target="styles.xml"/><Relationship Type="x/sharedStrings" Target="words.xml"/>
      </Relationships>
      """,
      "xl/styles.xml": """
      <styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy"/></numFmts>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>
      """,
      "xl/words.xml": """
      <sst><si><t>Title</t></si><si><t>Watched Date</t></si><si><r><t>Salt, </t></r><r><t>"Fog"</t></r></si></sst>
      """,
      "xl/one.xml": "<worksheet><sheetData>\(Self.header)\(rows)</sheetData></worksheet>",
      "xl/two.xml": "<worksheet><sheetData><row><c><v>12</v></c><c><v>7.5</v></c></row></sheetData></worksheet>",
    ])
  }

  @Test(arguments: [("", "2024-02-01"), (#"<workbookPr date1904="1"/>"#, "2028-02-02")])
  func cellsGoByTheirAddressesAndDatesByTheirStyle(properties: String, day: String) throws {
    let rows = """
      <row r="2"><c r="A2" t="s"><v>2</v></c><c r="C2" s="1"><v>45323</v></c></row>
      <row r="5"><c r="A5"><v>1917</v></c><c r="C5" t="inlineStr"><is><t>2020-01-02</t></is></c></row>
      """
    let file = try workbook(rows: rows, properties: properties).read()
    #expect(file.sketches == [#"Salt, "Fog"|watched \#(day)"#, "1917|watched 2020-01-02"])
    #expect(file.unusedFiles == ["Sums"])
  }

  @Test func aSkippedRowHasTheNumberThatTheUserSees() throws {
    let rows = #"<row r="2"><c t="s"><v>2</v></c></row><row r="9"><c r="C9" s="1"><v>45323</v></c></row>"#
    #expect(try workbook(rows: rows).read().skippedPlaces == ["Seen line 9"])
  }

  @Test func aSheetThatIsCutShortIsRefusedWhole() {
    #expect(throws: FileError.brokenSpreadsheet) { try workbook(rows: "<row><c>").read() }
  }
}
