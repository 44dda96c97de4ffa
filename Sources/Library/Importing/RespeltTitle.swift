import Catalog

/// A row that has left the user's own file, while a new title has come on its day. Its name was probably corrected.
struct RespeltTitle {
  let old: String
  let new: String

  /// `known` and `new` are the titles of this file's rows.
  static func all(
    after history: FileHistory, known: [RecordID], new: [RecordID], in store: Store
  ) throws -> [RespeltTitle] {
    let sources: [ViewingSource] = history.ownEarlierCopies.compactMap(\.source)
    guard !new.isEmpty, !sources.isEmpty else { return [] }
    let (known, new) = (Set<RecordID>(known), Set<RecordID>(new))
    var gone: [RecordID: Day] = [:]
    var come: [Day: RecordID] = [:]
    for source in (sources + [history.source].compactMap(\.self)).uniqued(by: \.self) {
      let sql = "SELECT title, day FROM viewings WHERE NOT deleted AND witness = ? AND source = ? ORDER BY title, day"
      try store.database.forEach(sql, [Origin.ownFile, source.text]) { row in
        guard let day = Day(stored: row.value(1)), case let title = row.recordID(0) else { return }
        if new.contains(title) {
          come[day] = title
        } else if !known.contains(title) {
          gone[title] = day
        }
      }
    }
    return try gone.sorted { ($0.value, $0.key) < ($1.value, $1.key) }.compactMap { title, day in
      guard let other = come[day], try store.entry(holding: title)?.lead.id != store.entry(holding: other)?.lead.id
      else { return nil }
      return RespeltTitle(old: try store.name(of: title), new: try store.name(of: other))
    }
  }
}
