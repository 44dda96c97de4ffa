import Catalog
import Library
import Platform

/// Gathers what a tracker's files say of each title. Their counts of plays, ratings and notes wait for the last file,
/// since they are about viewings that any of the files may list.
final class RowCollector {
  /// What a file says of a film, a whole show or an episode, apart from single viewings.
  private struct Remarks {
    /// It was watched at least so often, last at `lastTime`.
    var plays: Int = 0
    var lastTime: ExportTime?
    var isLastDayEstimated: Bool = false
    /// As the file first named it.
    var episode: ExportEpisode?
    var rating: Int?
    var note: String?
    /// The time of the rating.
    var remarkedAt: ExportTime?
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

  /// `id` is the service's own for this viewing, if it gives one.
  func addViewing(to index: Int, of episode: ExportEpisode? = nil, at time: ExportTime?, id: String = "") {
    var viewing = ImportedViewing(at: time, of: episode)
    viewing.setOwnID(id)
    batch.rows[index].viewings.append(viewing)
  }

  /// For a file that says how often, and not each time when. Single viewings from elsewhere count towards it.
  func addPlays(
    _ plays: Int, to index: Int, of episode: ExportEpisode? = nil, lastAt time: ExportTime?, isEstimated: Bool = false
  ) {
    change(episode, at: index) { remarks in
      remarks.plays = max(remarks.plays, plays.clamped(1, Self.playLimit))
      guard let time, time.order >= (remarks.lastTime ?? time).order else { return }
      remarks.lastTime = time
      remarks.isLastDayEstimated = isEstimated
    }
  }

  /// Puts it on To Watch, unless it has been begun.
  func want(_ index: Int) { batch.rows[index].isWanted = true }

  /// A rated film or episode was watched. A rated show may be only begun.
  func rate(_ index: Int, episode: ExportEpisode? = nil, _ rating: Int?, at time: ExportTime?) {
    guard let rating else { return }
    if episode == nil { batch.rows[index].rating = rating }
    guard episode != nil || batch.rows[index].item.kind == .movie else { return }
    change(episode, at: index) { remarks in
      remarks.rating = rating
      remarks.remarkedAt = time ?? remarks.remarkedAt
    }
  }

  /// It goes on the watchlist entry if there will be one, and otherwise on the latest viewing.
  func addNote(_ note: String?, to index: Int, episode: ExportEpisode? = nil) {
    guard let note else { return }
    guard episode != nil else {
      batch.rows[index].note = batch.rows[index].note.joining(note)
      return
    }
    change(episode, at: index) { $0.note = $0.note.joining(note) }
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

  /// For a file with a row for each time that a player was started.
  func joinResumedPlays() {
    for index in batch.rows.indices { batch.rows[index].viewings = batch.rows[index].viewings.joiningResumedPlays() }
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

  private func change(_ episode: ExportEpisode?, at index: Int, _ body: (inout Remarks) -> Void) {
    let key: EpisodeReference? = episode?.reference.byNumbers
    var own: Remarks = remarks[index]?[key] ?? Remarks()
    if own.episode?.reference.id == nil { own.episode = episode }
    body(&own)
    remarks[index, default: [:]][key] = own
  }

  private func applyRemarks(at index: Int) {
    guard let parts = remarks.removeValue(forKey: index) else { return }
    var viewings: [ImportedViewing] = batch.rows[index].viewings
    let byNumbers: [EpisodeReference?: [Int]] = Dictionary(grouping: viewings.indices) { viewings[$0].occasion.episode }
    let byID: [String?: [Int]] = Dictionary(grouping: viewings.indices) { viewings[$0].episode?.id }
    for (episode, remarks) in parts.sorted(by: { Self.order(of: $0.key) < Self.order(of: $1.key) }) {
      // One table may have other numbers for an episode than the next.
      var own: [Int] = remarks.episode?.reference.id.flatMap { byID[$0] } ?? byNumbers[episode] ?? []
      for viewing in Self.viewings(missingFrom: own.map { viewings[$0].day }, by: remarks) {
        own.append(viewings.count)
        viewings.append(viewing)
      }
      guard episode != nil, let latest = viewings.latest(among: own) else { continue }
      viewings[latest].rating = remarks.rating ?? viewings[latest].rating
      viewings[latest].note = viewings[latest].note.joining(remarks.note)
    }
    batch.rows[index].viewings = viewings
  }

  private static func viewings(missingFrom days: [Day?], by remarks: Remarks) -> [ImportedViewing] {
    func viewing(at time: ExportTime?, isEstimated: Bool) -> ImportedViewing {
      var viewing = ImportedViewing(at: time, of: remarks.episode)
      viewing.isDayEstimated = isEstimated
      return viewing
    }
    var missing: [ImportedViewing] = []
    let lastDay: Day? = remarks.lastTime?.day
    if days.count < remarks.plays && (days.isEmpty || lastDay != nil && !days.contains(lastDay)) {
      missing.append(viewing(at: remarks.lastTime, isEstimated: remarks.isLastDayEstimated))
    } else if days.isEmpty {
      missing.append(viewing(at: remarks.remarkedAt, isEstimated: true))
    }
    let uncounted: Int = max(0, remarks.plays - days.count - missing.count)
    return missing + Array(repeating: viewing(at: nil, isEstimated: true), count: uncounted)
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
