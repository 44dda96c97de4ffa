import Catalog
import Library
import Platform
import Settings
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct FirstMinutesTests {
  private static let diary = """
    Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date
    2026-02-02,Amber Harbour,2020,https://boxd.it/a,4,,,2026-02-01
    2026-02-04,Nothing Like It,1999,https://boxd.it/b,,,,2026-02-03
    """

  private func run(_ command: String, in story: Story) async {
    await story.press(":")
    await story.type(command)
    await story.press(.enter)
  }

  private func settings(_ name: String, of story: Story) throws -> String {
    String(decoding: try Files.read(story.folder[name], limit: 1 << 20), as: UTF8.self)
  }

  // MARK: Hints

  @Test func anEmptyHomeSaysWhatBlossomIsForUntilSomethingIsSaved() async throws {
    let story = try await Story()
    #expect(story.shows("Keep a diary: press w on what you have seen"))
    await story.press("d")
    #expect(!story.shows("Keep a diary"))
  }

  @Test func whatAKeyAddsIsSaidInOneRun() async throws {
    let first = try await Story(secrets: [], layout: nil)
    await first.press("d")
    #expect(first.shows("A free TMDB key adds"), "\(first.text)")
    await first.press("q")
    _ = await first.end()
    let second = try await Story(secrets: [], layout: nil, sharing: first.folder)
    #expect(second.shows("Popular Movies"))
    #expect(!second.shows("TMDB key"))
  }

  @Test func helpOpensOnTenKeysAndLeadsToTheRest() async throws {
    let story = try await Story(config: #"{"bindings": {"watched": "F2"}}"#)
    await story.press("?")
    #expect(story.shows("F2         mark it watched"), "\(story.text)")
    #expect(!story.shows("previous tab"))
    await story.press(.down)
    #expect(story.shows("previous tab"))
  }

  @Test func upGoesRoundToTheButtonThatKeepsAFilterOnHome() async throws {
    let story = try await Story()
    await story.press("d", "4", "f")
    await story.type("drama")
    await story.press(.enter, "f", .up, .enter)
    #expect(try settings("config.json", of: story).contains("genre:drama"))
  }

  // MARK: Importing

  @Test func anExportInTheDownloadsFolderIsImportedWithThreeKeys() async throws {
    let story = try await Story()
    try story.folder.write(Self.diary, to: "Downloads/letterboxd-ana/diary.csv")
    try story.folder.write("Not a list", to: "Downloads/taxes.csv")
    await story.press("4", .enter)
    #expect(story.shows("~/Downloads/letterboxd-ana/"), "\(story.text)")
    #expect(story.shows("Settings, Data, Export your data"))
    #expect(!story.shows("taxes"))
    let modified = Files.facts(of: story.folder["Downloads/letterboxd-ana"])?.modified
    #expect(
      story.shows("Letterboxd · " + Words.date(Day(localAt: try #require(modified)), today: story.state.context.today)))
    await story.press(.enter)
    #expect(story.shows("Added 2 titles, 2 viewings"), "\(story.text)")
    #expect(story.shows("Unmatched “Nothing Like It”"), "\(story.text)")
    await story.press(.enter)
    #expect(story.state.lastView.view == .diary)
    #expect(try await story.diary() == ["2026-02-03 Nothing Like It", "2026-02-01 Amber Harbour ♥8"])
  }

  @Test func tabCompletesAPathAndAWrongOneIsNamed() async throws {
    let story = try await Story()
    try story.folder.write(Self.diary, to: "Old Lists/diary.csv")
    await run("import", in: story)
    await story.type("~/ol\u{E9}")
    await story.press(.enter)
    #expect(story.shows("There is no such file"))
    await story.press(.backspace, .tab, .tab)
    #expect(story.shows("› ~/Old Lists/diary.csv"), "\(story.text)")
    await story.press(.enter)
    #expect(try await story.diary().count == 2)
  }

  @Test(arguments: ["'HOME/Old Lists/diary.csv' ", #"HOME/Old\ Lists/diary.csv"#, "file://HOME/Old%20Lists/diary.csv"])
  func aDroppedFileIsImportedEvenIfEnterFollowsAtOnce(dropped: String) async throws {
    let story = try await Story()
    try story.folder.write(Self.diary, to: "Old Lists/diary.csv")
    await run("import", in: story)
    story.sendAtOnce([.input(.paste(dropped.replacing("HOME", with: story.folder.path))), .input(.key(.enter))])
    await story.settle()
    #expect(try await story.diary().count == 2)
  }

  @Test func aDoubtAboutDatesIsAskedAndNotGuessed() async throws {
    let story = try await Story()
    try story.folder.write("Title,Year,Watched Date\nAmber Harbour,2020,01/02/2026", to: "mine.csv")
    await run("import", in: story)
    await story.type("mine.csv")
    await story.press(.enter)
    #expect(story.shows("which comes first?"))
    #expect(try await story.saved().isEmpty)
    await story.press(.down, .enter)
    #expect(try await story.diary() == ["2026-01-02 Amber Harbour"])
  }

  private func aboutToImportWithSearchesHeld() async throws -> Story {
    let story = try await Story()
    try story.folder.write(Self.diary, to: "Downloads/letterboxd-ana/diary.csv")
    await story.press("4", .enter)
    story.services.hold("/search/")
    return story
  }

  @Test func anImportGoesOnBehindOtherScreensAndKeepsItsReport() async throws {
    let story = try await aboutToImportWithSearchesHeld()
    await story.press(.enter)
    #expect(story.shows("Every row is in. Matching 0 of 2"), "\(story.text)")
    await story.press(.escape, "1")
    story.services.releaseAll()
    try await story.wait(until: story.shows("Imported 2 titles"))
    await run("import", in: story)
    #expect(story.shows("Added 2 titles, 2 viewings"))
    await story.press(.escape)
    await run("import", in: story)
    #expect(story.shows("Where to get your file"))
  }

  @Test func quittingDuringAnImportSaysWhatBecameOfIt() async throws {
    let story = try await aboutToImportWithSearchesHeld()
    await story.press(.enter)
    try #require(!story.state.screen.isTyping, "\(story.text)")
    await story.press("q")
    _ = await story.end()
    #expect(story.host.warnings.last?.hasPrefix("Every row is saved") == true, "\(story.host.warnings)")
    #expect(try await story.diary().count == 2)
  }

  @Test func anImportThatIsUndoneMeanwhileSaysSo() async throws {
    let story = try await aboutToImportWithSearchesHeld()
    await story.press(.enter, "u")
    story.services.releaseAll()
    try await story.wait(until: story.shows("The import was undone"))
    #expect(try await story.saved().isEmpty)
  }

  // MARK: The key

  @Test func aKeyIsTriedStoredAndUsedAtOnceAndNeverShown() async throws {
    let story = try await Story(secrets: [])
    let key = try #require(story.services.keys.secrets[.tmdbAPIKey])
    try story.folder.write("// Mine\n" + settings("keys.json", of: story), to: "keys.json")
    await run("key", in: story)
    story.services.answer("/3/", with: .status(401), times: 1)
    await story.type("wrongsecret")
    #expect(!story.shows("wrongsecret"))
    await story.press(.enter)
    #expect(story.shows("TMDB rejected that key."), "\(story.text)")
    #expect(try !settings("keys.json", of: story).contains("wrongsecret"))
    await story.send(.input(.paste(key + "\n")))
    await story.press(.enter)
    #expect(try settings("keys.json", of: story).contains(key))
    #expect(try settings("keys.json", of: story).hasPrefix("// Mine\n"))
    #expect(story.state.screen.pick?.item.id.source == .tmdb)
    #expect(!story.shows(key))
  }

  // MARK: Syncing and exporting

  @Test func aSyncTargetIsKeptOnlyOnceItHasWorked() async throws {
    let story = try await Story()
    story.host.syncOutcome = .failed("No route.")
    await run("sync", in: story)
    await story.type("nas")
    await story.press(.enter)
    #expect(story.shows("Use a host with a colon"))
    await story.press(":", .enter)
    #expect(story.shows("Not synced. No route."))
    #expect(try settings("config.json", of: story) == "{}")

    story.host.syncOutcome = .done(nil)
    await story.press(.enter)
    #expect(try settings("config.json", of: story).contains(#""sync": "nas:""#))
    await story.advance(seconds: 2)
    #expect(story.host.syncs.count == 3)

    await run("sync", in: story)
    await story.press(.down, .down, .enter, "d")
    await story.advance(seconds: 3600)
    #expect(story.host.syncs.count == 3)
    #expect(
      Config(file: try SettingsFile(path: story.folder["config.json"], mustExist: true)).syncTarget(environment: [:])
        == nil)
  }

  @Test func anExportIsANewFileAndNeverReplacesOne() async throws {
    let story = try await Story()
    await story.press("w")
    await run("export", in: story)
    await story.press(.enter, .enter)
    let exported = try settings("blossom-2026-03-10.json", of: story)
    #expect(exported.contains("Amber Harbour"))
    await story.press(.right, "w")
    await run("export", in: story)
    await story.press(.enter, .enter)
    #expect(story.shows("Nothing was exported"))
    #expect(try settings("blossom-2026-03-10.json", of: story) == exported)
    await story.press(.control("u"))
    await story.type("~/bin/")
    await story.press(.enter)
    #expect(try settings("bin/blossom-2026-03-10.json", of: story).contains("Brisk Harbour"))
  }
}
