import Platform
import Testing

@testable import Catalog
@testable import Library

/// A show in a test's library, and what a user does with it.
struct TestShow {
  /// Two seasons that aired long ago, one episode that is far off, and a special.
  static let usualEpisodes = [
    episode(0, 1, "2020-12-24"), episode(1, 1, "2020-06-01"), episode(1, 2, "2020-06-02"), episode(1, 3, "2020-06-03"),
    episode(2, 1, "2021-06-01"), episode(2, 2, "2021-06-02"), episode(2, 3, "2099-03-04"),
  ]

  let library: TestLibrary
  let title: Item

  init(in library: TestLibrary = TestLibrary(), _ title: Item = item("tmdb:tv:1", "Dark", 2020)) {
    self.library = library
    self.title = title
  }

  var store: LibraryStore { library.store }

  static func episode(_ season: Int, _ number: Int?, _ date: String?, id: String? = nil) -> Episode {
    var episode = Episode(id: id ?? "tmdb:episode:\(season)-\(number ?? 0)", season: season, number: number)
    episode.date = date.flatMap(Day.init)
    return episode
  }

  /// Saves the show if need be, and keeps these as its episodes.
  func list(_ episodes: [Episode] = usualEpisodes, from source: ItemID.Source = .tmdb, hasEnded: Bool = false)
    async throws
  {
    try await store.save(title)
    let guide = EpisodeGuide(source: source, episodes: episodes, hasEnded: hasEnded)
    try await store.write(.otherChange) { [title] store in
      if let entry = try store.entry(recognising: title) { try store.keep(guide, for: entry) }
    }
  }

  @discardableResult
  func toggle(_ part: Subject.Part) async throws -> String { try await make(.toggle, to: part) }

  /// `day` is as the user types it.
  @discardableResult
  func log(_ part: Subject.Part, on day: String = "today", rating: Int? = nil, note: String? = nil) async throws
    -> String
  {
    let details = ViewingDetails(day: try TypedDay(day, today: library.today).day, rating: rating, note: note)
    return try await make(.log(details), to: part)
  }

  @discardableResult
  func make(_ change: ViewingChange, to part: Subject.Part) async throws -> String {
    try await store.apply(.viewing(Subject(title, part), change)).summary
  }

  @discardableResult
  func set(_ status: ShowStatus) async throws -> String { try await store.apply(.setStatus(title, status)).summary }

  func history() async throws -> TitleHistory { try await store.answer(HistoryQuery(title)) }

  /// As a list has it, which must be what the show's page has.
  func summary() async throws -> ShowSummary {
    let listed = try #require(try await library.marks(of: title)?.show)
    let page = try #require(try await history().progress?.summary)
    #expect([listed.watched, listed.aired, listed.left] == [page.watched, page.aired, page.left])
    #expect(listed.state == page.state && listed.next?.id == page.next?.id && listed.coming?.id == page.coming?.id)
    return listed
  }

  func next() async throws -> String? { try await summary().next?.reference.description }

  /// The episodes that are marked, such as `S1 E2`.
  func marked() async throws -> [String] {
    let progress = try #require(try await history().progress)
    return zip(progress.episodes, progress.marks).filter { $1 != nil }.map(\.0.reference.description)
  }

  /// Oldest first, such as `S1 E2 2023-01-02` or `whole unknown`.
  func viewings() async throws -> [String] {
    try await history().viewings.reversed().map {
      "\($0.episode?.description ?? "whole") \($0.details.day?.description ?? "unknown")"
    }
  }

  /// The names of all the library's shows in a scope.
  func names(in scope: ShowsQuery.Scope) async throws -> [String] {
    try await store.answer(ShowsQuery(scope)).items.map(\.item.name)
  }
}

extension Subject.Part {
  static func at(_ season: Int, _ number: Int) -> Subject.Part {
    .episode(EpisodeReference(season: season, number: number))
  }

  static func upTo(_ season: Int, _ number: Int) -> Subject.Part {
    .upToEpisode(EpisodeReference(season: season, number: number))
  }
}
