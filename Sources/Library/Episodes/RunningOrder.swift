import Catalog

/// A show's episodes as its source usually numbers them, whichever order they are shown in.
struct RunningOrder {
  /// The places of all but the specials, first to last. A position is an index into this.
  let places: [Int]
  /// By place.
  let episodes: [Episode]
  /// The positions at which a season other than the first begins.
  private(set) var seasonStarts: Set<Int> = []
  private(set) var positions: [Int: Int] = [:]
  private var byNumbers: [Episode.Numbers: Int] = [:]
  private var numbersBySeason: [Int: ClosedRange<Int>] = [:]

  init(_ shown: [Episode]) {
    let usual: [Episode] = shown.map(\.inUsualOrder)
    episodes = usual
    places = usual.indices.filter { !usual[$0].isSpecial }.sorted {
      (usual[$0].season, usual[$0].number ?? 0) < (usual[$1].season, usual[$1].number ?? 0)
    }
    for (position, place) in places.enumerated() {
      positions[place] = position
      if position > 0 && usual[places[position - 1]].season != usual[place].season { seasonStarts.insert(position) }
    }
    for (place, episode) in usual.enumerated().reversed() {
      guard let number = episode.number else { continue }
      byNumbers[Episode.Numbers(season: episode.season, number: number)] = place
      let known: ClosedRange<Int> = numbersBySeason[episode.season] ?? number...number
      numbersBySeason[episode.season] = min(number, known.lowerBound)...max(number, known.upperBound)
    }
  }

  func place(season: Int, number: Int) -> Int? { byNumbers[Episode.Numbers(season: season, number: number)] }

  func numbers(inSeason season: Int) -> ClosedRange<Int>? { numbersBySeason[season] }
}
