import Catalog
import Platform

/// Finds the one title that an imported row or a starter title means, and never picks between two.
struct TitleMatcher {
  enum Answer: Equatable {
    case found(Item)
    case notFound, ambiguous, noLiveSource
  }

  var spacing: RequestSpacing
  private let lookup: any TitleLookup

  init(_ lookup: any TitleLookup) {
    self.lookup = lookup
    spacing = RequestSpacing(lookup)
  }

  mutating func match(_ item: Item) async throws(CatalogError) -> Answer {
    guard let candidates = try await candidates(for: item) else { return .noLiveSource }
    guard let first = candidates.first else { return .notFound }
    return candidates.allSatisfy { $0.id == first.id } ? .found(first) : .ambiguous
  }

  /// Those that were found by one of the item's ids have that id among theirs, which is the proof.
  private mutating func candidates(for item: Item) async throws(CatalogError) -> [Item]? {
    if item.id.source.givesDetails {
      return noting([try await lookup.detail(of: item).item], for: item.kind)?.map { $0.alsoKnown(as: item.id) }
    }
    guard let imdb = item.allIDs.first(where: { $0.source == .imdb }) else { return try await titles(like: item) }
    guard let known = try await titles(withID: imdb) else { return nil }
    guard known.isEmpty, item.year != nil else { return known.map { $0.alsoKnown(as: imdb) } }
    // Not every title has its IMDb id on file. One that has another is a different title.
    return try await titles(like: item)?.filter { !Identity.areDifferent($0.titleIDs, item.titleIDs) }
  }

  /// A file may be wrong about the kind: IMDb's mini-series are movies to some services.
  private mutating func titles(withID id: ItemID) async throws(CatalogError) -> [Item]? {
    let found: [Item]? = noting(try await lookup.titles(withIMDbID: id.key, kind: id.kind), for: id.kind)
    guard found == [] else { return found }
    return noting(try await lookup.titles(withIMDbID: id.key, kind: nil), for: id.kind)
  }

  private mutating func titles(like item: Item) async throws(CatalogError) -> [Item]? {
    guard var named = try await search(item, as: item.kind, year: item.year) else { return nil }
    // Letterboxd and plain lists do not say which of their rows are series.
    let mayBeSeries: Bool = item.id.source == .local && item.kind == .movie
    guard let year = item.year else {
      if mayBeSeries && named.count < 2 { named += try await search(item, as: .tv, year: nil) ?? [] }
      return named
    }
    if !named.contains(where: { $0.year == year }) { named += try await search(item, as: item.kind, year: nil) ?? [] }
    let sameYear: [Item] = named.filter { $0.year == year }
    guard sameYear.isEmpty else { return sameYear }
    let yearApart: [Item] = named.filter { $0.year == year &- 1 || $0.year == year &+ 1 }
    guard yearApart.isEmpty, mayBeSeries else { return yearApart }
    return try await search(item, as: .tv, year: year)?.filter { $0.year == year } ?? []
  }

  private mutating func search(_ item: Item, as kind: Kind, year: Int?) async throws(CatalogError) -> [Item]? {
    let wanted: String = Self.spelling(of: item.name)
    return noting(try await lookup.titles(named: item.name, kind: kind, year: year), for: kind)?.filter {
      [$0.name, $0.originalName].compactMap(\.self).map(Self.spelling).contains(wanted)
    }
  }

  /// Counts a request, and leaves out what the starter catalogue supplied in a service's place.
  private mutating func noting(_ found: [Item]?, for kind: Kind) -> [Item]? {
    guard let found else { return nil }
    spacing.count(kind)
    return found.filter { $0.kind.isTitle && $0.id.source != .starter && $0.id.source != .local }
  }

  /// A name without the case, accents and punctuation that services differ on.
  private static func spelling(of name: String) -> String {
    name.folded.replacing("&", with: "and").filter { $0.isLetter || $0.isNumber }.nonEmpty ?? name
  }
}

extension Item {
  fileprivate func alsoKnown(as other: ItemID) -> Item {
    var item: Item = self
    if !titleIDs.contains(TitleID(other)) { item.aliases.append(other) }
    return item
  }
}
