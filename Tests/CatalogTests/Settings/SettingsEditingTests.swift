import Platform
import TestSupport
import Testing

@testable import Catalog

struct SettingsEditingTests {
  private func edited(_ text: String, _ edit: SettingEdit) throws -> String {
    let folder = try ScratchFolder()
    _ = try SettingsFile.edit(try folder.write(text, to: "config.json"), with: [edit])
    return folder.read("config.json")
  }

  @Test(arguments: [
    ("", "{\n  \"rows\": [0]\n}\n"),
    ("{}", "{\"rows\": [0]}"),
    (#"{"rows": [1, 2]}"#, #"{"rows": [1, 0, 2]}"#),
    (#"{"Rows":[1]}"#, #"{"Rows":[1, 0]}"#),
    (#"{"rows": [], "a": "rows"}"#, #"{"rows": [0], "a": "rows"}"#),
    (#"{"a": {"rows": [5]}}"#, #"{"rows": [0], "a": {"rows": [5]}}"#),
    (
      #"{'a': "\"]", /* "rows": [ */ "rows": [{"b": [1, 2]},]}"#,
      #"{'a': "\"]", /* "rows": [ */ "rows": [{"b": [1, 2]}, 0]}"#
    ),
    (
      "// Mine\r\n{\r\n\t\"rows\": [\r\n\t\t1, // first\r\n\t\t2\r\n\t]\r\n}",
      "// Mine\r\n{\r\n\t\"rows\": [\r\n\t\t1, // first\r\n\t\t0,\r\n\t\t2\r\n\t]\r\n}"
    ),
  ])
  func onlyTheNewValueIsAdded(before: String, after: String) throws {
    let result = try edited(before, .insert("0", at: 1, into: "rows", otherwise: "[0]"))
    #expect(result.filter { $0 != " " } == after.filter { $0 != " " }, "\(result)")
  }

  @Test func aFileThatCannotBeUnderstoodIsLeftAlone() throws {
    for text in [#"{"rows": "top-tv"}"#, #"{"rows": [1"#] {
      let folder = try ScratchFolder()
      let path = try folder.write(text, to: "config.json")
      #expect(throws: SettingsError.self) {
        try SettingsFile.edit(path, with: [.insert("0", at: 0, into: "rows", otherwise: "[0]")])
      }
      #expect(folder.read("config.json") == text)
    }
  }

  @Test func aLinkStaysALinkAndTheFileKeepsItsPermissions() throws {
    let folder = try ScratchFolder()
    let real = try folder.write(#"{"region": "US"}"#, to: "dotfiles.json")
    try FileManager.default.setAttributes([.posixPermissions: 0o644], ofItemAtPath: real)
    try FileManager.default.createSymbolicLink(atPath: folder["config.json"], withDestinationPath: real)
    _ = try SettingsFile.edit(folder["config.json"], with: [.set("region", to: SettingEdit.quoted("G\"B"))])
    #expect(folder.read("dotfiles.json") == #"{"region": "G\"B"}"# && Files.isReadableByOthers(real))
  }
}
