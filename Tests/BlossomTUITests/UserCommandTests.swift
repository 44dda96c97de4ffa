import Catalog
import Library
import Platform
import Settings
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// The programs are real, and write what they were given into the story's folder.
@MainActor struct UserCommandTests {
  private static let recorder = #"cat /dev/stdin >"$HOME/input"; printf '%s\n' "$@" >>"$HOME/arguments""#

  /// F2 runs this script, as the command `Send`.
  private func story(
    _ script: String = recorder, _ arguments: [String] = [], terminal: Bool = false, saved names: [String] = []
  ) async throws -> Story {
    let run = try ItemReport.json(["sh", "-c", script, "sh"] + arguments)
    let config = #"{"commands": {"Send": {"run": \#(run), "key": "F2", "terminal": \#(terminal)}}}"#
    let story = try await Story(Size(120, 30), config: config, isOffline: !names.isEmpty)
    guard !names.isEmpty else { return story }
    let items = names.enumerated().map { Item(id: ItemID(.local, .movie, "n\($0)"), name: $1) }
    try await story.library.apply(.add(items.map { Addition($0) }, list: nil))
    await story.press("4", "r")
    return story
  }

  private func run(_ story: Story, by key: Key = .function(2)) async throws {
    await story.press(key)
    try await story.wait(until: story.state.context.commands.count == 0)
  }

  private func arguments(_ story: Story) -> [String] {
    story.folder.read("arguments").split(separator: "\n").map(String.init)
  }

  @Test func itGetsThePlaceholdersAndTheItemsJSON() async throws {
    let story = try await story(Self.recorder, ["{id}", "{kind}:{name}", "{tmdb}", "{imdb}", "{year}", "{url}"])
    let item = try #require(story.state.screen.pick).item
    try await run(story)
    let given = arguments(story)
    try #require(given.count == 6)
    #expect(given.prefix(3) == [item.id.description, "movie:Amber Harbour", item.id.key])
    #expect(given[3].hasPrefix("tt") && Int(given[4]) == item.year && given[5] == item.url)
    let input = try JSON(parsing: Bytes(story.folder.read("input").utf8))
    #expect(input["name"].string == "Amber Harbour" && input["cast"].exists)
    #expect(story.shows("Send: done for Amber Harbour") && story.host.timesLent == 0)
  }

