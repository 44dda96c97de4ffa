import Catalog
import Library
import Platform

/// Joins reviews to the diary entries that they belong to, so that no viewing comes twice.
struct LetterboxdReviews {
  private struct Entry: Hashable {
    let film: ItemID
    let day: Day?
  }

  /// The indices of the diary's rows.
  private var byLink: [String: Int] = [:]
  private var byDay: [Entry: ArraySlice<Int>] = [:]
  private var latest: [ItemID: (index: Int, day: Day?)] = [:]
  private var reviewed: Set<Int> = []

  mutating func remember(_ row: ImportRow, at index: Int, link: String) {
    guard row.isWatched else { return }
    if !link.isEmpty { byLink[link] = index }
    byDay[Entry(film: row.item.id, day: row.watchedOn), default: []].append(index)
    rememberIfLatest(row, at: index)
  }

  /// Returns the index of the row that now has the review.
  mutating func add(_ review: ImportRow, link: String, to rows: inout [ImportRow]) -> Int {
    guard let index = entry(of: review, link: link, among: rows) else {
      rememberIfLatest(review, at: rows.count)
      rows.append(review)
      return rows.count - 1
    }
    reviewed.insert(index)
    rows[index].rating = rows[index].rating ?? review.rating
    rows[index].viewings[0].note = rows[index].viewings[0].note.joining(review.viewings.first?.note)
    return index
  }

  private mutating func entry(of review: ImportRow, link: String, among rows: [ImportRow]) -> Int? {
    if let index = byLink[link], rows[index].item.id == review.item.id { return index }
    // A review with no day is in no diary, and is no further viewing of a film that is.
    guard let day = review.watchedOn else { return latest[review.item.id]?.index }
    while let index = byDay[Entry(film: review.item.id, day: day)]?.popFirst() {
      if !reviewed.contains(index) { return index }
    }
    return nil
  }

  private mutating func rememberIfLatest(_ row: ImportRow, at index: Int) {
    if let known = latest[row.item.id]?.day, row.watchedOn ?? known <= known { return }
    latest[row.item.id] = (index, row.watchedOn)
  }
}
