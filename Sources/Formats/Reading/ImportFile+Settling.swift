import Catalog
import Library
import Platform

/// What can be told only from all of a file's rows together.
extension ImportFile {
  /// Rows with no id go by their name and year. Those that the file itself tells apart get ids of their own.
  mutating func separateTwins() {
    let exported: [String: [Int]] = Dictionary(grouping: rows.indices.filter { rows[$0].isExported }) {
      "\(rows[$0].item.name.folded)\n\(rows[$0].item.year ?? 0)"
    }
    for index in exported.values.filter({ $0.count > 1 }).joined() { rows[index].hasTwin = true }
    // Letterboxd's short link and its long one differ even for one film.
    separate { $0.otherIDs.first { !$0.isLetterboxdPage }?.text }
    separate { $0.otherIDs.first(where: \.isLetterboxdPage)?.text }
    separate { $0.item.byline?.folded }
    // Two ratings on two days are a rewatch. Two with no day can only be two films.
    separate { row in
      guard row.otherIDs.isEmpty, !row.isDiaryEntry, row.watchedOn == nil else { return nil }
      return row.rating.map { "rated \($0)" }
    }
  }

  /// A diary rates a film at each viewing. The film gets the latest rating, or the one that a row says is current.
  mutating func settleRatings() {
    var best: [ItemID: Int] = [:]
    for index in rows.indices where rows[index].rating != nil {
      if let rival = best[rows[index].item.id], !rows[index].isRatingCurrent {
        guard !rows[rival].isRatingCurrent, let day = rows[index].watchedOn, day >= rows[rival].watchedOn ?? day
        else { continue }
      }
      best[rows[index].item.id] = index
    }
    let settled: [ItemID: Int] = best.compactMapValues { rows[$0].rating }
    for index in rows.indices where rows[index].isDiaryEntry || rows[index].watchedOn != nil {
      let own: Int? = rows[index].rating
      rows[index].rating = settled[rows[index].item.id]
      guard own != rows[index].rating || rows[index].isDiaryEntry, rows[index].viewings.count == 1 else { continue }
      guard !rows[index].hasEpisodes else { continue }
      rows[index].viewings[0].rating = rows[index].viewings[0].rating ?? own
    }
  }

  /// Services take a film off the watchlist when it is watched, so one that is both was put back on purpose.
  mutating func markRewatchesToCome() {
    let wanted = Set(rows.lazy.filter { $0.isOnWatchlist && !$0.isWatched }.map(\.item.id))
    guard !wanted.isEmpty else { return }
    for index in rows.indices where rows[index].isWatched && wanted.contains(rows[index].item.id) {
      rows[index].watchAgain = true
    }
  }

  /// A diary can have a film twice on one day.
  mutating func numberRepeatedViewings() {
    var counts: [String: Int] = [:]
    for index in rows.indices where rows[index].isDiaryEntry && rows[index].isWatched {
      let key: String = "\(rows[index].item.id) \(rows[index].watchedOn?.description ?? "")"
      rows[index].viewings[0].repetition = counts[key, default: 0]
      counts[key, default: 0] += 1
    }
  }

  /// Gives rows of one name and year different ids if `mark` tells them apart. The rows with the first mark keep the
  /// plain id, and so does an unmarked row that nothing ties to another mark.
  private mutating func separate(by mark: (ImportRow) -> String?) {
    var firstMarks: [UInt64: UInt64] = [:]
    var twinned: Set<ItemID> = []
    for row in rows where row.item.id.source == .local {
      guard let own = mark(row)?.stableHash else { continue }
      let name: UInt64 = row.item.id.key.stableHash
      if firstMarks[name, default: own] == own { firstMarks[name] = own } else { twinned.insert(row.item.id) }
    }
    guard !twinned.isEmpty else { return }
    let groups: [ItemID: [Int]] = Dictionary(grouping: rows.indices.filter { twinned.contains(rows[$0].item.id) }) {
      rows[$0].item.id
    }
    for group in groups.values.sorted(by: { $0[0] < $1[0] }) { separate(group, by: mark) }
  }

  private mutating func separate(_ group: [Int], by mark: (ImportRow) -> String?) {
    let marks: [String] = group.compactMap { mark(rows[$0]) }.uniqued { $0 }
    // A diary's row has no link to the film, but shares with it the day of logging, or else the rating.
    var marksByDate: [Date?: Set<String>] = [:]
    var marksByRating: [Int: Set<String>] = [:]
    for index in group {
      guard let own = mark(rows[index]) else { continue }
      marksByDate[rows[index].added, default: []].insert(own)
      if let rating = rows[index].rating { marksByRating[rating, default: []].insert(own) }
    }
    for index in group {
      let clues: [Set<String>?] = [marksByDate[rows[index].added], rows[index].rating.flatMap { marksByRating[$0] }]
      let own: String? = mark(rows[index]) ?? clues.compactMap(\.self).first { $0.count == 1 }?.first
      if let own, own != marks.first { rows[index].item.id = rows[index].item.id.twin(toldApartBy: own) }
      rows[index].item.isAmbiguous = true
    }
    let item: Item = rows[group[0]].item
    let year: String = item.year.map { " (\($0))" } ?? ""
    noteTwins("\(item.name.quoted)\(year) is \(marks.count) films in the file, kept apart.")
  }
}
