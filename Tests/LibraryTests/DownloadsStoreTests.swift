import Platform
import Testing

@testable import Catalog
@testable import Library

@Suite(.timeLimit(.minutes(2)))
struct DownloadsStoreTests {
  let shelf = Shelf()
  let heat = Shelf.item("tmdb:movie:1", "Heat", 1995) { $0.picture = Shelf.poster("heat") }
  var downloads: LibraryStore { shelf.downloads }

  @Test func aStoreThatIsNotThereReadsAsEmptyAndStaysAway() async throws {
    #expect(try await downloads.window(Filter(), offset: 5, limit: 5) == LibraryWindow())
    #expect(try await downloads.marks(for: [heat]).isEmpty)
    #expect(try await downloads.remove(heat.id) == nil)
    try await downloads.refresh(heat.id, with: Detail(heat))
    #expect(try await downloads.check() == StoreReport(items: 0, schemaVersion: 1))
    #expect(!Files.exists(shelf.folder))
  }

  @Test func aSaveIsKeptOnceAndIsAllInTheOneFile() async throws {
    #expect(try await downloads.save(heat, detail: Detail(heat)))
    #expect(try await !downloads.save(heat))
    let copy = LibraryStore(path: try shelf.file(shelf.contents(), named: "odd ?#%20.sqlite"))
    #expect(try await copy.saved(heat.id) == SavedItem(item: heat, marks: Marks(added: shelf.now)))
    #expect(try await copy.detail(of: heat) == Detail(heat))
  }

  @Test func ordersFiltersAndWindows() async throws {
    let amelie = Shelf.item("tmdb:movie:2", "Amélie", 2001) { ($0.rating, $0.originalName) = (8, "Le Fabuleux Destin") }
    let mash = Shelf.item("tmdb:tv:1", "M*A*S*H")
    for item in [heat, mash, amelie] {
      try await downloads.save(item)
      shelf.advance(days: 1)
    }
    try await downloads.setRating(9, for: heat)
    #expect(try await shelf.names(Filter()) == ["Amélie", "Heat", "M*A*S*H"])
    #expect(try await shelf.names(Filter(order: .added)) == ["Amélie", "M*A*S*H", "Heat"])
    #expect(try await shelf.names(Filter(order: .year)) == ["Amélie", "Heat", "M*A*S*H"])
    #expect(try await shelf.names(Filter(order: .rating)) == ["Heat", "Amélie", "M*A*S*H"])
    #expect(try await shelf.names(Filter(text: "a", order: .added)) == ["Amélie", "M*A*S*H", "Heat"])
    #expect(try await shelf.names(Filter(kind: .tv)) == ["M*A*S*H"])
    for (text, found) in [
      ("e", ["Amélie", "Heat"]), ("eL", ["Amélie"]), ("E", ["Amélie", "Heat"]), ("destin AME", ["Amélie"]),
      ("*", ["M*A*S*H"]), ("?", []), ("[a-z]", []), ("'; --", []),
    ] { #expect(try await shelf.names(Filter(text: text)) == found) }
    for text in ["", "a"] {
      let last = try await downloads.window(Filter(text: text), offset: .max, limit: 2)
      #expect([last.offset, last.items.count, last.matching, last.total] == [1, 2, 3, 3])
      #expect(
        try await downloads.window(Filter(text: text), offset: -4, limit: 1).items.map(\.item) == [amelie])
    }
    #expect(try await downloads.position(of: heat.id, in: Filter(order: .added)) == 2)
    #expect(try await downloads.position(of: heat.id, in: Filter(kind: .tv)) == nil)
  }

  @Test func watchingMovesAnItemBetweenListsInEveryProcess() async throws {
    try await downloads.setRating(99, for: heat)
    #expect(try await shelf.names(Filter(text: "h")) == ["Heat"])
    try await shelf.reopened().setWatched(Day("2023-01-02"), for: heat)
    #expect(try await shelf.names(Filter(text: "h")) == [])
    #expect(try await shelf.names(Filter(progress: .watched)) == ["Heat"])
    let marks = Marks(added: shelf.now, isWatched: true, watchedOn: Day("2023-01-02"), rating: 10)
    #expect(try await downloads.marks(for: [heat]) == [heat.id: marks])
    try await downloads.setWatched(nil, for: heat)
    #expect(try await downloads.saved(heat.id)?.marks == Marks(added: shelf.now, rating: 10))
  }

