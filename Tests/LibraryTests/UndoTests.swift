import Platform
import Testing

@testable import Catalog
@testable import Library

struct UndoTests {
  let library = TestLibrary()
  let heat = item("tmdb:movie:1", "Heat", 1995) { $0.picture = poster("heat") }
  var store: LibraryStore { library.store }

  @Test func undoAndRedoSayWhatTheyDidInAnyProcess() async throws {
    try await store.save(heat)
    try await store.rate(heat, 8)
    var said: [String] = []
    for change in [Change.undo, .undo, .undo, .redo, .redo, .redo] {
      said.append(try await library.reopened().apply(change).summary)
    }
    #expect(
      said == [
        "Undone: Rated Heat 8/10", "Undone: Saved Heat", "Nothing to undo", "Redone: Saved Heat",
        "Redone: Rated Heat 8/10", "Nothing to redo",
      ])
    #expect(try await library.ratings() == [8])
  }

  @Test func undoingADeleteBringsBackDetailsAndPictures() async throws {
    var detail = Detail(heat)
    detail.availability = Availability(region: "US")
    detail.availability?.stream = ["Disney Plus"]
    try await store.save(heat, detail: detail)
    try await store.rate(heat, 4)
    await library.refresher(ScriptedLookup([heat])).complete(heat.id)
    let before = try await library.all()
    try await store.apply(.remove([heat]))
    #expect(try await library.all() == [])
    try await store.apply(.undo)
    #expect(try await library.all() == before)
    #expect(try await store.answer(DetailQuery(heat)) == detail)
    #expect(try await store.answer(PictureQuery(picture: poster("heat"))) != nil)
    #expect(try await library.names(Filter(text: "on:mine", services: ["disney+", "Mubi"])) == ["Heat"])
    #expect(try await library.names(Filter(text: "on:mine", services: ["Mubi"])) == [])
  }

  @Test func aNewChangeDoesNotForfeitAnUndoneOne() async throws {
    try await store.save(heat)
    try await store.rate(heat, 8)
    try await store.apply(.undo)
    try await store.save(heat)
    #expect(try await store.answer(StatusQuery()).canRedo)
    try await store.toggleWatched(heat)
    let asked = try #require(try await store.apply(.redo).refusal?.question)
    #expect(try await store.apply(.history(asked.step)).summary == "Redone: Rated Heat 8/10")
    #expect(try await library.all().map { [$0.marks.rating, $0.marks.viewings] } == [[8, 1]])
  }

  @Test func theHistoryHasNoLimitButThirtyDays() async throws {
    try await store.save(heat)
    library.advance(days: 2)
    for step in 0..<60 { try await store.rate(heat, step % 10 + 1) }
    library.advance(days: 29)
    try await store.toggleWatched(heat)
    var undone = 0
    while try await store.apply(.undo).didChange { undone += 1 }
    #expect(undone == 61)
    #expect(try await library.ratings() == [0])
  }

  @Test func aWholeImportIsOneChangeEvenAfterItsTitlesWereMatched() async throws {
    try await store.save(heat)
    let before = try await library.all()
    let rows = (0..<600).map { "Film \($0),2000,5" } + ["Heat,1995,9", "Alien,1979,7"]
    try await library.importing((["Title,Year,Your Rating"] + rows).joined(separator: "\n").utf8)
    let alien = item("tmdb:movie:2", "Alien", 1979)
    await library.refresher(ScriptedLookup([heat, alien])).complete(try #require(await library.all().first).item.id)
    let after = try await library.all()
    #expect(after.first?.item.id == alien.id)
    #expect(try await store.apply(.undo).summary == "Undone: Imported 602 rows from list.csv")
    #expect(try await library.all() == before)
    try await store.apply(.redo)
    #expect(try await library.all() == after)
  }

  @Test(arguments: [1, 2, 3, 4, 5, 6] as [UInt64])
  func randomChangesAndThenTheirInversesGiveTheStartingLibraryBack(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    try await library.importing("Title,Year,Your Rating\nGift,2015,3\nRan,1985,".utf8)
    // Episodes are a cache, which undo leaves alone, so they are all there from the start.
    try await RandomChanges(library).keepEpisodes(TestShow.usualEpisodes)
    var snapshots = [try await store.snapshot()]
    for _ in 0..<80 {
      library.advance(days: Double.random(in: 0...0.3, using: &random))
      let newest = try await newestChange()
      try await RandomChanges(library).makeOne(using: &random)
      let snapshot = try await store.snapshot()
      if try await newestChange() != newest { snapshots.append(snapshot) } else { #expect(snapshot == snapshots.last) }
    }
    #expect(snapshots.count > 40)
    for expected in snapshots.dropLast().reversed() {
      try await store.apply(.undo)
      try #require(await store.snapshot() == expected)
    }
    for expected in snapshots.dropFirst() {
      try await store.apply(.redo)
      try #require(await store.snapshot() == expected)
    }
  }

  @Test(arguments: [1, 2, 3] as [UInt64])
  func whatIsDerivedStaysTrueToTheRecordsThroughMatchingAndUndoing(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    let show = item("tmdb:tv:1", "Dark", 2020) { $0.aliases = [ItemID(.tvmaze, .tv, "1")] }
    let lookup = ScriptedLookup([heat, item("tmdb:movie:8", "Gift", 2015), item("tmdb:movie:3", "Ran", 1985), show])
    let airing = (1...4).map { TestShow.episode(3, $0, library.today.adding(days: 4 * $0).description) }
    lookup.state.withLock {
      $0.guides["Dark"] = EpisodeGuide(source: .tmdb, episodes: TestShow.usualEpisodes + airing, hasEnded: false)
    }
    try await RandomChanges(library).keepEpisodes(TestShow.usualEpisodes)
    for _ in 0..<60 {
      library.advance(days: 0.3)
      try await store.write(.otherChange) { try $0.relistStaleShows() }
      switch Int.random(in: 0..<8, using: &random) {
      case 0: _ = await library.refresher(lookup).run()
      case 1: try await store.apply(Bool.random(using: &random) ? .undo : .redo)
      default: try await RandomChanges(library).makeOne(using: &random)
      }
      let copy = TestLibrary()
      copy.clock.withLock { $0 = library.now }
      try Files.replace(copy.path, with: library.contents())
      try copy.execute("DROP TABLE listing")
      let difference = try await store.snapshot().difference(from: copy.store.snapshot())
      try #require(Array(difference) == [])
    }
  }

  private func newestChange() async throws -> Int? {
    try await store.read { try $0.database.integer("SELECT max(key) FROM changes") }
  }
}
