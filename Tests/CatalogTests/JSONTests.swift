import Platform
import Testing

@testable import Catalog

struct JSONTests {
  private func parse(_ text: String) throws -> JSON { try JSON(parsing: Bytes(text.utf8)) }

  @Test func anOddFieldIsNilAndCostsNothingElse() throws {
    let json = try parse(#"{"a":"7.5","b":8,"c":null,"d":[1],"e":1e999,"f":99999999999999999999,"g":"nan","h":" "}"#)
    #expect(json["a"].number == 7.5 && json["a"].integer == nil && json["b"].integer == 8 && json["b"].string == nil)
    #expect(!json["c"].exists && json["c"]["deeper"]["still"].list.isEmpty && json["d"]["x"].text == nil)
    #expect(json["e"].number == nil && json["f"].integer == nil && json["g"].number == nil && json["h"].text == nil)
    #expect(json["b"].list.map(\.integer) == [8])
  }

  @Test func textCannotSteerATerminal() throws {
    let json = try parse(#"{"name":"A\u001b[2J\u0000\u009bB\u202e\nC \ud83c\udf38"}"#)
    #expect(json["name"].text == "A [2J B C 🌸")
    #expect(json["name"].prose == "A [2J B\nC 🌸")
  }

  @Test(arguments: [("[", "", "]"), ("[", "1", "]"), (#"{"a":"#, "1", "}")])
  func depth64IsReadAnd65Refused(open: String, core: String, close: String) throws {
    func nested(_ depth: Int) -> String {
      String(repeating: open, count: depth) + core + String(repeating: close, count: depth)
    }
    #expect(try parse(nested(64)).exists)
    for depth in [65, 66, 10_000] { #expect(throws: JSON.Fault.nestedTooDeep) { try parse(nested(depth)) } }
  }

  @Test func aSwarmOfTinyValuesIsRefusedBeforeItIsBuilt() {
    #expect(throws: JSON.Fault.tooManyValues) { try parse("[" + String(repeating: "{},", count: 100_000) + "]") }
  }

  @Test(arguments: [("", 1), ("{\n\"a\": 1\n\"b\": 2}", 3), ("{}\n{}", 2), ("[1,\n2", 2)])
  func aFaultNamesItsLine(text: String, line: Int) {
    #expect(throws: JSON.Fault.malformed(line: line)) { try parse(text) }
  }

  @Test func htmlBecomesText() {
    #expect(HTMLText.plain("<p>Tom &amp; <i>Jo</i></p><p>It&#39;s &#x1F338;</p>") == "Tom & Jo\nIt's 🌸")
    #expect(HTMLText.decodingEntities("&amp;lt; R&D &#99999999; &odd;") == "&lt; R&D &#99999999; &odd;")
  }
}