  @Test func recognisesATitleFromAnotherSourceButNotItsNamesake() async throws {
    let starter = Shelf.item("starter:movie:heat", "HEAT", 1995)
    let others = [
      Shelf.item("tmdb:movie:7", "Heat", 1995), Shelf.item("tmdb:tv:1", "Heat", 1995),
      Shelf.item("starter:movie:old", "Heat", 1986),
    ]
    try await downloads.save(heat)
    #expect(try await Array(downloads.marks(for: others + [starter]).keys) == [starter.id])
    #expect(try await !downloads.save(starter, detail: Detail(starter)))
    #expect(try await downloads.saved(starter.id)?.item.id == heat.id)
    #expect(try await downloads.detail(of: heat) == nil)
  }

  @Test func aRefreshMergesTwoRowsAndLosesNothing() async throws {
    let imported = Shelf.item("imdb:movie:tt0000001", "Fuego contra fuego", 1995)
    let firstAdded = shelf.now
    try await downloads.setWatched(Day("2020-05-06"), for: imported)
    shelf.advance(days: 3)
    try await downloads.setRating(7, for: heat)
    var detail = Detail(heat)
    detail.item.aliases = [imported.id]
    try await downloads.refresh(heat.id, with: detail)
    let marks = Marks(added: firstAdded, isWatched: true, watchedOn: Day("2020-05-06"), rating: 7)
    #expect(try await shelf.all() == [SavedItem(item: detail.item, marks: marks)])
    #expect(try await downloads.saved(imported.id)?.item.id == heat.id)
  }

  @Test func undoBringsBackEverything() async throws {
    var detail = Detail(heat)
    detail.availability = Availability(region: "US")
    detail.availability?.stream = ["Disney Plus"]
    try await downloads.save(heat, detail: detail)
    try await downloads.setRating(4, for: heat)
    try await downloads.keep([1, 2], as: Shelf.poster("heat"), for: heat.id)
    let before = try await shelf.all()
    let removed = try #require(try await downloads.remove(heat.id))
    #expect(try await downloads.picture(Shelf.poster("heat")) == nil)
    try await downloads.save(Shelf.item("tmdb:movie:9", "Zodiac"))
    try await downloads.restore(removed)
    #expect(try await shelf.all().dropLast() == before[...])
    #expect(try await downloads.detail(of: heat) == detail)
    #expect(try await downloads.picture(Shelf.poster("heat")) == [1, 2])
    #expect(try await shelf.names(Filter(services: ["disney+", "Mubi"])) == ["Heat"])
    #expect(try await shelf.names(Filter(services: ["Mubi"])) == [])
  }

  @Test func upcomingHoldsReleasesAndNextEpisodes() async throws {
    var film = Detail(Shelf.item("tmdb:movie:3", "Film") { $0.date = Day("2020-01-01") })
    film.cinemaDate = Day("2030-03-01")
    var show = Detail(Shelf.item("tmdb:tv:3", "Show") { $0.date = Day("2031-01-01") })
    show.nextEpisode = NextEpisode(date: try #require(Day("2030-01-01")), number: "S2 E5", name: "Thaw")
    for detail in [film, show] { try await downloads.save(detail.item, detail: detail) }
    try await downloads.save(Shelf.item("tmdb:movie:4", "Past") { $0.date = Day("2029-12-31") })
    try await downloads.setRating(5, for: film.item)
    let items = try await downloads.upcoming(from: #require(Day("2030-01-01")), limit: 9)
    #expect(items.map(\.date) == [Day("2030-01-01"), Day("2030-03-01")])
    #expect(items.map(\.note) == ["S2 E5 · Thaw", nil])
  }

  @Test func eachChangeIsAnnouncedOnceItCanBeRead() async throws {
    try Files.makeFolder(shelf.folder)
    var changes = downloads.changes().makeAsyncIterator()
    let other = shelf.reopened()
    for count in 1...5 {
      async let saved = other.save(Shelf.item("tmdb:movie:\(count)", "Film \(count)"))
      repeat { try #require(await changes.next() != nil) } while try await downloads.count() < count
      #expect(try await saved)
    }
  }

  @Test func readingAnnouncesNothing() async throws {
    try await downloads.save(heat)
    let before = Files.facts(of: shelf.path)?.modified
    _ = try await shelf.reopened().check()
    _ = try await shelf.all()
    try await downloads.save(heat)
    #expect(Files.facts(of: shelf.path)?.modified == before)
  }

  @Test func writersThatStartTogetherLoseNothing() async throws {
    try await withThrowingTaskGroup { group in
      for writer in 0..<8 {
        group.addTask { [own = shelf.reopened()] in
          for index in 0..<10 { try await own.save(Shelf.item("tmdb:movie:\(writer)-\(index)", "Film")) }
        }
      }
      try await group.waitForAll()
    }
    #expect(try await downloads.check().items == 80)
  }
}