  @Test func aNameStaysOneArgumentWhateverItHolds() async throws {
    let names = [#"A "b" 'c' $(touch "$HOME/oops"); `x` * \"#, "B {id} {{year}}", "界 é | >x"]
    let story = try await story(Self.recorder, ["{name}"], saved: names)
    await story.press("A")
    try await run(story)
    #expect(arguments(story) == names && !Files.exists(story.folder["oops"]))
    #expect(story.shows("Send: done for 3 titles") && story.state.marked == nil)
  }

  @Test func aNameThatLooksLikeAnOptionIsAskedAbout() async throws {
    let story = try await story(Self.recorder, ["{name}"], saved: ["--help"])
    try await run(story)
    #expect(story.shows("starts with a dash") && arguments(story).isEmpty)
    try await run(story, by: .enter)
    #expect(arguments(story) == ["--help"])
  }

  @Test(arguments: [["--", "{name}"], ["--title={name}"]])
  func whereItCannotBeOneNothingIsAsked(written: [String]) async throws {
    let story = try await story(Self.recorder, written, saved: ["-30-"])
    try await run(story)
    #expect(arguments(story) == written.map { $0.replacing("{name}", with: "-30-") })
  }

  @Test func anEpisodeHasItsNumbersAndAFilmSaysThatItHasNone() async throws {
    let story = try await story(Self.recorder, ["S{season}E{episode}"])
    try await run(story)
    #expect(story.shows("Send needs {season}. Open a show") && arguments(story).isEmpty)
    await story.press(.down, "+", .up, .up)
    try await run(story)
    #expect(arguments(story) == ["S1E2"])
  }

  @Test func anUnmatchedTitleSaysWhatItLacks() async throws {
    let story = try await story(Self.recorder, ["{tmdb}"], saved: ["Heat"])
    try await run(story)
    #expect(story.shows("Send needs {tmdb}, and Heat has none. Match it first") && arguments(story).isEmpty)
  }

  @Test func aFailureShowsItsLastLineOfErrorAndTheRestGoOn() async throws {
    let script = #"[ "$1" != B ] || { printf 'one\n\033[31mNo room\033[0m\n\n' >/dev/stderr; echo later; exit 3; }"#
    let story = try await story(script, ["{name}"], saved: ["A", "B", "C"])
    await story.press("A")
    try await run(story)
    #expect(story.shows("Send: 2 of 3 done, and 1 failed.") && story.shows("Send failed on B: No room"))
    #expect(!story.shows("later") && !story.shows("[31m"))
  }

  @Test func aProgramThatIsNotThereIsNamed() async throws {
    let story = try await Story(config: #"{"commands": {"Send": {"run": ["~/nope", "secret"], "key": "F2"}}}"#)
    try await run(story)
    #expect(story.shows("Send can't start ~/nope") && !story.shows("secret"))
  }

  @Test func noKeyThatItPrintsIsShown() async throws {
    let script = #"echo "no: $1 ?apikey=hunter2&x=1 $2" >&2; exit 1"#
    let story = try await story(script, [FakeServices.pexelsKey, "9f86d081884c7d659a2feaa0c55ad015"])
    try await run(story)
    #expect(story.shows("no: REDACTED ?apikey=REDACTED&x=1 REDACTED"))
    let output = CommandOutput(keys: [], environment: ["RADARR_KEY": "correct-horse", "HOME": "/home/someone"])
    #expect(output.lastLine(of: "correct-horse /home/someone") == "REDACTED /home/someone")
  }

  @Test func oneThatHangsBlocksNothingAndCanBeStopped() async throws {
    let story = try await story("yes")
    await story.press(.function(2), .right)
    #expect(story.selected == "Brisk Harbour" && story.shows("Running Send…"))
    await story.press(":")
    await story.type("stop send")
    try await run(story, by: .enter)
    #expect(story.shows("Stopped Send"))
  }

  @Test func inputOfAnySizeMayBeIgnored() async throws {
    let input = Bytes(repeating: 0x20, count: 4 << 20)
    let process = try ScriptProcess(["echo", "hello"], environment: [:], input: input, usesTerminal: false)
    #expect(await process.outcome().output == "hello\n")
  }

  @Test func whatItLeavesRunningIsNotWaitedFor() async throws {
    let story = try await story(#"mkfifo "$HOME/gate"; cat "$HOME/gate" & echo Queued"#)
    try await run(story)
    #expect(story.shows("Send: Queued"))
    let opened = await ChildProcess.run(["tee", story.folder["gate"]], environment: [:])
    #expect(opened?.status == 0)
  }

  @Test func quittingWaitsALittleAndThenStopsIt() async throws {
    let story = try await story("tail -f /dev/null")
    await story.press(.function(2), "q")
    try await story.wait(until: story.clock.waits.contains(5))
    story.clock.advance(seconds: 5)
    #expect(await story.end() == nil)
    #expect(story.host.warnings == ["Waiting up to 5 seconds for 1 command to end.", "Stopped Send"])
  }

  @Test func theScreenIsLentOnceForAllTheTitles() async throws {
    let story = try await story(Self.recorder, ["{name}"], terminal: true, saved: ["A", "B"])
    await story.press("A")
    try await run(story)
    #expect(arguments(story) == ["A", "B"] && story.host.timesLent == 1 && !story.host.isTerminalLent)
  }

  @Test func theHelpListsIt() async throws {
    let story = try await story()
    await story.send(.resized(Size(120, 48)))
    await story.press("?", .down)
    #expect(story.shows("Your Commands") && story.shows("F2             Send"))
  }

  @Test(arguments: [
    (#"{"run": ["x", "{tmbd}"]}"#, #"Unknown placeholder "{tmbd}". Did you mean "{tmdb}"?"#, false),
    (#"{"run": "curl -H secret"}"#, #""run" is a list of a program and each argument"#, false),
    (#"{"run": ["{name}"]}"#, #""run" must start with a program"#, false),
    (#"{"run": []}"#, #""run" must start with a program"#, false),
    (#"{"rnu": ["x", "secret"]}"#, #"Unknown setting "rnu". Did you mean "run"?"#, false),
    (#"["x", "secret"]"#, "Use an object such as", false),
    (#"{"run": ["x"], "terminal": "yes"}"#, #""terminal" is true or false"#, false),
    (#"{"run": ["x"], "key": "Ctl-R"}"#, #"Unknown key "Ctl-R". Did you mean "Ctrl-R"?"#, true),
    (#"{"run": ["x"], "key": "Ctrl-C"}"#, "Ctrl-C always quits", true),
    (#"{"run": ["x"], "key": "F3"}"#, "You gave F3 to “play” already", true),
  ])
  func aWrongCommandIsAWarning(entry: String, warning: String, isKept: Bool) throws {
    let text = #"{"commands": {"Send": \#(entry), "Other": {"run": "x"}}, "bindings": {"play": "F3"}}"#
    let config = Config(file: try SettingsFile(bytes: Bytes(text.utf8), path: "c"))
    try #require(config.warnings.count == 1)
    #expect(config.warnings[0].hasPrefix("c: commands: “Send”: " + warning) && !config.warnings[0].contains("secret"))
    #expect(config.commands.map(\.name) == (isKept ? ["Send", "Other"] : ["Other"]))
    #expect(Bindings(config).action(for: .function(3)) == .play)
  }

  @Test(arguments: [
    (#"{"a":{"b":{tmdb}}}"#, #"{"a":{"b":<tmdb>}}"#), ("${name} {{print}} {", "${name} {print} {"),
    ("{id: .id}{Year}", "{id: .id}<year>"), ("", ""),
  ])
  func onlyALoneWordInBracesIsAPlaceholder(written: String, filled: String) throws {
    #expect(try ArgumentTemplate(written).filled { "<\($0.rawValue)>" } == filled)
  }
}
