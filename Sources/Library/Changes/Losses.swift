import Platform

/// Counts what goes with the titles that a change deletes, so that its receipt can name it all.
struct Losses {
  private var viewings: Int = 0
  private var ratings: Int = 0
  private var notes: Int = 0
  private var listPlaces: Int = 0
  private var statuses: Int = 0

  /// `shown` are its viewings as the diary has them.
  mutating func add(_ entry: Entry, shown: [Viewing]) {
    viewings += shown.count
    ratings += entry.seasonRatings.count
    if entry.rating != nil { ratings += 1 }
    // A title takes its rating from a viewing, and the user knows the two as one.
    ratings += shown.count { $0.rating != nil && !($0.isOfWholeTitle && $0.rating == entry.rating) }
    notes += shown.count { $0.note != nil }
    notes += entry.listEntries.count { $0.shownNote != nil }
    listPlaces += Set(entry.namedListEntries.map(\.list)).count
    if entry.status != nil || entry.rewatchingSince != nil { statuses += 1 }
  }

  /// Such as `, with 2 viewings, 1 rating and 1 list place`. Empty if only the titles go.
  var words: String {
    var parts: [String] = []
    if viewings > 0 { parts.append(counted(viewings, "viewing")) }
    if ratings > 0 { parts.append(counted(ratings, "rating")) }
    if notes > 0 { parts.append(counted(notes, "note")) }
    if listPlaces > 0 { parts.append(counted(listPlaces, "list place")) }
    if statuses > 0 { parts.append("the status of \(counted(statuses, "show"))") }
    guard let last = parts.popLast() else { return "" }
    guard !parts.isEmpty else { return ", with \(last)" }
    return ", with \(parts.joined(separator: ", ")) and \(last)"
  }
}
