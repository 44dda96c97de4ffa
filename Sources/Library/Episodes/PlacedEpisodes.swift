import Catalog
import Platform

/// Which episode each of a show's records is of.
struct PlacedEpisodes {
  /// These two follow the records. A place is nil for the whole show, and for what fits nothing.
  private(set) var places: [Int?]
  /// What the records of one episode share, even if it is not listed. Nil for the whole show.
  private(set) var episodes: [EpisodeReference?]

  init(_ records: [Viewing], among index: EpisodeIndex?) {
    places = Array(repeating: nil, count: records.count)
    episodes = records.map(\.reference)
    let own: [Int] = records.indices.filter { episodes[$0] != nil }
    if let index, !own.isEmpty {
      for (position, place) in zip(own, index.places(of: records.compactMap(\.clues))) {
        places[position] = place
        if let place { episodes[position] = index.episodes[place].reference }
      }
    }
    let unplaced: [Int] = own.filter { places[$0] == nil }
    guard !unplaced.isEmpty else { return }
    unite(unplaced, of: records)
    lendNames(to: unplaced.filter { episodes[$0]?.writtenName != nil }, of: records)
  }

  /// Services renumber, so records with one id take the numbers of the first.
  private mutating func unite(_ unplaced: [Int], of records: [Viewing]) {
    var byID: [String: EpisodeReference] = [:]
    for position in unplaced {
      var episode: EpisodeReference? = episodes[position]?.byNumbers
      if let id = records[position].episodeID, episode?.writtenName == nil {
        episode = byID[id] ?? episode
        byID[id] = episode
      }
      episodes[position] = episode
    }
  }

  /// One record may have both the name and the numbers of an episode of which another has only the name.
  private mutating func lendNames(to named: [Int], of records: [Viewing]) {
    guard !named.isEmpty else { return }
    let lenders: [Int] = records.indices.filter { records[$0].episode != nil && records[$0].episodeName != nil }
    let byName: [String: [Int]] = Dictionary(grouping: lenders) { records[$0].episodeName?.folded ?? "" }
    for position in named {
      guard let name = episodes[position]?.writtenName, let season = records[position].season else { continue }
      let fitting: [Int] = byName[name.folded, default: []].filter { season == 0 || records[$0].season == season }
      guard let lender = fitting.uniqued(by: { episodes[$0] }).only else { continue }
      places[position] = places[lender]
      episodes[position] = episodes[lender]
    }
  }
}
