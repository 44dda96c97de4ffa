import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// What is on To Watch, and what taking a title off it keeps.
struct ToWatchTests {
  private let heat = item("tmdb:movie:1", "Heat", 1995)
  private let ran = item("tmdb:movie:2", "Ran", 1985)
  private let show = TestShow()

  private var library: TestLibrary { show.library }
  private var store: LibraryStore { library.store }

  private func toWatch() async throws -> [String] { try await library.names(.toWatch) }

  @discardableResult
  private func takeOff(_ items: Item...) async throws -> String {
    try await store.apply(.takeOffToWatch(items)).summary
  }

  private func saveHeatWithNote() async throws {
    let file = #"""
      {"format":"blossom-downloads","version":1,"items":[{"note":"From Ann",
      "item":{"aliases":[],"genres":[],"id":"tmdb:movie:1","name":"Heat","overview":"","year":1995}}]}
      """#
    try await library.importing(file.utf8, named: "saved.json")
  }

  private func notesOnHeat(in library: TestLibrary) async throws -> [String] {
    try await library.store.answer(HistoryQuery(heat)).listNotes
  }

  @Test func onlyATitleOfWhichNothingElseIsKnownIsDeleted() async throws {
    try await store.apply(.add([Addition(heat)], list: "Heists"))
    try await store.save(ran)
    #expect(try await takeOff(heat, ran) == "Took Heat off To Watch (still in Everything), and deleted Ran")
    #expect(try await toWatch() == [])
    #expect(try await library.names() == ["Heat"])
    #expect(try await library.names(Filter(list: "Heists")) == ["Heat"])
    #expect(try await library.names(Filter(progress: .watched)) == [])
  }

  @Test func aRatingOrAStatusKeepsItsTitle() async throws {
    try await store.rate(heat, 7)
    try await show.set(.paused)
    try await takeOff(heat, show.title)
    #expect(try await toWatch() == [])
    #expect(try await library.marks(of: heat)?.rating == 7)
    #expect(try await show.summary().state == .paused)
  }

  @Test func aQueuedRewatchKeepsItsDiaryAndCanBeQueuedAgain() async throws {
    try await store.apply(.viewing(Subject(heat), .log(ViewingDetails(day: Day("2020-01-02")))))
    try await store.toggleWatched(heat)
    try await takeOff(heat)
    #expect(try await toWatch() == [])
    #expect(try await library.viewings(of: heat) == ["2020-01-02"])
    try await store.save(heat)
    #expect(try await toWatch() == ["Heat"])
  }

  @Test func aTitleThatIsNotOnItIsLeftAlone() async throws {
    try await store.toggleWatched(heat)
    let receipt = try await store.apply(.takeOffToWatch([heat]))
    #expect(receipt.summary == "Heat is not on To Watch")
    #expect(!receipt.didChange)
  }

  @Test func itStaysOffUntilItIsSavedAgain() async throws {
    try await store.apply(.add([Addition(heat)], list: "Heists"))
    try await takeOff(heat)
    try await store.apply(.list("Heists", .delete))
    try await store.apply(.add([Addition(heat)], list: "Long"))
    #expect(try await toWatch() == [])
    #expect(try await store.apply(.save(heat, nil)).summary == "Put Heat back on To Watch")
    #expect(try await toWatch() == ["Heat"])
  }

  @Test func savingAWatchedTitleAgainDoesNotQueueIt() async throws {
    try await store.toggleWatched(heat)
    #expect(try await store.apply(.save(heat, nil)).summary == "Heat is already in Downloads")
    #expect(try await toWatch() == [])
  }

  @Test func aTitleWhoseOnlyViewingIsDeletedIsOnItUntilTakenOff() async throws {
    try await store.rate(heat, 7)
    try await store.toggleWatched(heat)
    try await store.apply(.viewing(Subject(heat), .unwatch(on: nil)))
    #expect(try await toWatch() == ["Heat"])
    try await takeOff(heat)
    #expect(try await toWatch() == [])
  }

  @Test func itsNoteOutlastsTakingOffAndWatching() async throws {
    try await saveHeatWithNote()
    try await takeOff(heat)
    #expect(try await notesOnHeat(in: library) == ["From Ann"])
    try await store.save(heat)
    try await store.toggleWatched(heat)
    #expect(try await toWatch() == [])
    try await store.toggleWatched(heat)
    #expect(try await toWatch() == ["Heat"])
    #expect(try await notesOnHeat(in: library) == ["From Ann"])
  }

  @Test func exportsKeepItOff() async throws {
    try await saveHeatWithNote()
    try await store.save(ran)
    try await takeOff(heat)
    let watchlist = try await library.exported(.letterboxdWatchlist).text
    #expect(watchlist.contains("Ran"))
    #expect(!watchlist.contains("Heat"))
    let other = TestLibrary()
    try await other.importing(library.exported(.json).text.utf8, named: "all.json")
    #expect(try await other.names(.toWatch) == ["Ran"])
    #expect(try await notesOnHeat(in: other) == ["From Ann"])
  }

  @Test func aShowLeavesWithItsFirstEpisodeButNotWithASpecial() async throws {
    try await show.list()
    try await show.toggle(.season(0))
    #expect(try await toWatch() == ["Dark"])
    try await show.toggle(.at(1, 1))
    #expect(try await toWatch() == [])
    #expect(try await library.marks(of: show.title)?.isToWatch == false)
    try await show.toggle(.at(1, 1))
    #expect(try await toWatch() == ["Dark"])
  }

  @Test func aStartedShowIsUnderWayUntilItIsDropped() async throws {
    try await show.list()
    try await show.toggle(.next)
    #expect(try await library.marks(of: show.title)?.isUnderWay == true)
    try await show.set(.dropped)
    #expect(try await library.marks(of: show.title)?.isUnderWay == false)
  }

  @Test func aTermAboutHistoryDoesNotWidenTheList() async throws {
    try await store.apply(.add([Addition(heat), Addition(ran)], list: "Long"))
    try await takeOff(heat)
    var filter = Filter.toWatch
    filter.terms = FilterTerms("list:Long")
    #expect(try await library.names(filter) == ["Ran"])
  }

  @Test func goingBackToItKeepsARatedViewingOfToday() async throws {
    try await store.apply(.viewing(Subject(heat), .log(ViewingDetails(day: library.today, rating: 8))))
    #expect(try await store.toggleWatched(heat) == "Heat is back in To Watch (seen \(library.today))")
    #expect(try await store.answer(HistoryQuery(heat)).viewings.map(\.details.rating) == [8])
  }

  @Test func goingBackToItSaysThatItDeletedAViewing() async throws {
    for day in [Day("2020-01-02"), library.today] {
      try await store.apply(.viewing(Subject(heat), .log(ViewingDetails(day: day))))
    }
    let summary = try await store.toggleWatched(heat)
    #expect(summary == "Heat is back in To Watch (seen 2020-01-02), without 1 viewing of today")
  }

  @Test func deletingNamesAllThatWent() async throws {
    try await show.list()
    try await show.log(.at(1, 1), rating: 6, note: "Caves")
    try await store.rate(show.title, 9)
    try await store.apply(.list("German", .toggle([show.title])))
    try await show.set(.paused)
    let summary = try await store.apply(.remove([show.title])).summary
    #expect(summary == "Deleted Dark, with 1 viewing, 2 ratings, 1 note, 1 list place and the status of 1 show")
  }
}
