import Catalog
import Platform
import Testing

struct PrintableTextTests {
  @Test func aCombiningMarkHidesNoPartOfAnAddress() {
    for text in ["http://#\u{301}", "https:///\u{650}", "http://?\u{301}1"] { #expect(WebAddress.checked(text) == nil) }
    #expect(WebAddress.origin(of: "HTTPS://A.example/\u{301}@b.example/") == "https://a.example")
  }

  @Test func nothingThatSteersATerminalSurvivesTheQuickPath() {
    let scalars = (0..<0x2100).compactMap(Unicode.Scalar.init)
    let wrong = scalars.filter { "a\($0)b".singleLine != ($0.steersTerminal ? "a b" : "a\($0)b") }
    #expect(wrong.isEmpty)
    #expect([" a", "a ", "a  b", ""].map(\.singleLine) == ["a", "a", "a b", ""])
    #expect("a\u{85}b\r\n\u{1B}c\u{A0}".paragraphs == "a\nb\nc")
  }
}
