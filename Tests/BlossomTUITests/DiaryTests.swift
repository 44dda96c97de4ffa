import Catalog
import Formats
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct DiaryTests {
  private func log(_ story: Story, day: String, note: String = "") async {
    await story.press("e")
    await story.type(day)
    await story.press(.down, .down)
    await story.type(note)
    await story.press(.enter)
  }

  @Test func enterAloneLogsTodayAndATitleCanHaveManyViewings() async throws {
    let story = try await Story(Size(100, 40))
    await story.press("e", .enter, "e")
    await story.type("friday")
    #expect(story.shows("Fri 6 Mar 2026"))
    await story.press(.tab, "8", .tab)
    await story.type("quiet, and good")
    await story.press(.enter, .enter)
    #expect(try await story.diary() == ["2026-03-10 Amber Harbour", "2026-03-06 Amber Harbour ♥8 quiet, and good"])
    #expect(story.shows("Watched   10 Mar 2026") && story.shows("6 Mar 2026 ♥8") && story.shows("quiet, and good"))
  }

  @Test(arguments: [("2026-03-11", "is in the future"), ("2026-02-30", "no such day"), ("soon", "is not a day")])
  func aWrongDayIsRefusedAndWhatWasTypedStays(day: String, cause: String) async throws {
    let story = try await Story()
    await log(story, day: day, note: "keep me")
    #expect(story.shows(cause) && story.shows("Day     \(day)") && story.shows("keep me") && story.savedCount == 0)
    await story.press(.control("u"), .enter)
    #expect(try await story.diary() == ["2026-03-10 Amber Harbour keep me"])
  }

  @Test func theDiaryListsByMonthAndEachLineCanBeEditedOrDeleted() async throws {
    let story = try await Story()
    await log(story, day: "2026-01-20")
    await story.press(.down, "+", "+", "+", "4", "]", "]")
    #expect(story.lines.contains { $0.contains("Mar 2026") && $0.contains("Amber Street S1 E1–3") })
    #expect(story.lines.contains { $0.contains("Jan 2026") && $0.contains("Tue 20") && $0.contains("Amber Harbour") })
    await log(story, day: "2025-12-31")
    #expect(story.selected == "Amber Street" && story.shows("2 / 2"))
    await story.press("H", .down, "x", .escape, "g", "*", "7", .enter)
    #expect(try await story.diary() == ["2026-01-20 Amber Harbour ♥7", "2025-12-31 Amber Street 2 episodes"])
    await story.press("x", "x", "x")
    #expect(try await story.diary().isEmpty && story.savedCount == 2 && story.shows("No viewings"))
  }

  @Test func aLongDiaryIsReadOnlyAroundTheSelection() async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)"])
    let item = try #require(try await story.library.answer(WindowQuery(Filter())).items.first).item
    for days in 0..<120 {
      let day = story.state.context.today.adding(days: -days)
      try await story.library.apply(.viewing(Subject(item), .log(ViewingDetails(day: day))))
    }
    await story.press("r", "4", "]", "]", "G")
    let diary = try #require((story.state.screen as? DownloadsScreen)?.page as? DiaryScreen)
    #expect(diary.selected?.day == Day("2025-11-11") && story.shows("120 / 120"))
    #expect(try #require(diary.window).lines.count < 100)
  }

  @Test func aLongNoteGoesToTheEditorAndKeepsItsLines() async throws {
    let story = try await Story()
    await story.press("e", .up)
    await story.send(.input(.paste("One.\r\nTwo.")))
    await story.press(.control("e"))
    #expect(story.shows("3 lines"))
    story.host.editor = { _ in NoteEdit(problem: "There is no editor.") }
    await story.press(.backspace)
    #expect(story.shows("There is no editor."))
    await story.press(.enter)
    #expect(try await story.diary() == ["2026-03-10 Amber Harbour One.\nTwo.\nMore."])
  }

  @Test func aLinkThatComesUpByItselfWaitsUntilTheNoteIsWritten() async throws {
    let story = try await Story()
    await story.press("p", "e", .up)
    await story.type("One.")
    let request = try #require(story.host.played.first)
    story.host.editor = { [weak host = story.host] note in
      host?.onPlaybackEvent?(.declined(request, reason: "No player."))
      return NoteEdit(text: note + " Two.")
    }
    await story.press(.control("e"))
    await story.type(" Quiet.")
    await story.press(.enter)
    #expect(try await story.diary() == ["2026-03-10 Amber Harbour One. Two. Quiet."] && story.shows("No player."))
  }

  @Test func whatIsTypedAfterALongNoteShows() async throws {
    let story = try await Story()
    await story.press("e", .up)
    await story.send(.input(.paste(String(repeating: "長い ", count: 30_000) + "\nend")))
    await story.type(" of it")
    #expect(story.shows("end of it") && story.shows("2 lines"))
  }

  @Test func aNotePastTheLimitIsRefusedWhole() async throws {
    let story = try await Story()
    story.host.editor = { _ in NoteEdit(text: String(repeating: "x", count: 100_001)) }
    await story.press("e", .control("e"), .enter)
    #expect(story.shows("at most 100,000") && story.shows("100001 characters") && story.savedCount == 0)
  }

  @Test func aNoteThatIsLeftComesBackAndIsPrintedOnQuitting() async throws {
    let story = try await Story()
    await story.press("e", .up)
    await story.type("half a thought")
    await story.press(.escape, .right, "e")
    #expect(!story.shows("half a thought"))
    await story.press(.escape, .left, "e")
    #expect(story.shows("half a thought"))
    await story.press(.control("c"))
    #expect(await story.end() == nil)
    #expect(story.host.warnings == ["Your note on Amber Harbour was not saved:\nhalf a thought"])
  }

  @Test func aNoteOutlastsALostConnection() async throws {
    let story = try await Story()
    await story.press("e", .up)
    await story.type("half a thought")
    await story.send(.closed)
    #expect(await story.end() == nil)
    let folder = DraftFolder(environment: ["HOME": story.folder.path])
    let file = "\(folder.path)/\(try #require(Files.names(in: folder.path).first))"
    #expect(String(decoding: try Files.read(file, limit: 1000), as: UTF8.self).contains("half a thought"))
    // No process has this id, so its Blossom counts as gone.
    try FileManager.default.moveItem(atPath: file, toPath: folder.path + "/note-0-1.md")
    #expect(try await Story(Size(160, 48), sharing: story.folder).shows("never saved is in"))
  }

  @Test(arguments: [true, false])
  func aNoteThatCannotBeSavedIsNotLost(triesAgain: Bool) async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)"])
    func run(_ sql: String) async throws {
      try #require(await Program(["sqlite3", story.folder["downloads.sqlite"], sql]).finish().status == 0)
    }
    try await run("CREATE TRIGGER refuse BEFORE INSERT ON viewings BEGIN SELECT raise(ABORT, 'refused'); END")
    await story.press("4")
    await log(story, day: "today", note: "the diner scene")
    try await run("DROP TRIGGER refuse")
    if triesAgain { await story.press("e", .enter) }
    await story.press("q")
    #expect(await story.end()?.hasSuffix("the diner scene") == (triesAgain ? nil : true) && story.host.warnings.isEmpty)
    #expect(try await story.diary() == (triesAgain ? ["2026-03-10 Heat the diner scene"] : []))
  }

  @Test func theEditorMayHaveArgumentsAndLeavesNoFile() async throws {
    let folder = try ScratchFolder()
    func edit(with editor: String) async -> NoteEdit {
      await NoteEditor(environment: ["HOME": folder["a b"], "PATH": "/usr/bin:/bin", "EDITOR": editor]).edit("$(old)")
    }
    #expect(await edit(with: "sed -i s/old/new/") == NoteEdit(text: "$(new)"))
    #expect(await edit(with: "true") == NoteEdit())
    #expect(await edit(with: "no-such-editor").problem?.contains("code 127") == true)
    #expect(Files.names(in: folder["a b/.local/state/blossom/drafts"]).isEmpty)
  }

  @Test func theDiaryMarksRewatchesAndEstimatesAndLendsNoRating() async throws {
    let story = try await Story(Size(100, 30))
    await log(story, day: "2026-03-02")
    await story.press("e", .enter, "*", "7", .enter)
    let rated = try story.folder.write("Title,Year,Your Rating,Date Rated\nOld Pier,1990,4,2026-02-05", to: "rated.csv")
    let library = LibraryStore(path: story.folder["downloads.sqlite"], now: { Story.start })
    _ = try await Importer(library: library, lookup: nil).run(ImportBatch(contentsOf: rated), dryRun: false) { _ in }
    await story.press("4", "r", ":")
    await story.type("diary")
    await story.press(.enter)
    let lines = story.lines.filter { $0.contains("2020") || $0.contains("1990") }
    #expect(lines.map { $0.contains("↻") } == [true, false, false], "\(story.text)")
    #expect(lines.map { $0.contains("~5") } == [false, false, true] && !story.shows("♥7"))
  }
}
