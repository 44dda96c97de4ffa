import Platform
import Testing

struct TextTests {
  @Test func nothingThatSteersATerminalSurvivesTheQuickPath() {
    let scalars = (0..<0x2100).compactMap(Unicode.Scalar.init)
    let wrong = scalars.filter { "a\($0)b".singleLine != ($0.steersTerminal ? "a b" : "a\($0)b") }
    #expect(wrong.isEmpty)
    #expect([" a", "a ", "a  b", ""].map(\.singleLine) == ["a", "a", "a b", ""])
    #expect("a\u{85}b\r\n\u{1B}c\u{A0}".paragraphs == "a\nb\nc")
  }

  @Test func takingOutControlsKeepsTheLayout() {
    #expect("a\t b  c\r\n\u{1B}[m\u{202E}".withoutControls == "a\t b  c\n [m ")
  }

  @Test(arguments: [("Amélie", "amelie"), ("STRAẞE", "strasse"), ("Łódź", "lodz"), ("It’s", "it's"), ("ﬁn", "fin")])
  func foldingDropsCaseAndAccents(text: String, folded: String) {
    #expect(text.folded == folded)
  }

  @Test func foldingKeepsTheVoicingOfKana() {
    #expect("ガ".folded != "カ".folded)
  }

  @Test func aQuotationIsShortAndOnOneLine() {
    #expect("a\nb".quoted == "“a b”")
    #expect(String(repeating: "x", count: 100).quoted.count == 62)
  }

  @Test func theStableHashIsFNV1a() {
    #expect("foobar".stableHash == 0x8594_4171_F739_67E8)
  }
}
