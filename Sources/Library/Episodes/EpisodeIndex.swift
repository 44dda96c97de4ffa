import Catalog

/// Finds the episodes that viewings are of, among those that a source lists now.
struct EpisodeIndex {
  /// Few shows have a viewing that needs the names, so they are spelled out only on first use.
  private final class Names {
    private let episodes: [Episode]
    lazy var places: [String: [Int]] = Dictionary(grouping: episodes.indices) { TitleName(episodes[$0].name).spelling }

    init(_ episodes: [Episode]) { self.episodes = episodes }
  }

  private let names: Names
  private let episodes: [Episode]
  private var byID: [String: Int] = [:]
  private var byNumber: [EpisodeReference: Int] = [:]

  init(_ episodes: [Episode]) {
    self.episodes = episodes
    names = Names(episodes)
    for (place, episode) in episodes.enumerated().reversed() {
      byID[episode.id] = place
      if episode.number != nil { byNumber[EpisodeReference(season: episode.season, number: episode.number)] = place }
    }
  }

  /// Services renumber, so the id comes first.
  func place(of reference: EpisodeReference) -> Int? {
    if let name = reference.writtenName { return place(named: name, inSeason: reference.season) }
    let numbers = EpisodeReference(season: reference.season, number: reference.number)
    return reference.id.flatMap { byID[$0] } ?? byNumber[numbers]
  }

  /// A name counts only if one episode has it: of the whole show, or else of the season that was given.
  private func place(named name: String, inSeason season: Int) -> Int? {
    var places: [Int] = names.places[TitleName(name).spelling] ?? []
    if places.count > 1 { places.removeAll { episodes[$0].season != season || season == 0 } }
    return places.only
  }

  func episode(_ reference: EpisodeReference) -> Episode? { place(of: reference).map { episodes[$0] } }

  /// The one before it in the order of watching, which leaves specials out.
  func episode(before reference: EpisodeReference) -> Episode? {
    guard let place = place(of: reference), !episodes[place].isSpecial else { return nil }
    return episodes[..<place].last { !$0.isSpecial }
  }

  /// What all references to one episode share, whether they name it by its id or by its numbers alone.
  func identity(of reference: EpisodeReference) -> EpisodeReference {
    episode(reference)?.reference ?? reference.byNumbers
  }

  /// Files viewings under the identities of their episodes. Those of the whole show are left out.
  func byEpisode(_ viewings: [Viewing]) -> [EpisodeReference: [Viewing]] {
    var groups: [EpisodeReference: [Viewing]] = [:]
    for viewing in viewings {
      guard let reference = viewing.reference else { continue }
      groups[identity(of: reference), default: []].append(viewing)
    }
    return groups
  }

  /// What a viewing of the whole show takes in. By the day of broadcast, so that it is the same in every time zone.
  func places(airedBy day: Day) -> [Int] {
    episodes.indices.filter { place in
      guard !episodes[place].isSpecial, let date = episodes[place].date else { return false }
      return date <= day
    }
  }
}
