import Platform
import Testing

@testable import Catalog
@testable import Library

@Suite(.timeLimit(.minutes(2)))
struct StoreTests {
  let library = TestLibrary()
  let heat = item("tmdb:movie:1", "Heat", 1995) { $0.picture = poster("heat") }
  var store: LibraryStore { library.store }

  @Test func aStoreThatIsNotThereReadsAsEmptyAndStaysAway() async throws {
    #expect(try await store.answer(WindowQuery(Filter(), range: 5..<10)) == LibraryWindow())
    #expect(try await library.marks(of: heat) == nil)
    for change in [Change.remove([heat]), .undo, .redo] { #expect(try await !store.apply(change).didChange) }
    try await store.refresh(heat.id, with: Detail(heat))
    #expect(try await store.check() == StoreReport(items: 0, schemaVersion: 3))
    #expect(!Files.exists(library.folder))
  }

  @Test func aSaveIsKeptOnceAndIsAllInTheOneFile() async throws {
    #expect(try await store.save(heat, detail: Detail(heat)))
    #expect(
      try await store.apply(.save(heat, nil)) == Receipt(summary: "Heat is already in Downloads", didChange: false))
    let copy = LibraryStore(path: try library.file(library.contents(), named: "odd ?#%20.sqlite"))
    #expect(try await copy.saved(heat.id) == SavedItem(item: heat, marks: Marks(added: library.now)))
    #expect(try await copy.answer(DetailQuery(heat)) == Detail(heat))
  }

