import Platform
import Testing

@testable import Formats
@testable import Library

struct ImportEncodingTests {
  /// `Żółć` in Windows-1250.
  private let polish = Bytes("Title,Year\n".utf8) + [0xAF, 0xF3, 0xB3, 0xE6] + Bytes(",1962\n".utf8)

  private func options(_ name: String) throws -> ImportOptions {
    ImportOptions(encoding: try #require(TextEncoding(named: name)))
  }

  private func refusal(of bytes: Bytes, options: ImportOptions = .init()) -> String {
    do {
      _ = try FileParser.parse(bytes, named: "films.csv", options: options)
      return "It was read."
    } catch {
      return error.description
    }
  }

  @Test func aFileThatIsNotUTF8IsRefusedWithItsLineAndBothRemedies() {
    let said = refusal(of: polish)
    #expect(said.hasPrefix("The file is not UTF-8 text at line 2."))
    #expect(said.contains("Save it as UTF-8"))
    #expect(said.contains("--encoding"))
    #expect(refusal(of: zipArchive(of: ["filmy.csv": polish])).hasPrefix("filmy.csv is not UTF-8 text at line 2."))
  }

  @Test(arguments: [
    ("windows-1250", Bytes([0xAF, 0xF3, 0xB3, 0xE6]), "Żółć"),
    ("CP1251", [0xCC, 0xE8, 0xF0], "Мир"),
    ("shift_jis", [0x97, 0x90], "乱"),
    ("utf-16le", [0x55, 0, 0x70, 0], "Up"),
    // This one holds its last letter back.
    ("windows-1258", [0x55, 0x70], "Up"),
  ])
  func aNamedEncodingIsRead(name: String, bytes: Bytes, title: String) throws {
    #expect(try FileParser.parse(bytes, named: "films.txt", options: options(name)).items.map(\.name) == [title])
  }

  @Test func theEncodingHoldsInsideAZipAndAFolder() throws {
    let zipped = zipArchive(of: ["filmy.csv": polish])
    #expect(try FileParser.parse(zipped, named: "a.zip", options: options("cp1250")).items.map(\.name) == ["Żółć"])
    let library = TestLibrary()
    _ = try library.file(polish, named: "filmy.csv")
    #expect(try FileParser.read(library.folder, options: options("cp1250")).items.map(\.name) == ["Żółć"])
  }

  @Test(arguments: [
    Bytes([0xEF, 0xBB, 0xBF, 0xC5, 0xBB]), [0xFF, 0xFE, 0x7B, 1], [0xFE, 0xFF, 1, 0x7B],
    [0xFF, 0xFE, 0, 0, 0x7B, 1, 0, 0], [0, 0, 0xFE, 0xFF, 0, 0, 1, 0x7B],
  ])
  func aByteOrderMarkOutranksTheNamedEncoding(bytes: Bytes) throws {
    #expect(try options("windows-1251").encoding.decode(bytes) == Bytes("Ż".utf8))
  }

  @Test func aLongFileIsDecodedWhole() throws {
    let text = try options("windows-1251").encoding.decode(Bytes(repeating: 0xB9, count: 100_000))
    #expect(text == Bytes(String(repeating: "№", count: 100_000).utf8))
  }

  @Test(arguments: ["\n", "\r\n", "\r"], ["\u{FEFF}Name", "Amélie"])
  func aStrayByteIsNamedByItsLine(lineEnd: String, first: String) {
    let bytes = Bytes("\(first)\(lineEnd)Ran\(lineEnd)L".utf8) + [0xE9] + Bytes("on\(lineEnd)Up".utf8)
    #expect(refusal(of: bytes).hasPrefix("The file is not UTF-8 text at line 3."))
  }

  @Test func aByteThatTheNamedEncodingLacksIsNotDropped() throws {
    let said = refusal(of: polish + [0x81], options: try options("windows-1250"))
    #expect(said.hasPrefix("The file is not windows-1250 text at line 3."))
  }

  @Test func utf16WithNoMarkOrCutShortIsRefused() {
    let little: Bytes = "Heat\nRan".utf8.flatMap { [$0, 0] }
    #expect(refusal(of: little).contains("--encoding utf-16le"))
    #expect(refusal(of: [0xFF, 0xFE] + little.dropLast()).hasPrefix("The file is not UTF-16LE text at line 2."))
  }

  @Test(arguments: ["klingon", "", "!", "utf-8//IGNORE"])
  func anUnknownNameIsNoEncoding(name: String) {
    #expect(TextEncoding(named: name) == nil)
  }
}
