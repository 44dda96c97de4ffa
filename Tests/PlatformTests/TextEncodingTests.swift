import Platform
import Testing

struct TextEncodingTests {
  @Test(
    arguments: [
      [0xEF, 0xBB, 0xBF, 0xC3, 0xA9], [0xFF, 0xFE, 0xE9, 0], [0xFE, 0xFF, 0, 0xE9], [0xFF, 0xFE, 0, 0, 0xE9, 0, 0, 0],
    ] as [Bytes])
  func aByteOrderMarkOverrulesTheEncoding(bytes: Bytes) throws {
    let latin = try #require(TextEncoding(named: "latin1"))
    #expect(try latin.decode(bytes) == Bytes("é".utf8))
  }

  @Test func aTextLongerThanTheBufferIsConvertedWhole() throws {
    let latin = try #require(TextEncoding(named: "latin1"))
    #expect(
      try latin.decode(Bytes(repeating: 0xE9, count: 50_000)) == Bytes(String(repeating: "é", count: 50_000).utf8))
  }

  @Test func aFaultNamesItsLineHoweverLinesEnd() {
    do {
      _ = try TextEncoding.utf8.decode(Bytes("a\r\nb\rc\n".utf8) + [0xFF])
      Issue.record("It was taken for text")
    } catch {
      #expect(error.line == 4)
    }
  }
}
