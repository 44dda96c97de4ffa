import Catalog
import Library
import Platform

/// Gathers what a tracker's files say of each title. Their counts of plays, ratings and notes wait for the last file,
/// since they are about viewings that any of the files may list.
final class RowCollector {
  /// What a file says of a film, a whole show or an episode, apart from single viewings.
  private struct Remarks {
    /// It was watched at least so often, last on `lastDay`.
    var plays: Int = 0
    var lastDay: Day?
    var isLastDayEstimated: Bool = false
    var rating: Int?
    var note: String?
    /// The day of the rating or the note.
    var remarkedOn: Day?
  }

  /// So that one odd count cannot fill the diary.
  private static let playLimit: Int = 1000

  var batch: ImportBatch = .init()
  /// By row, and then by episode.
  private var remarks: [Int: [EpisodeReference?: Remarks]] = [:]

  /// The index of the title's row, which is made if it is new.
  func index(of title: ExportTitle, added: Date? = nil) throws -> Int {
    var row: ImportRow = try title.row()
    row.added = added
    let ids: [TitleID] = row.provenIDs
    let firm: [TitleID] = ids.withoutLocal
    let holders: [Int?] = firm.map(batch.index(ofRowWith:))
    if holders.contains(where: { $0 != holders[0] }) {
      // Two ids from one source prove two titles, so an id that they share would join them wrongly.
      let shared: [TitleID] = firm.filter { isHeld($0, byOtherThan: firm) }
      if !shared.isEmpty { return try index(of: title.without(shared), added: added) }
    }
    // Namesakes have one local id until they are told apart.
    let telling: [TitleID] = if firm.isEmpty { ids } else { firm }
    let index: Int = batch.add(row, knownBy: telling)
    guard batch.rows.count <= ImportBatch.rowLimit else { throw FileError.tooManyRows }
    return index
  }

  func addViewing(to index: Int, of episode: EpisodeReference? = nil, on day: Day?) {
    batch.rows[index].viewings.append(ImportedViewing(day: day, episode: episode))
  }

  /// For a file that says how often, and not each time when. Single viewings from elsewhere count towards it.
  func addPlays(
    _ plays: Int, to index: Int, of episode: EpisodeReference? = nil, lastOn day: Day?, isEstimated: Bool = false
  ) {
    change(episode, at: index) { remarks in
      remarks.plays = max(remarks.plays, plays.clamped(1, Self.playLimit))
      guard let day, day >= remarks.lastDay ?? day else { return }
      remarks.lastDay = day
      remarks.isLastDayEstimated = isEstimated
    }
  }

  /// A rated film or episode was watched. A rated show may be only begun.
  func rate(_ index: Int, episode: EpisodeReference? = nil, _ rating: Int?, on day: Day?) {
    guard let rating else { return }
    if episode == nil { batch.rows[index].rating = rating }
    guard episode != nil || batch.rows[index].item.kind == .movie else { return }
    change(episode, at: index) { remarks in
      remarks.rating = rating
      remarks.remarkedOn = day ?? remarks.remarkedOn
    }
  }

  /// It goes on the watchlist entry if there will be one, and otherwise on the latest viewing.
  func addNote(_ note: String?, to index: Int, episode: EpisodeReference? = nil, on day: Day? = nil) {
    guard let note else { return }
    guard episode != nil else {
      batch.rows[index].note = batch.rows[index].note.joining(note)
      return
    }
    change(episode, at: index) { remarks in
      remarks.note = remarks.note.joining(note)
      remarks.remarkedOn = remarks.remarkedOn ?? day
    }
  }

  func put(_ index: Int, on list: String?, place: Int? = nil, note: String? = nil) {
    guard let list else { return }
    if let known = batch.rows[index].places.firstIndex(where: { $0.name == list }) {
      batch.rows[index].places[known].note = batch.rows[index].places[known].note.joining(note)
    } else {
      batch.rows[index].places.append(ImportedPlace(name: list, place: place, note: note))
    }
  }

  /// Whether anything of it was watched.
  func isStarted(_ index: Int) -> Bool {
    batch.rows[index].isWatched || remarks[index]?.values.contains { $0.plays > 0 } == true
  }

  /// Hands the rows over.
  func finish(into draft: ImportDraft) throws(FileError) {
    var viewingCount = 0
    for index in batch.rows.indices {
      applyRemarks(at: index)
      batch.rows[index].settleWatchlist()
      batch.rows[index].viewings.numberRepeats()
      viewingCount += batch.rows[index].viewings.count
      guard viewingCount <= 2 * ImportBatch.rowLimit else { throw .tooManyRows }
    }
    draft.rows += batch.rows
  }

  private func isHeld(_ id: TitleID, byOtherThan ids: [TitleID]) -> Bool {
    guard let holder = batch.index(ofRowWith: id) else { return false }
    return Identity.areDifferent(batch.rows[holder].provenIDs, ids)
  }

  private func change(_ episode: EpisodeReference?, at index: Int, _ body: (inout Remarks) -> Void) {
    body(&remarks[index, default: [:]][episode, default: Remarks()])
  }

  private func applyRemarks(at index: Int) {
    guard let parts = remarks.removeValue(forKey: index) else { return }
    var viewings: [ImportedViewing] = batch.rows[index].viewings
    let positions: [EpisodeReference?: [Int]] = Dictionary(grouping: viewings.indices) { viewings[$0].episode }
    for (episode, remarks) in parts.sorted(by: { Self.order(of: $0.key) < Self.order(of: $1.key) }) {
      var own: [Int] = positions[episode] ?? []
      for viewing in Self.viewings(missingFrom: own.map { viewings[$0].day }, of: episode, by: remarks) {
        own.append(viewings.count)
        viewings.append(viewing)
      }
      guard episode != nil, let latest = viewings.latest(among: own) else { continue }
      viewings[latest].rating = remarks.rating ?? viewings[latest].rating
      viewings[latest].note = viewings[latest].note.joining(remarks.note)
    }
    batch.rows[index].viewings = viewings
  }

  private static func viewings(missingFrom days: [Day?], of episode: EpisodeReference?, by remarks: Remarks)
    -> [ImportedViewing]
  {
    var missing: [ImportedViewing] = []
    if days.count < remarks.plays && (days.isEmpty || remarks.lastDay != nil && !days.contains(remarks.lastDay)) {
      missing.append(
        ImportedViewing(day: remarks.lastDay, isDayEstimated: remarks.isLastDayEstimated, episode: episode))
    } else if days.isEmpty {
      missing.append(ImportedViewing(day: remarks.remarkedOn, isDayEstimated: true, episode: episode))
    }
    let uncounted: Int = max(0, remarks.plays - days.count - missing.count)
    return missing + Array(repeating: .onlyCounted(of: episode), count: uncounted)
  }

  private static func order(of episode: EpisodeReference?) -> (Int, Int, String) {
    (episode?.season ?? -1, episode?.number ?? -1, episode?.id ?? "")
  }
}

extension ImportRow {
  /// Only a title that is still to be watched has an entry on the watchlist to hold a note.
  fileprivate mutating func settleWatchlist() {
    if viewings.allSatisfy({ $0.episode != nil }) && isWatched { watchAgain = false }
    guard note != nil, !watchAgain, let latest = viewings.latest(among: Array(viewings.indices)) else { return }
    viewings[latest].note = viewings[latest].note.joining(note)
    note = nil
  }
}
