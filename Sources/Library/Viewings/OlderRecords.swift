import Catalog
import Platform

/// Finds the records that a release without origins made of a file's viewings, in whichever time zone it ran.
///
/// Their ids followed from the local day, so they can be worked out again even after the user has moved one.
struct OlderRecords {
  struct Match {
    let record: Viewing
    /// The day that it was imported with.
    let day: Day?

    /// Whether it was put on its day in GMT, although it was still the day before where the user is.
    func isFromServer(for viewing: ImportedViewing) -> Bool {
      guard let day, let own = viewing.day, !viewing.isVague else { return false }
      return day == viewing.instant?.dayInGMT && own < day
    }
  }

  /// More viewings than this of one thing on one day are only counted plays, which need no match.
  fileprivate static let mostRepeats: Int = 24

  private let byID: [RecordID: [Viewing]]
  private let titles: [RecordID]

  init(among records: [Viewing]) {
    let older: [Viewing] = records.filter { record in
      guard let origin = record.origin else { return true }
      return origin.id != nil && record.id != ImportedViewing(record).id(under: record.header.title)
    }
    byID = Dictionary(grouping: older, by: \.id)
    titles = older.map(\.header.title).uniqued(by: \.self)
  }

  /// By the position of the viewing. No record is given twice, nor any that is `claimed`. `source` is their file.
  func matches(for viewings: [ImportedViewing], from source: ViewingSource?, claimed: Set<ViewingKey>) -> [Int: Match] {
    guard !byID.isEmpty else { return [:] }
    var matches: [Int: Match] = [:]
    var claimed = claimed
    let parts: [EpisodeReference?: [Int]] = Dictionary(grouping: viewings.indices) { viewings[$0].occasion.episode }
    for own in parts.values.sorted(by: { $0[0] < $1[0] }) {
      let inOrder: [Int] = own.sorted { viewings[$0].instant?.seconds ?? 0 < viewings[$1].instant?.seconds ?? 0 }
      let options: [[Match]] = inOrder.map { self.options(for: viewings[$0]) }
      let onOwnDays: [[Match]] = zip(inOrder, options).map { position, found in
        found.filter { $0.day == viewings[position].day } + found
      }
      // Another file's record on the next day may be a rewatch.
      let fromThisFile: [[Match]] = onOwnDays.map { found in
        found.filter { source != nil && $0.record.source == source }
      }
      // In another zone every day may be one out, and a record on the viewing's own day then belongs to the next.
      let tries: [[Match?]] = [fromThisFile, onOwnDays, options].map { Self.takingFirstFree($0, claimed: claimed) }
      let best: [Match?] = tries.min { $0.count { $0 == nil } < $1.count { $0 == nil } } ?? []
      for case (let position, let match?) in zip(inOrder, best) {
        matches[position] = match
        claimed.insert(match.record.key)
      }
    }
    return matches
  }

  /// The earliest first.
  func options(for viewing: ImportedViewing) -> [Match] {
    let days: [Day?] = viewing.instant?.possibleDays ?? [viewing.day]
    var episodes: [EpisodeReference?] = [viewing.occasion.episode]
    if let former = viewing.formerEpisode?.byNumbers, former != episodes[0] { episodes.insert(former, at: 0) }
    var found: [Match] = []
    for episode in episodes {
      for title in titles {
        for day in days {
          let occasion = Occasion(day: day, episode: episode, rewatch: nil)
          let ids: [RecordID] = (0..<min(byID.count + 1, Self.mostRepeats)).map {
            occasion.id(under: title, repetition: $0)
          }
          let records: [Viewing] = ids.flatMap { byID[$0] ?? [] }.filter { $0.witness != viewing.witness }
          found += records.map { Match(record: $0, day: day) }
        }
      }
    }
    return found.filter { !viewing.isVague || $0.record.isVague || $0.record.day != $0.day }
  }

  private static func takingFirstFree(_ options: [[Match]], claimed: Set<ViewingKey>) -> [Match?] {
    var taken: Set<ViewingKey> = []
    return options.map { own in
      own.first { !claimed.contains($0.record.key) && taken.insert($0.record.key).inserted }
    }
  }
}

extension Viewing {
  /// Whether it has the id that store 2 gave to what it imported for this day. What was logged by hand has a random one.
  var hasIDOfOlderImport: Bool {
    let occasion = Occasion(day: day, episode: reference, rewatch: rewatch)
    return (0..<OlderRecords.mostRepeats).contains { occasion.id(under: header.title, repetition: $0) == id }
  }
}
