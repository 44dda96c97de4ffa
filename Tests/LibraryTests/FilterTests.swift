import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct FilterTests {
  let library = TestLibrary()

  /// Model-written titles: three with details, one with only a card, one imported row and a song.
  init() async throws {
    func save(
      _ id: String, _ name: String, _ year: Int, _ genre: String, rating: Double, minutes: Int, language: String,
      by maker: String, with player: String, on service: String
    ) async throws -> Item {
      var detail = Detail(item(id, name, year))
      detail.item.genres = [genre]
      detail.item.rating = rating
      (detail.minutes, detail.language, detail.makers) = (minutes, language, [maker])
      detail.cast = [item("tmdb:person:1", player) { $0.byline = "A part" }, item("tmdb:person:2", maker)]
      detail.availability = Availability(region: "US")
      detail.availability?.stream = [service]
      try await library.store.save(detail.item, detail: detail)
      return detail.item
    }
    let moth = try await save(
      "tmdb:movie:1", "Moth: Rising", 1995, "Thriller", rating: 7, minutes: 99, language: "ja", by: "Inés Pier",
      with: "Tom Salt", on: "Peacock Premium")
    let salt = try await save(
      "tmdb:movie:2", "Wet Salt", 2000, "Horror", rating: 6.96, minutes: 100, language: "en", by: "Al Reed",
      with: "Ann Pier", on: "MUBI")
    let depot = try await save(
      "tmdb:tv:3", "Depot", 2020, "Sci-Fi & Fantasy", rating: 8.5, minutes: 45, language: "en", by: "Al Reed",
      with: "Bo Lark", on: "Netflix")
    try await library.store.save(item("tmdb:movie:4", "Card", 1990) { $0.genres = ["Thriller"] })
    try await library.store.save(item("itunes:song:5", "Tune"))
    try await library.importing("Row\n".utf8, named: "a.txt")
    try await library.store.apply(.viewing(Subject(moth), .log(ViewingDetails(day: Day("2023-03-14"), rating: 9))))
    try await library.store.apply(.add([Addition(salt)], list: "The \"Best\""))
    try await library.store.apply(.setStatus(depot, .paused))
  }

  private func window(_ text: String, progress: Filter.Progress = .all) async throws -> LibraryWindow {
    try await library.store.answer(WindowQuery(Filter(text: text, progress: progress, services: ["peacock", "Mubi"])))
  }

  /// The first letters of the names that are found, and then how many can't be judged.
  @Test func eachTermFindsItsTitles() async throws {
    let cases = [
      ("genre:thriller", "CM 1"), ("genre:scifi", "D 1"), ("GENRE:Fantasy", "D 1"), ("-genre:thriller", "DTW 1"),
      ("year:1990..1999", "CM 1"), ("year:1990s", "CM 1"), ("year:>1995", "DW 1"), ("year:..1990", "C 1"),
      ("minutes:<100", "DM 2"), ("minutes:<=100", "DMW 2"), ("rating:>=7", "DM 1"), ("rating:6", "W 1"),
      ("mine:>=8", "M 0"), ("-mine:>=8", "CDRTW 0"), ("by:pier", "M 2"), ("by:INES", "M 2"), ("with:pier", "W 2"),
      ("with:“tom salt”", "M 2"), ("with:\"salt tom", " 2"), ("language:ja", "M 2"), ("language:English", "DW 2"),
      ("kind:tv", "D 0"), ("kind:songs", "T 0"), ("on:mine", "MW 2"), ("on:netflix", "D 2"), ("-on:mine", "DT 2"),
      ("list:\"the best\"", "W 0"), ("watched:2023", "M 0"), ("watched:2023-04", " 0"), ("watched:<2023-03-15", "M 0"),
      ("is:watched", "M 0"), ("is:unwatched", "CDRTW 0"), ("is:unmatched", "R 0"), ("is:paused", "D 0"),
      ("is:dropped", " 0"), ("Moth: ris", "M 0"), ("salt", "WM 0"), ("alt", "W 0"), ("-salt kind:movie", "CR 0"),
      ("genre:thriller minutes:<100 on:mine", "M 2"),
    ]
    for (text, expected) in cases {
      let found = try await window(text)
      #expect("\(String(found.items.compactMap(\.item.name.first))) \(found.unknown)" == expected, "\(text)")
      #expect(found.problem == nil, "\(text)")
    }
  }

  @Test func whatWasTypedBeforeDoesNotChangeWhatIsFound() async throws {
    for text in [
      "s", "sa", "salt", "sal", "-sal", "pier", "p", "-p", "pi salt", "salty", "s", "wet a", "a", "depot r", "re",
    ] {
      let fresh = try await library.reopened().answer(WindowQuery(Filter(text: text, progress: .all)))
      #expect(try await window(text).items == fresh.items, "\(text)")
    }
  }

  @Test func aWrongTermIsNamedWithItsNearestRightOne() async throws {
    let cases = [
      ("genre:thriler", "genre:thriller"), ("is:wached", "is:watched"), ("kind:moive", "kind:movie"),
      ("year:99", "year:1990..1999"), ("year:2000..1990", "year:1990..1999"), ("minutes:short", "minutes:<100"),
      ("rating:>70", "rating:>=7"), ("watched:2023-02-30", "watched:2026-03"), ("on:netflx", "Netflix"),
      ("list:best", "The \"Best\""), ("language:japanes", "language:japanese"),
    ]
    for (text, right) in cases { #expect(try await window(text).problem?.contains(right) == true, "\(text)") }
    #expect(FilterTerms("on:mine").problem?.contains("blossom setup") == true)
    #expect(FilterTerms("gnere:horror").suggestion == "Did you mean genre:horror?")
    #expect(FilterTerms("director:\"al reed\"").suggestion == "Did you mean by:\"al reed\"?")
    #expect(FilterTerms("Mission: Impossible").suggestion == nil)
  }

  @Test func askingForWhatWasWatchedLooksBeyondToWatch() async throws {
    #expect(try await window("mine:9", progress: .unwatched).matching == 1)
    #expect(try await window("genre:thriller", progress: .unwatched).items.map(\.item.name) == ["Card"])
  }

  @Test func theUnknownComeLastInEitherDirection() async throws {
    var filter = Filter(order: .minutes, progress: .all)
    #expect(try await library.names(filter).prefix(4) == ["Depot", "Moth: Rising", "Wet Salt", "Card"])
    filter.isReversed = true
    #expect(try await library.names(filter).prefix(4) == ["Wet Salt", "Moth: Rising", "Depot", "Card"])
  }

  @Test func theDiaryKeepsToTheDaysThatAreAskedFor() async throws {
    let moth = try #require(try await window("moth").items.first).item
    try await library.store.apply(.viewing(Subject(moth), .log(ViewingDetails(day: Day("2021-01-01")))))
    for (text, days) in [("watched:2021 by:pier", ["2021-01-01"]), ("-watched:2021", ["2023-03-14"]), ("kind:tv", [])] {
      #expect(
        try await library.store.answer(DiaryQuery(.all(FilterTerms(text)))).lines.map { $0.day?.description } == days)
    }
  }

  @Test func genresInAnotherLanguageAreStillFound() async throws {
    var detail = Detail(item("tmdb:movie:9", "Spaß") { $0.genres = ["Komödie"] })
    detail.englishGenres = ["Comedy"]
    try await library.store.save(detail.item, detail: detail)
    #expect(try await window("genre:comedy").items.map(\.item.name) == ["Spaß"])
  }
}
