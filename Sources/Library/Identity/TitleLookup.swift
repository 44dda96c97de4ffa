import Catalog
import Platform

/// What the library needs from the services to match, fill in and refresh its items.
package protocol TitleLookup: Sendable {
  /// The least time between questions about items of a kind that keeps to the rate of the services in use.
  func spacing(for kind: Kind) -> Duration
  /// The titles that a source in use knows under an IMDb id such as `tt0133093`.
  /// Nil when no live source is in use, so that the question stays open.
  func titles(withIMDbID id: String, kind: Kind?) async throws(CatalogError) -> [Item]?
  /// The show that has an id of TheTVDB's, or nil as above.
  func shows(withTVDBID id: String) async throws(CatalogError) -> [Item]?
  /// The episode that has another service's id. Nil if no source in use can find episodes that way.
  func episodes(withID id: ForeignEpisodeID) async throws(CatalogError) -> [FoundEpisode]?
  /// One of a show's other orders. Nil if no source in use has those.
  func order(withID id: String) async throws(CatalogError) -> EpisodeOrder?
  /// What a search for a name finds, or nil when no live source is in use.
  func candidates(for search: TitleSearch) async throws(CatalogError) -> Candidates?
  /// Whether a source in use can give details under one of the item's ids.
  func canDescribe(_ item: Item) -> Bool
  /// The details of an item, from the best source that knows one of its ids. Their item may have a new id.
  func detail(of item: Item) async throws(CatalogError) -> Detail
  /// All of a show's episodes, by the numbering of this source if it can be asked. Nil if no source lists them.
  func episodes(of show: Item, numbering: ItemID.Source?) async throws(CatalogError) -> EpisodeGuide?
  /// A picture's file, at least this wide if there is one. A file that `isWhole` refuses is an error.
  func file(of picture: Picture, width: Int, isWhole: @escaping @Sendable (Bytes) -> Bool) async throws(CatalogError)
    -> Bytes
}

extension CatalogClient: TitleLookup {}

extension TitleLookup {
  /// Whether the services for a kind allow only a request or two a second, as those that need no key do.
  func isSlow(for kind: Kind) -> Bool { spacing(for: kind) > .milliseconds(200) }

  /// Whether an item awaits a match, or has only an id that no source in use knows, such as TMDB's without a key. A
  /// search for its name may still find it.
  func mustMatch(_ item: Item) -> Bool { item.awaitsMatch || item.kind.isTitle && item.isBare && !canDescribe(item) }

  /// The titles for the user to choose among, likeliest first. Nil if no live source is in use.
  package func choices(named name: String, year: Int?) async throws(CatalogError) -> [Candidate]? {
    var ranking = Ranking(name: name, year: year, likelyKind: nil)
    guard let found = try await candidates(for: TitleSearch(name: ranking.name.text)) else { return nil }
    ranking.add(found)
    if !found.isWhole, let year {
      for kind in [Kind.movie, .tv] {
        ranking.add(
          try await candidates(for: TitleSearch(name: ranking.name.text, kind: kind, year: year)) ?? Candidates())
      }
    }
    for variant in ranking.name.variants where ranking.all.isEmpty {
      ranking.add(try await candidates(for: TitleSearch(name: variant)) ?? Candidates(), searchedAsWritten: false)
    }
    return ranking.all.map(\.candidate)
  }
}

extension CatalogError {
  /// The next request would fail in the same way, whatever it asked for.
  var stopsWork: Bool {
    switch reason {
    case .keyMissing, .keyRejected, .keyNotAllowed, .quotaSpent, .untrustedCertificate, .badAddress, .cancelled: true
    default: isOutage
    }
  }
}

/// Adds up the wait that keeps a long run of requests from using a service's whole allowance.
struct RequestSpacing {
  private let lookup: any TitleLookup
  private var owed: Duration = .zero

  init(_ lookup: any TitleLookup) { self.lookup = lookup }

  mutating func count(_ kind: Kind) { owed += lookup.spacing(for: kind) }

  /// The wait that is owed, which the caller must now keep.
  mutating func takeWait() -> Duration {
    defer { owed = .zero }
    return owed
  }
}
