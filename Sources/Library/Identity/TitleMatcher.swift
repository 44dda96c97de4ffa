import Catalog

/// Finds the one title that an imported row or a starter title means, and never picks between two that are close.
struct TitleMatcher {
  struct Question: Sendable {
    let item: Item
    let tvdbID: String?
    /// Another unmatched title has its name and year, so those can't tell which is which.
    var hasTwin: Bool = false

    /// `ids` are all that are proven to be its own.
    init(item: Item, ids: [TitleID] = []) {
      self.item = item
      tvdbID = ids.first(where: \.isTVDB)?.text.split(separator: ":").last.map(String.init)
    }
  }

  struct Match: Equatable {
    let item: Item
    /// It was found by an id that an `Item` can't hold, which is TheTVDB's. So it is no guess, though it shares no id.
    var isProven: Bool = false
    var doubt: Doubt?
  }

  enum Answer: Equatable {
    case found(Match)
    case notFound, ambiguous, twin, noLiveSource
  }

  /// A title with this many votes is on the first page of a search for its name, ahead of any serious rival.
  private static let wellKnown: Int = 100
  private static let mostCreditsChecked: Int = 4
  private static let mostRatingsChecked: Int = 4

  var spacing: RequestSpacing
  let lookup: any TitleLookup

  init(_ lookup: any TitleLookup) {
    self.lookup = lookup
    spacing = RequestSpacing(lookup)
  }

  /// Ids come first. Not every title has its ids on file, so the name is tried if they lead nowhere.
  mutating func match(_ question: Question) async throws(CatalogError) -> Answer {
    let item = question.item
    if item.id.source.givesDetails && (item.isNameless || lookup.canDescribe(item)) {
      return answer(among: noting([try await lookup.detail(of: item).item], for: item.kind) ?? [], provenBy: item.id)
    }
    if let imdb = item.allIDs.first(where: { $0.source == .imdb }) {
      guard let known = try await titles(withID: imdb) else { return .noLiveSource }
      if !known.isEmpty { return answer(among: known, provenBy: imdb) }
      guard item.year != nil || question.tvdbID != nil else { return .notFound }
    }
    if let tvdb = question.tvdbID, let show = noting(try await lookup.shows(withTVDBID: tvdb), for: .tv)?.first {
      return .found(Match(item: show, isProven: true))
    }
    guard !question.hasTwin else { return .twin }
    guard let written = try await ranking(of: item) else { return .noLiveSource }
    let answer = written.answer
    if item.id.source == .local, !written.isSure, answer != .ambiguous {
      let mayGuess = answer == .notFound && item.name.contains(" by ")
      for reading in OtherReading.shortening(item) {
        if let match = try await match(reading, mayGuess: mayGuess) { return .found(match) }
      }
    }
    if case .found(let match) = answer, try await hasOtherIMDbID(match.item, than: item) { return .notFound }
    return answer
  }

  /// A credit that names none of the makers may be misspelt. With `mayGuess`, the name alone then makes a guess.
  private mutating func match(_ reading: OtherReading, mayGuess: Bool) async throws(CatalogError) -> Match? {
    guard var ranking = try await ranking(of: reading.item) else { return nil }
    if reading.credit != nil {
      var credited: Set<ItemID> = []
      for item in ranking.all.filter({ $0.fit >= .respelled }).prefix(Self.mostCreditsChecked).map(\.candidate.item) {
        spacing.count(item.kind)
        if reading.credits(try await lookup.detail(of: item).makers) { credited.insert(item.id) }
      }
      if credited.isEmpty, mayGuess, case .found(let match) = ranking.answer {
        return Match(item: match.item, doubt: .otherName)
      }
      ranking.remove { !credited.contains($0.id) }
    }
    guard ranking.isSure, case .found(let match) = ranking.answer else { return nil }
    return match
  }

  /// A search does not give IMDb's ids, so only the details can show that a namesake is another film.
  private mutating func hasOtherIMDbID(_ found: Item, than item: Item) async throws(CatalogError) -> Bool {
    guard item.allIDs.contains(where: { $0.source == .imdb }) else { return false }
    spacing.count(found.kind)
    return Identity.areDifferent(try await lookup.detail(of: found).item.titleIDs, item.titleIDs)
  }

