import Catalog
import Platform
import Settings
import Terminal
import Testing

@testable import BlossomTUI

@MainActor struct ConfigTests {
  private func config(_ text: String) throws -> Config {
    Config(file: try SettingsFile(bytes: Bytes(text.utf8), path: "c"))
  }

  @Test(arguments: [
    (#"{"thme": "dark"}"#, #"c: Unknown setting "thme". Did you mean "theme"?"#),
    (#"{"images": "sixl"}"#, #"c: images: Unknown kind of picture "sixl". Did you mean "sixel"?"#),
    (#"{"rows": ["top-moveis"]}"#, #"c: rows: Unknown row "top-moveis". Did you mean "top-movies"?"#),
    (#"{"rows": [{"genre": "Horor"}]}"#, #"c: rows: Unknown genre "Horor". Did you mean "Horror"?"#),
    (#"{"bindings": {"donwload": "s"}}"#, #"c: bindings: Unknown setting "donwload". Did you mean "download"?"#),
    (#"{"bindings": {"play": "Ctl-P"}}"#, #"c: bindings: Unknown key "Ctl-P". Did you mean "Ctrl-P"?"#),
    (#"{"bindings": {"play": "Ctrl-H"}}"#, "c: bindings: Terminals do not send Ctrl-H as a key of its own."),
    (#"{"bindings": {"open": "Entr"}}"#, #"c: bindings: Unknown key "Entr". Did you mean "Enter"?"#),
  ])
  func aWrongSettingIsNamedWithItsNearestRightOne(text: String, warning: String) throws {
    #expect(try config(text).warnings == [warning])
  }

  @Test func readsSettingsAsPeopleWriteThem() throws {
    let read = try config(
      "\u{FEFF}{\r\n// mine\r\n\"Theme\": \" DARK \", \"region\": \"uk\", \"services\": \"Netflix, MUBI\",}")
    #expect(
      read.warnings.isEmpty && read.theme == .dark && read.region == "GB" && read.services == ["Netflix", "MUBI"])
  }

  @Test func rowsPutSelectionsOnHome() async throws {
    let story = try await Story(
      Size(120, 48), config: #"{"rows": [{"genre": "sci-fi", "kind": "tv", "decade": "1990s"}, "downloads"]}"#)
    #expect(story.shows("Science Fiction TV · 1990s"))
    await story.press("d", .down)
    #expect(story.shows("1 / 1"))
  }

  @Test func coloursMayBeGivenAsANumberOrInWords() throws {
    let values = ["256", #""16""#, #""24 bit""#, #""auto""#]
    #expect(try values.map { try config(#"{"colors": \#($0)}"#).colors } == [.indexed256, .ansi16, .direct, nil])
    #expect(try config(#"{"colors": 88}"#).warnings.first?.contains("auto, 24-bit, 256, 16") == true)
  }

  @Test func theKeysTheFooterAndTheHelpFollowTheBindings() async throws {
    let story = try await Story(Size(120, 40), config: #"{"bindings": {"download": ["q", "ctrl+s"]}}"#)
    await story.press("d")
    #expect(story.savedCount == 0 && story.shows("q download") && story.shows("Ctrl-C quit"))
    await story.press("q", "?", .down)
    #expect(story.savedCount == 1 && story.shows("q Ctrl-S"))
    await story.press("G")
    #expect(story.shows("not endorsed or certified by TMDB"))
  }

  @Test func everyReleasedActionKeepsItsName() throws {
    let names = """
      home upcoming search downloads nextTab previousTab left down up right pageUp pageDown first last open back find \
      toggleScope previousScope nextScope narrow download delete undo watched rate showWatched sort random play \
      playAll browse copy refresh redraw help suspend quit
      """
    for name in names.split(separator: " ") {
      let read = try config(#"{"bindings": {"\#(name)": "F2"}}"#)
      #expect(Bindings(read).action(for: .function(2))?.name == String(name))
    }
  }

  @Test func theSettingsKnowEveryActionByName() {
    #expect(KeyBinding.actionNames == Action.all.map(\.name))
  }

  @Test func aCommandIsToldWhoHasItsKey() throws {
    let commands = #"{"A": {"run": "a", "key": ["F2", "F3"]}, "B": {"run": "b", "key": "F3"}}"#
    let read = try config(#"{"bindings": {"play": "F2", "left": "F2"}, "commands": \#(commands)}"#)
    let warning = try #require(read.warnings.first)
    #expect(warning.contains("“A”: You gave F2 to “play” already."))
    #expect(warning.contains("“B”: You gave F3 to “A” already."))
    #expect(Bindings(read).action(for: .function(2)) == .play)
    #expect(Bindings(read).action(for: .function(3))?.name == "A")
  }

  @Test func noKeyHasTwoMeanings() {
    let keys = Action.all.flatMap(\.defaultKeys)
    #expect(Set(keys).count == keys.count && keys.allSatisfy { Key(name: $0.name) == $0 })
    #expect(Set(Action.all.map(\.name)).count == Action.all.count)
  }
}
