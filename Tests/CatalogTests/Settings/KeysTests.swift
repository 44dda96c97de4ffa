import Platform
import TestSupport
import Testing

@testable import Catalog

struct KeysTests {
  private func read(_ text: String, environment: [String: String] = [:]) throws -> Keys {
    try Keys(
      file: SettingsFile(bytes: Bytes(text.utf8), path: "keys.json"), environment: environment)
  }

  private func complaint(_ body: () throws -> Any) -> String {
    do { _ = try body() } catch { return "\(error)" }
    return ""
  }

  @Test(arguments: ["", "  ", "YOUR_API_KEY", "<key>", "xxxx", "...", "tmdb-key-goes-here", "Paste it"])
  func aPlaceholderIsNoKey(text: String) throws {
    #expect(try read(#"{"tmdbAPIKey":"\#(text)"}"#).secrets.isEmpty)
    #expect(
      try read(#"{"tmdbAPIKey":"\#(text)"}"#, environment: ["TMDB_API_KEY": "abc"]).secrets == [.tmdbAPIKey: "abc"])
  }

  @Test func theEnvironmentOnlyFillsIn() throws {
    let environment = ["TMDB_API_KEY": "t", "YOUTUBE_API_KEY": "y", "PEXELS_API_KEY": "p"]
    let keys = try read(#"{"tmdbAPIKey":"file"}"#, environment: environment)
    #expect(keys.secrets == [.tmdbAPIKey: "file", .youtubeAPIKey: "y", .pexelsAPIKey: "p"])
  }

  @Test func aFileThatIsNotUTF8IsRefusedWithItsLine() {
    let bytes = Bytes("{\n// Cl".utf8) + [0xE9] + Bytes("\n}".utf8)
    #expect(throws: SettingsError("keys.json is not UTF-8 text at line 2. Save it as UTF-8.")) {
      try SettingsFile(bytes: bytes, path: "keys.json")
    }
  }

  @Test(arguments: [
    "\u{FEFF}{\r\n\"tmdbAPIKey\": \"abc\"\r\n}\r\n", "{\r\"TMDB_API_KEY\": \" abc \"\r}", "{“tmdbAPIKey”:\u{A0}“abc”}",
    "// mine\n{\"tmdbApiKey\": \"Bearer abc\", /* note */ }\n// end", #"{"tmdbAPIKey":"abc\n","pexelsAPIKey":null}"#,
  ])
  func aFileIsReadAsPeopleSaveIt(text: String) throws {
    let keys = try read(text)
    #expect(keys.secrets == [.tmdbAPIKey: "abc"] && keys.warnings.isEmpty)
  }

  @Test func aByteOrderMarkNamesAnotherEncoding() throws {
    let text = Bytes(#"{"tmdbAPIKey":"abc"}"#.utf8)
    let little: Bytes = text.flatMap { [$0, 0] }
    let big: Bytes = text.flatMap { [0, $0] }
    for bytes in [[0xFF, 0xFE] + little, [0xFE, 0xFF] + big] {
      #expect(try SettingsFile(bytes: bytes, path: "").members.map(\.value.string) == ["abc"])
    }
    let unmarked = #expect(throws: SettingsError.self) { try SettingsFile(bytes: little, path: "") }
    #expect(unmarked?.description.contains("Save it as UTF-8") == true)
  }

  @Test func addressesAreTidiedOrRefused() throws {
    #expect(try read(#"{"tmdbBaseURL":"https://example.com/3/"}"#)[.tmdbBaseURL] == "https://example.com")
    #expect(try read(#"{"tmdbBaseURL":""}"#)[.tmdbBaseURL] == "https://api.themoviedb.org")
    #expect(
      try read(#"{"tmdbBaseURL":"http://me:pw@example.com/a"}"#).unusualAddress(for: .tmdbAPIKey)
        == "http://example.com")
    #expect(complaint { try read(#"{"itunesBaseURL":"example.com"}"#) }.contains("keys.json: itunesBaseURL"))
  }

  @Test func aFaultNamesTheFileAndThePlace() throws {
    #expect(
      complaint { try read("\r\n\r\n{\r\n\"a\": 1\r\n\"b\": 2}") }.contains("keys.json is not valid JSON at line 5"))
    #expect(complaint { try read("[]") }.contains("one JSON object"))
    #expect(try read(#"{"tmdbKey":"abc"}"#).warnings.first?.contains(#"Did you mean "tmdbAPIKey""#) == true)
    #expect(try !read(#"{"\#(FakeServices.tmdbKey)":""}"#).warnings.joined().contains(FakeServices.tmdbKey))
    let folder = try ScratchFolder()
    #expect(try SettingsFile(path: folder["none"], mustExist: false).members.isEmpty)
    #expect(complaint { try SettingsFile(path: folder["none"], mustExist: true) }.contains(folder["none"]))
  }

  @Test(arguments: [
    (["LANG": "de_DE.UTF-8"], "de-DE DE"), (["LANG": "de_DE", "LC_ALL": "pt_BR@euro"], "pt-BR BR"),
    (["LC_ALL": "", "LANG": "fr"], "fr US"), (["LANG": "C.UTF-8"], "en-US US"), (["LANG": "POSIX"], "en-US US"),
    (["LANG": "en_UK"], "en-GB GB"), ([:], "en-US US"),
  ])
  func theAudienceComesFromTheLocale(environment: [String: String], expected: String) {
    let audience = Audience(environment: environment)
    #expect("\(audience.language) \(audience.region)" == expected)
  }

  @Test func settingsBeatTheLocale() {
    let audience = Audience(environment: ["LANG": "de_DE"], language: "en-GB")
    #expect(audience.language == "en-GB" && audience.region == "DE")
    #expect(Audience(environment: ["LANG": "de_DE"], region: "CH").region == "CH")
    #expect(Audience(environment: [:], language: "pt-BR").region == "BR")
  }
}