  @Test func ordersFiltersAndWindows() async throws {
    let amelie = item("tmdb:movie:2", "Amélie", 2001) { ($0.rating, $0.originalName) = (8, "Le Fabuleux Destin") }
    let mash = item("tmdb:tv:1", "M*A*S*H")
    for item in [heat, mash, amelie] { try await store.save(item) }
    try await store.rate(heat, 9)
    #expect(try await library.names(Filter()) == ["Amélie", "Heat", "M*A*S*H"])
    #expect(try await library.names(Filter(order: .added)) == ["Amélie", "M*A*S*H", "Heat"])
    #expect(try await library.names(Filter(order: .year)) == ["Amélie", "Heat", "M*A*S*H"])
    #expect(try await library.names(Filter(order: .rating)) == ["Heat", "Amélie", "M*A*S*H"])
    #expect(try await library.names(Filter(text: "a", order: .added)) == ["Amélie", "M*A*S*H", "Heat"])
    #expect(try await library.names(Filter(text: "kind:tv")) == ["M*A*S*H"])
    for (text, found) in [
      ("e", ["Amélie", "Heat"]), ("eL", ["Amélie"]), ("E", ["Amélie", "Heat"]), ("destin AME", ["Amélie"]),
      ("*", ["M*A*S*H"]), ("?", []), ("[a-z]", []), ("'; --", []),
    ] { #expect(try await library.names(Filter(text: text)) == found) }
    for text in ["", "a"] {
      let last = try await store.answer(WindowQuery(Filter(text: text), range: 5000..<5002))
      #expect([last.offset, last.items.count, last.matching, last.total] == [1, 2, 3, 3])
    }
    #expect(try await store.answer(WindowQuery(Filter(order: .added), following: heat.id)).position == 2)
    #expect(try await store.answer(WindowQuery(Filter(text: "kind:tv"), following: heat.id)).position == nil)
  }

  @Test func watchingMovesAnItemBetweenListsInEveryProcess() async throws {
    try await store.rate(heat, 99)
    #expect(try await library.names(Filter(text: "h")) == ["Heat"])
    #expect(try await library.reopened().toggleWatched(heat) == "Marked Heat watched")
    #expect(try await library.names(Filter(text: "h")) == [])
    #expect(try await library.names(Filter(progress: .watched)) == ["Heat"])
    var watched = Marks(added: library.now, isWatched: true, watchedOn: library.today, rating: 10, isToWatch: false)
    watched.viewings = 1
    #expect(try await library.marks(of: heat) == watched)
    #expect(try await store.toggleWatched(heat) == "Marked Heat unwatched")
    #expect(try await library.marks(of: heat) == Marks(added: library.now, rating: 10))
  }

  @Test(arguments: ["2019-03-04", "unknown"])
  func togglingTwiceLeavesAnOldViewingAsItWas(day: String) async throws {
    let written = day == "unknown" ? "" : day
    try await library.importing("tmdbID,Title,Watched,Watched Date\n1,Heat,Yes,\(written)".utf8)
    let before = try await library.all()
    #expect(try await store.toggleWatched(heat) == "Heat is back in To Watch (seen \(written.nonEmpty ?? "before"))")
    #expect(try await library.names(Filter()) == ["Heat"])
    #expect(try await store.toggleWatched(heat).hasPrefix("Heat is back in Watched"))
    #expect(try await library.all().map(\.marks) == before.map(\.marks))
    #expect(try await library.viewings(of: heat) == [day])
  }

  @Test func aRewatchIsAnotherViewingAndOnlyTodaysIsTakenBack() async throws {
    try await store.toggleWatched(heat)
    let first = library.today.description
    library.advance(days: 400)
    try await store.toggleWatched(heat)
    library.advance(days: 1)
    for expected in [[first, library.today.description], [first], [first, library.today.description]] {
      try await store.toggleWatched(heat)
      #expect(try await library.viewings(of: heat) == expected)
    }
  }

  @Test func severalItemsAreOneChange() async throws {
    let items = [heat, item("tmdb:movie:2", "Alien")]
    try await store.toggleWatched(heat)
    #expect(try await store.apply(.toggleWatched(items)).summary == "Marked 2 items watched")
    #expect(try await library.viewings(of: heat).count == 1)
    #expect(try await store.apply(.remove(items)).summary == "Deleted 2 items, with 2 viewings")
    try await store.apply(.undo)
    #expect(try await library.names(Filter(progress: .watched)) == ["Alien", "Heat"])
  }

  @Test func savingAgainAfterADeleteStartsAfresh() async throws {
    try await store.toggleWatched(heat)
    try await store.rate(heat, 4)
    try await store.apply(.remove([heat]))
    library.advance(days: 1)
    #expect(try await store.save(heat))
    #expect(try await library.marks(of: heat) == Marks(added: library.now))
  }

  @Test func whatIsComingHoldsReleasesAndNextEpisodes() async throws {
    var film = Detail(item("tmdb:movie:3", "Film") { $0.date = Day("2020-01-01") })
    film.cinemaDate = Day("2030-03-01")
    var show = Detail(item("tmdb:tv:3", "Show") { $0.date = Day("2031-01-01") })
    show.nextEpisode = NextEpisode(date: try #require(Day("2030-01-01")), number: "S2 E5", name: "Thaw")
    for detail in [film, show] { try await store.save(detail.item, detail: detail) }
    try await store.save(item("tmdb:movie:4", "Past") { $0.date = Day("2029-12-31") })
    try await store.rate(film.item, 5)
    let coming = try await store.answer(ComingQuery(from: #require(Day("2030-01-01")), limit: 9))
    #expect(coming.map(\.day.description) == ["2030-01-01", "2030-03-01"])
    #expect(coming.map(\.label) == ["S2 E5 · Thaw", "In cinemas"])
    #expect(coming.map(\.item) == [show.item, film.item])
  }

  @Test func theClockNeverGoesBack() async throws {
    try await store.rate(heat, 1)
    let database = try Database(path: library.path)
    let before = try #require(try database.integer("SELECT changed FROM ratings"))
    library.advance(days: -365)
    try await library.reopened().rate(heat, 2)
    #expect(try database.integer("SELECT changed FROM ratings") == before + 1)
    // An edit also times `deleted`, since it says that the record is wanted.
    let rating = try #require(try await store.timedRecords().first { $0.table == Rating.table })
    #expect(rating.time(of: "value") > before)
    #expect(rating.lifeTime == rating.time(of: "value"))
  }

  @Test func eachChangeIsAnnouncedOnceItCanBeRead() async throws {
    try Files.makeFolder(library.folder)
    var changes = store.changes().makeAsyncIterator()
    let other = library.reopened()
    for count in 1...5 {
      async let saved = other.save(item("tmdb:movie:\(count)", "Film \(count)"))
      repeat { try #require(await changes.next() != nil) } while try await store.count() < count
      #expect(try await saved)
    }
  }

  @Test func readingAnnouncesNothing() async throws {
    try await store.save(heat)
    let before = Files.facts(of: library.path)?.modified
    _ = try await library.reopened().check()
    _ = try await library.all()
    try await store.save(heat)
    #expect(Files.facts(of: library.path)?.modified == before)
  }

  @Test func writersThatStartTogetherLoseNothing() async throws {
    try await withThrowingTaskGroup { group in
      for writer in 0..<8 {
        group.addTask { [own = library.reopened()] in
          for index in 0..<10 { try await own.save(item("tmdb:movie:\(writer)-\(index)", "Film")) }
        }
      }
      try await group.waitForAll()
    }
    #expect(try await store.check().items == 80)
  }

  @Test func readingGoesOnWhileAChangeWaitsAndTheWaitCanBeGivenUp() async throws {
    try await store.save(heat)
    let holder = try Database(path: library.path)
    try holder.execute("BEGIN IMMEDIATE")
    #expect(await storeFailure { try await library.reopened(patience: .zero).rate(heat, 1) }?.reason == .busy)
    let givenUp = Task { [store, heat] in await storeFailure { try await store.rate(heat, 2) } }
    let patient = Task { [store, heat] in try await store.rate(heat, 3) }
    #expect(try await library.ratings() == [0])
    givenUp.cancel()
    #expect(await givenUp.value?.reason == .busy)
    try holder.execute("COMMIT")
    try await patient.value
    #expect(try await library.ratings() == [3])
  }
}