  /// Asks no more than it takes to be sure, which for most titles is one search. Nil if no live source is in use.
  mutating func ranking(of item: Item) async throws(CatalogError) -> Ranking? {
    // Letterboxd and plain lists do not say which of their rows are series.
    let mayBeSeries = item.id.source == .local && item.kind == .movie
    var ranking = Ranking(name: item.name, otherName: item.originalName, year: item.year, likelyKind: item.kind)
    var search = TitleSearch(name: ranking.name.text, kind: mayBeSeries ? nil : item.kind)
    guard let first = try await widen(&ranking, with: search, for: item) else { return nil }
    // Letterboxd's names are English, whatever the user's language.
    if first.isTranslated && !ranking.isSure && !first.list.isEmpty {
      search.isInEnglish = true
      try await widen(&ranking, with: search, for: item)
    }
    var variants: [String] = [item.originalName].compactMap(\.self) + ranking.name.variants
    if item.id.source == .local { variants += OtherReading.lengthening(item).prefix(1).map(\.item.name) }
    for variant in variants where ranking.answer == .notFound {
      search.name = variant
      try await widen(&ranking, with: search, for: item, isAsWritten: variant == item.originalName)
    }
    ranking.remove { Identity.areDifferent($0.titleIDs, item.titleIDs) }
    try await tellApartByRatings(&ranking)
    return ranking
  }

  /// Searches by the name alone, and then by the year too if a page could not hold all that have the name.
  @discardableResult
  private mutating func widen(
    _ ranking: inout Ranking, with search: TitleSearch, for item: Item, isAsWritten: Bool = true
  )
    async throws(CatalogError) -> Candidates?
  {
    guard let found = try await candidates(for: search) else { return nil }
    ranking.add(found, searchedAsWritten: isAsWritten)
    guard !found.isWhole, item.year != nil else { return found }
    if ranking.isSure && ranking.leaders.first?.candidate.votes ?? 0 >= Self.wellKnown { return found }
    for kind in search.kind.map({ [$0] }) ?? [.movie, .tv] {
      var narrow = search
      narrow.kind = kind
      narrow.year = item.year
      ranking.add(try await candidates(for: narrow) ?? Candidates(), searchedAsWritten: isAsWritten)
      if ranking.isSure { break }
    }
    return found
  }

  /// The keyless sources count no votes, and only TVmaze lists ratings in a search. An obscure namesake has none at all.
  private mutating func tellApartByRatings(_ ranking: inout Ranking) async throws(CatalogError) {
    let rivals: [Candidate] = ranking.unratedRivals
    let contenders: [Candidate] = (ranking.leaders.map(\.candidate) + rivals).uniqued(by: \.item.id)
    // Among many, the one that is rated may be one that was not asked about. But a lone leader must face its rivals.
    guard contenders.count > 1, rivals.count <= Self.mostRatingsChecked || ranking.leaders.count == 1 else { return }
    for candidate in rivals.prefix(Self.mostRatingsChecked) {
      spacing.count(candidate.item.kind)
      do { ranking.describe(candidate.item.id, as: try await lookup.detail(of: candidate.item).item) } catch {
        guard error.reason == .notFound else { throw error }
      }
    }
  }

  private mutating func candidates(for search: TitleSearch) async throws(CatalogError) -> Candidates? {
    guard var found = try await lookup.candidates(for: search) else { return nil }
    spacing.count(search.kind ?? .movie)
    found.list.removeAll { !$0.item.isFromLiveSource }
    return found
  }

  private func answer(among found: [Item], provenBy id: ItemID) -> Answer {
    guard var item = found.first else { return .notFound }
    guard found.allSatisfy({ $0.id == item.id }) else { return .ambiguous }
    if !item.titleIDs.contains(TitleID(id)) { item.aliases.append(id) }
    return .found(Match(item: item))
  }

  /// A file may be wrong about the kind: IMDb's mini-series are movies to some services.
  private mutating func titles(withID id: ItemID) async throws(CatalogError) -> [Item]? {
    let found: [Item]? = noting(try await lookup.titles(withIMDbID: id.key, kind: id.kind), for: id.kind)
    guard found == [] else { return found }
    return noting(try await lookup.titles(withIMDbID: id.key, kind: nil), for: id.kind)
  }

  /// Counts a request, and leaves out what the starter catalogue supplied in a service's place.
  private mutating func noting(_ found: [Item]?, for kind: Kind) -> [Item]? {
    guard let found else { return nil }
    spacing.count(kind)
    return found.filter(\.isFromLiveSource)
  }
}

extension Ranking {
  fileprivate var isSure: Bool {
    guard case .found(let match) = answer else { return false }
    return match.doubt?.isMisfit != true
  }
}

extension Item {
  fileprivate var isFromLiveSource: Bool { kind.isTitle && id.source != .starter && id.source != .local }
}
