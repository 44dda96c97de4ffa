import Catalog
import Platform

extension EpisodeIndex {
  /// Two sources may put one broadcast on different days, as when it is at midnight, or comes abroad a week later.
  private static let daysOfDoubt: Int = 7

  /// The one function that tells which episodes witnesses mean. A place is nil for what fits nothing.
  ///
  /// It goes by the id, then by the day and name, and only then by the numbers. It takes all that is told of the show
  /// at once, since some references show how the numbering of the others lies.
  func places(of clues: [EpisodeClues]) -> [Int?] {
    var places: [Int?] = clues.map { place(withID: $0.reference.id) ?? place(airedAndNamedAs: $0) }
    guard places.contains(nil), !episodes.isEmpty else { return places }
    let numbered: [Int] = clues.indices.filter { clues[$0].reference.number != nil }
    for own in Dictionary(grouping: numbered, by: { clues[$0].numbering }).values {
      let open: [Int] = own.filter { places[$0] == nil }
      guard !open.isEmpty else { continue }
      let numbering = ToldNumbering(own.map { (clues[$0].reference, places[$0]) }, beside: usualOrder)
      var found: [Int?] = open.map { numbering.place(of: clues[$0].reference) }
      // The user may have chosen another order because that is the witness's.
      if episodes[0].usualNumbers != nil && found.contains(nil) {
        let inShownOrder: [Int?] = open.map { place(of: clues[$0].reference.byNumbers) }
        if !inShownOrder.contains(nil) { found = inShownOrder }
      }
      for (index, place) in zip(open, found) {
        if let place, !isContradicted(clues[index], by: episodes[place]) { places[index] = place }
      }
    }
    for index in clues.indices where places[index] == nil {
      places[index] = clues[index].runningNumber.flatMap { usualOrder.places[safe: $0 &- 1] }
    }
    return places
  }

  func episode(meantBy clues: EpisodeClues) -> Episode? { places(of: [clues])[0].map { episodes[$0] } }

  private func place(airedAndNamedAs clues: EpisodeClues) -> Int? {
    if let name = clues.reference.writtenName {
      // Netflix puts the name of a season before that of its episode.
      let short: String? = name.firstRange(of: ": ").map { String(name[$0.upperBound...]) }
      let season: Int = clues.reference.season
      return place(named: name, inSeason: season) ?? short.flatMap { place(named: $0, inSeason: season) }
    }
    let namesakes: [Int] = tellingName(in: clues).flatMap { bySpelling[$0] } ?? []
    guard let aired = clues.aired else { return namesakes.only }
    if let both = namesakes.filter({ isNear(aired, episodes[$0].date) }).only { return both }
    let sameDay: [Int] = byDay[aired] ?? []
    return sameDay.only ?? (sameDay.isEmpty ? namesakes.only : nil)
  }

  /// A name counts only if one episode has it: of the whole show, or else of the season that was given.
  private func place(named name: String, inSeason season: Int) -> Int? {
    var places: [Int] = bySpelling[TitleName(name).spelling] ?? []
    if places.count > 1 { places.removeAll { usualOrder.episodes[$0].season != season || season == 0 } }
    return places.only
  }

  /// Nil for a name such as `Episode 3`, which only says the number again.
  private func tellingName(in clues: EpisodeClues) -> String? {
    guard let name = clues.name else { return nil }
    let numbers: [Int] = name.split { !$0.isNumber }.compactMap { Int($0) }
    guard !numbers.contains(where: { $0 == clues.reference.number }) else { return nil }
    return TitleName(name).spelling.nonEmpty
  }

  /// Another source's day of broadcast is worth more than its numbers.
  private func isContradicted(_ clues: EpisodeClues, by episode: Episode) -> Bool {
    guard let aired = clues.aired, episode.date != nil else { return false }
    return clues.numbering != EpisodeClues.issuer(of: episode.id) && !isNear(aired, episode.date)
  }

  private func isNear(_ day: Day, _ other: Day?) -> Bool {
    guard let other else { return false }
    return abs(day.days(until: other)) <= Self.daysOfDoubt
  }
}
