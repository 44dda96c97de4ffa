import Catalog
import Platform

/// One viewing, as the records of all its witnesses tell it.
struct ToldViewing {
  /// Its most telling record, with the newest rating and every note.
  let shown: Viewing
  /// Empty if there is no other than `shown`.
  fileprivate let severalRecords: [Viewing]
  /// By the numbers that it has now. Nil for a film or a whole show.
  let episode: EpisodeReference?
  /// Nil also if it fits no episode.
  let place: Int?

  /// As they are stored, oldest first.
  var records: [Viewing] { severalRecords.isEmpty ? [shown] : severalRecords }
}

/// The viewings that an entry's records tell of. They are never stored, so a wrong join destroys nothing.
struct ToldViewings {
  /// Oldest first.
  let all: [ToldViewing]
  let index: EpisodeIndex?

  init(_ records: [Viewing], among index: EpisodeIndex?) {
    self.index = index
    let placed = PlacedEpisodes(records, among: index)
    var groups: [[Int]] = []
    var alone: [Int] = []
    if Pairing.isNeeded(among: records) {
      let parts: [EpisodeReference?] = Self.parts(of: records, placed)
      for own in Dictionary(grouping: records.indices, by: { parts[$0] }).values {
        for group in Pairing.groups(of: own, in: records) {
          if group.count == 1 { alone += group } else { groups.append(group) }
        }
      }
    } else {
      alone = Array(records.indices)
    }
    var told: [ToldViewing] = []
    told.reserveCapacity(alone.count + groups.count)
    // Viewings are large, so their positions are much quicker to sort.
    for position in alone.sorted(by: { Viewing.isEarlier(records[$0], than: records[$1]) }) {
      told.append(
        ToldViewing(
          shown: records[position], severalRecords: [], episode: placed.episodes[position],
          place: placed.places[position]))
    }
    if !groups.isEmpty {
      told += groups.map { Self.joining($0, of: records, placed) }
      told.sort { Viewing.isEarlier($0.shown, than: $1.shown) }
    }
    all = told
  }

  var shown: [Viewing] { all.map(\.shown) }

  var ofWholeTitle: [Viewing] { all.filter { $0.episode == nil }.map(\.shown) }

  /// How many are of episodes that the source does not list. None while it has not been asked.
  var unplacedCount: Int {
    guard index != nil else { return 0 }
    return all.count { $0.episode != nil && $0.place == nil }
  }

  /// Without those of the whole show.
  var byEpisode: [EpisodeReference: [Viewing]] {
    var groups: [EpisodeReference: [Viewing]] = [:]
    for viewing in all {
      if let episode = viewing.episode { groups[episode, default: []].append(viewing.shown) }
    }
    return groups
  }

  /// The viewings that any of these records tell of.
  func viewings(toldBy keys: [ViewingKey]) -> [ToldViewing] {
    let wanted = Set<ViewingKey>(keys)
    return all.filter { viewing in viewing.records.contains { wanted.contains($0.key) } }
  }

  /// The records to delete with these viewings: their own, and any count that would stand up in their place.
  func records(leavingWith viewings: [Viewing]) -> [Viewing] {
    let leaving: [Viewing] = self.viewings(toldBy: viewings.map(\.key)).flatMap(\.records)
    let gone = Set<ViewingKey>(leaving.map(\.key))
    let staying: [Viewing] = all.flatMap(\.records).filter { !gone.contains($0.key) }
    guard staying.contains(where: \.isVague) else { return leaving }
    let wereShown = Set<ViewingKey>(all.map(\.shown.key))
    let risen: [Viewing] = ToldViewings(staying, among: index).all.flatMap { viewing -> [Viewing] in
      let isNew = viewing.records.allSatisfy { $0.isVague && !$0.hasWords && !wereShown.contains($0.key) }
      return if isNew { viewing.records } else { [] }
    }
    return leaving + risen
  }

  /// Blossom's CSV has one day for a show, which is that of its latest episode if it has any on that day.
  private static func parts(of records: [Viewing], _ placed: PlacedEpisodes) -> [EpisodeReference?] {
    var parts: [EpisodeReference?] = placed.episodes
    for (position, record) in records.enumerated() where record.witness == Origin.blossomCSV {
      guard record.isOfWholeTitle, !record.hasWords else { continue }
      let sameDay: [Int] = records.indices.filter { other in
        other != position && (records[other].day == record.day || records[other].wasFormerly(on: record.day))
      }
      guard !sameDay.contains(where: { records[$0].isOfWholeTitle }) else { continue }
      parts[position] = sameDay.max { Viewing.isOlder(records[$0], than: records[$1]) }.flatMap { placed.episodes[$0] }
    }
    return parts
  }

  private static func joining(_ group: [Int], of records: [Viewing], _ placed: PlacedEpisodes) -> ToldViewing {
    let oldestFirst: [Int] = group.sorted { Viewing.isOlder(records[$0], than: records[$1]) }
    let own: [Viewing] = oldestFirst.map { records[$0] }
    let upToDate: [Int] = oldestFirst.filter { !records[$0].isOutdatedCopy(among: own) }
    let main: Int = upToDate.min { records[$0].rankOfDay < records[$1].rankOfDay } ?? group[0]
    var shown: Viewing = records[main]
    // An import may be newer than the user's own rating, but what it tells of seldom is.
    let setHere: [Viewing] = own.filter { $0.isByHand || $0.edited.contains(.rating) }
    shown.rating = setHere.compactMap(\.rating).last ?? own.compactMap(\.rating).last
    shown.note = own.compactMap(\.note).joinedAsNotes
    shown.rewatch = own.compactMap(\.rewatch).max()
    let episode: Int = ([main] + oldestFirst).first { placed.episodes[$0] != nil } ?? main
    return ToldViewing(
      shown: shown, severalRecords: own, episode: placed.episodes[episode], place: placed.places[episode])
  }
}

extension Viewing {
  fileprivate func isOutdatedCopy(among records: [Viewing]) -> Bool {
    isAsCSVGaveIt && records.contains { $0.wasFormerly(on: day) }
  }

  /// The record with the lowest gives a viewing its day. A day that a person typed beats one that a clock gave.
  fileprivate var rankOfDay: Int {
    let base: Int =
      if day == nil { 6 } else if isDayEstimated { 4 } else if clockTime != nil { 2 } else { 0 }
    return if witness == Origin.blossomCSV { base + 1 } else { base }
  }
}

extension [String] {
  /// Each note once, as paragraphs. Nil if there are none.
  package var joinedAsNotes: String? {
    uniqued { $0 }.joined(separator: "\n\n").nonEmpty
  }
}
