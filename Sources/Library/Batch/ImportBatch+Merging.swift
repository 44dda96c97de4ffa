import Catalog
import Platform

extension ImportBatch {
  /// Leaves one row for each title, with all its viewings, so that a title is written once however often it comes.
  mutating func mergeRows() {
    leaveOutLongNotes()
    var places: [ItemID: Int] = [:]
    var count: Int = 0
    var differing = CappedNotes()
    for index in rows.indices {
      let row: ImportRow = rows[index]
      guard let place = places[row.item.id] else {
        places[row.item.id] = count
        rows[count] = row
        count += 1
        continue
      }
      if let first = rows[place].rating, let other = row.rating, first != other {
        differing.add("\(row.item.name.quoted) is rated both \(first) and \(other) in the file. The first was taken.")
      }
      rows[place].take(row)
    }
    rows.removeLast(rows.count - count)
    report.notes += differing.lines { "\(counted($0, "more title")) had two ratings." }
    leaveOutLongNotes()
  }
}

extension ImportRow {
  /// Takes in a later row of the same title.
  fileprivate mutating func take(_ other: ImportRow) {
    item.aliases = (item.aliases + other.item.aliases).uniqued { $0 }
    otherIDs = otherIDs.adding(other.otherIDs)
    added = [added, other.added].compactMap(\.self).min()
    rating = rating ?? other.rating
    note = note.joining(other.note)
    watchAgain = watchAgain || other.watchAgain
    places += other.places
    show.status = show.status ?? other.show.status
    show.rewatchingSince = show.rewatchingSince ?? other.show.rewatchingSince
    show.seasonRatings.merge(other.show.seasonRatings) { first, _ in first }
    show.numbering = show.numbering ?? other.show.numbering
    for viewing in other.viewings where !viewing.saysOnlyWatched || viewings.isEmpty {
      let saysMore: Bool = viewing.repetition == 0 && viewing.episode == nil
      if viewings.count == 1 && viewings[0].saysOnlyWatched && saysMore { viewings = [] }
      viewings.append(viewing)
    }
  }
}
