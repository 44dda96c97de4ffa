import Platform

@testable import Catalog
@testable import Library

/// A service that knows a few titles, and notes what it is asked. A picture's file is its address.
final class ScriptedLookup: TitleLookup {
  struct State {
    var titles: [Item]
    /// By the show's name.
    var guides: [String: EpisodeGuide] = [:]
    /// These three are by the key of the title's id.
    var votes: [String: Int] = [:]
    var otherNames: [String: String] = [:]
    var translations: [String: String] = [:]
    /// The names of shows.
    var tvdbIDs: [String: String] = [:]
    /// By their ids at IMDb or TheTVDB.
    var episodes: [String: FoundEpisode] = [:]
    var orders: [EpisodeOrder] = []
    var countsVotes = true
    var knowsTMDB = true
    var isLive = true
    var failure: CatalogError.Reason?
    /// By a part of the picture's address.
    var pictureFailures: [String: CatalogError.Reason] = [:]
    var sendsBrokenPictures = false
    var requests: [String] = []
    var waited = Duration.zero
    var spacing = Duration.milliseconds(600)
  }

  let state: Locked<State>

  init(_ titles: [Item]) { state = Locked(State(titles: titles)) }

  func takeRequests() -> [String] {
    state.withLock { state in
      defer { state.requests = [] }
      return state.requests
    }
  }

  func paused(_ duration: Duration) { state.withLock { $0.waited += duration } }

  func spacing(for kind: Kind) -> Duration { kind == .song ? .seconds(3) : state.withLock { $0.spacing } }

  func titles(withIMDbID id: String, kind: Kind?) async throws(CatalogError) -> [Item]? {
    try ask("find \(id)")?.filter { $0.allIDs.contains { $0.key == id } && $0.kind == kind ?? $0.kind }.map(\.asCard)
  }

  func shows(withTVDBID id: String) async throws(CatalogError) -> [Item]? {
    let name = state.withLock { $0.tvdbIDs[id] }
    return try ask("tvdb \(id)")?.filter { $0.name == name }
  }

  func episodes(withID id: ForeignEpisodeID) async throws(CatalogError) -> [FoundEpisode]? {
    try ask("episode \(id.key)").map { _ in state.withLock { $0.episodes[id.key].map { [$0] } ?? [] } }
  }

  func order(withID id: String) async throws(CatalogError) -> EpisodeOrder? {
    try ask("order \(id)").flatMap { _ in state.withLock { $0.orders.first { $0.id == id } } }
  }

  func canDescribe(_ item: Item) -> Bool {
    state.withLock { $0.knowsTMDB } || item.allIDs.contains { $0.source == .imdb }
  }

  /// As TMDB's does, it wants each word at the start of a word of some name, and gives the best known first.
  func candidates(for search: TitleSearch) async throws(CatalogError) -> Candidates? {
    guard let titles = try ask("search \(search.name)") else { return nil }
    let current = state.withLock { $0 }
    func words(_ text: String) -> [Substring] { text.folded.split { !$0.isLetter && !$0.isNumber } }
    let fitting = titles.filter { title in
      let names =
        [title.name] + [current.otherNames[title.id.key], current.translations[title.id.key]].compactMap(\.self)
      return title.kind == search.kind ?? title.kind && (search.year == nil || title.year == search.year)
        && names.contains { name in
          words(search.name).allSatisfy { word in words(name).contains { $0.hasPrefix(word) } }
        }
    }
    let all = fitting.map { title in
      var card = title.asCard
      // TVmaze lists ratings in a search, and Cinemeta does not.
      if !current.countsVotes && title.kind == .tv { card.rating = title.rating }
      if !search.isInEnglish { card.name = current.translations[title.id.key] ?? card.name }
      return Candidate(card, votes: current.countsVotes ? current.votes[title.id.key] ?? 0 : nil)
    }
    var found = Candidates(Array(all.sorted { $0.votes ?? 0 > $1.votes ?? 0 }.prefix(20)))
    found.isWhole = all.count <= 20
    found.knowsOtherNames = current.countsVotes
    found.isTranslated = !search.isInEnglish && !current.translations.isEmpty
    return found
  }

  func detail(of item: Item) async throws(CatalogError) -> Detail {
    guard let titles = try ask("detail \(item.name)") else { return Detail(item) }
    guard let found = titles.first(where: { item.allIDs.contains(where: $0.allIDs.contains) }) else {
      throw error(.notFound)
    }
    var detail = Detail(found)
    detail.tagline = "About \(found.name)"
    detail.makers = [found.byline].compactMap(\.self)
    detail.episodeStamp = state.withLock { $0.guides[found.name]?.stamp }
    return detail
  }

  func episodes(of show: Item, numbering: ItemID.Source?) async throws(CatalogError) -> EpisodeGuide? {
    guard try ask("episodes \(show.name)") != nil else { return nil }
    return state.withLock { $0.guides[show.name] } ?? EpisodeGuide(source: .tmdb, episodes: [], hasEnded: false)
  }

  func file(of picture: Picture, width: Int, isWhole: @escaping @Sendable (Bytes) -> Bool) async throws(CatalogError)
    -> Bytes
  {
    _ = try ask("picture")
    let current = state.withLock { $0 }
    if let failure = current.pictureFailures.first(where: { picture.template.contains($0.key) }) {
      throw error(failure.value)
    }
    let file = current.sendsBrokenPictures ? [0xFF, 0xD8] : Bytes(picture.url(forWidth: width).utf8)
    guard isWhole(file) else { throw error(.unreadable) }
    return file
  }

  private func ask(_ request: String) throws(CatalogError) -> [Item]? {
    let current = state.withLock { state in
      state.requests.append(request)
      return state
    }
    if let reason = current.failure { throw error(reason) }
    return current.isLive ? current.titles : nil
  }

  private func error(_ reason: CatalogError.Reason) -> CatalogError { CatalogError(reason, Service(name: "Films")) }
}

extension Item {
  /// As in a real service's lists, which do not give a title's other ids.
  fileprivate var asCard: Item {
    var card = self
    card.aliases = []
    card.rating = nil
    return card
  }
}
