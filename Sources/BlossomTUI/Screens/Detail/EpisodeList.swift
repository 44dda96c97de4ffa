import Catalog
import Library
import Platform

/// A show's episodes, a season at a time, and the user's place among them.
struct EpisodeList {
  struct Season {
    /// 0 is the specials.
    let number: Int
    /// Of its episodes, in the guide.
    let places: [Int]
  }

  private(set) var progress: ShowProgress
  /// The specials come last.
  private(set) var seasons: [Season]
  private(set) var seasonIndex: Int = 0
  private(set) var position: ListPosition = .init()
  /// Whether the season itself is selected, and none of its episodes.
  private(set) var isOnSeason: Bool = false

  /// Opens at the next episode. Nil if there are none at all.
  init?(_ progress: ShowProgress) {
    guard !progress.episodes.isEmpty else { return nil }
    self.progress = progress
    seasons = Self.seasons(of: progress.episodes)
    goToNext()
  }

  var season: Season { seasons[seasonIndex] }
  var longestSeason: Int { seasons.map(\.places.count).max() ?? 0 }

  var selected: Episode? {
    guard !isOnSeason else { return nil }
    return season.places[safe: position.index].map { progress.episodes[$0] }
  }

  var isSelectedWatched: Bool { season.places[safe: position.index].flatMap { progress.marks[$0] } != nil }
  var part: Subject.Part { selected.map { .episode($0.reference) } ?? .season(season.number) }

  /// Takes newer marks or episodes, and keeps the same episode selected.
  mutating func update(_ fresh: ShowProgress) {
    guard !fresh.episodes.isEmpty else { return }
    let id: String? = season.places[safe: position.index].map { progress.episodes[$0].id }
    progress = fresh
    seasons = Self.seasons(of: fresh.episodes)
    seasonIndex = min(seasonIndex, seasons.count - 1)
    if let place = fresh.episodes.firstIndex(where: { $0.id == id }) { go(to: place) }
  }

  /// With nothing waiting, that is the first still to air, or else the last that was watched.
  mutating func goToNext() {
    let episodes: [Episode] = progress.episodes
    let coming: Int? = progress.summary.coming.flatMap(episodes.firstIndex)
    let furthest: Int? = episodes.indices.last { progress.marks[$0] != nil && !episodes[$0].isSpecial }
    if let place = progress.nextPlace ?? coming ?? furthest { go(to: place) }
  }

  /// False if the move leads out of the list.
  mutating func move(_ action: Action, lines: Int) -> Bool {
    switch action {
    case .left: showSeason(at: seasonIndex - 1)
    case .right: showSeason(at: seasonIndex + 1)
    case .up where isOnSeason: return false
    case .up where position.index == 0, .pageUp where position.index == 0, .first:
      position.index = 0
      isOnSeason = true
    case .down where isOnSeason: selectEpisode(at: 0)
    case .down: return position.move(action, count: season.places.count, columns: 1, lines: lines)
    default:
      isOnSeason = false
      position.move(action, count: season.places.count, columns: 1, lines: lines)
    }
    return true
  }

  mutating func selectSeason(at index: Int) {
    showSeason(at: index)
    isOnSeason = true
  }

  /// True if it was selected already.
  @discardableResult
  mutating func selectEpisode(at index: Int) -> Bool {
    defer { isOnSeason = false }
    return position.select(index) && !isOnSeason
  }

  mutating func settle(lines: Int) { position.settle(count: season.places.count, columns: 1, lines: lines) }

  private static func seasons(of episodes: [Episode]) -> [Season] {
    let groups: [Int: [Int]] = Dictionary(grouping: episodes.indices) { episodes[$0].seasonShown }
    let seasons: [Season] = groups.map { Season(number: $0.key, places: $0.value) }.sorted { $0.number < $1.number }
    return seasons.filter { $0.number != 0 } + seasons.filter { $0.number == 0 }
  }

  private mutating func showSeason(at index: Int) {
    guard seasons.indices.contains(index), index != seasonIndex else { return }
    seasonIndex = index
    position = ListPosition()
    position.index = progress.nextPlace.flatMap(season.places.firstIndex) ?? 0
  }

  private mutating func go(to place: Int) {
    guard let index = seasons.firstIndex(where: { $0.places.contains(place) }) else { return }
    showSeason(at: index)
    position.index = season.places.firstIndex(of: place) ?? 0
  }
}

/// Fetches all of a show's episodes.
struct EpisodesJob: Job {
  /// Nil where no service in use lists them.
  typealias Answer = Result<EpisodeGuide?, CatalogError>

  let show: Item
  let numbering: ItemID.Source?

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(CatalogError) in try await backend.catalog.episodes(of: show, numbering: numbering) }
  }
}
