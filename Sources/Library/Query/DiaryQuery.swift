import Catalog
import Platform

/// A stretch of the diary, newest first. Viewings with no day come last.
package struct DiaryQuery: LibraryQuery {
  package enum Scope: Hashable, Sendable {
    /// Every title that passes these, with one day's episodes of a show on one line. `watched:` picks the days too.
    case all(FilterTerms)
    /// One title, with a line for each viewing.
    case title(Item)
  }

  package let scope: Scope
  package let range: Range<Int>
  /// If this viewing is in the scope, the stretch is centred on it and the answer has its position.
  package let following: ViewingKey?

  package init(_ scope: Scope = .all(FilterTerms()), range: Range<Int> = 0..<Int.max, following: ViewingKey? = nil) {
    self.scope = scope
    self.range = range
    self.following = following
  }

  package var answerWithoutStore: DiaryWindow { DiaryWindow() }

  package var readsShelf: Bool {
    if case .all(let terms) = scope { terms.readsShelf } else { false }
  }

  package func read(from store: Store) throws -> DiaryWindow {
    switch scope {
    case .all(let terms): try readAll(passing: terms, from: store)
    case .title(let item): try read(item, from: store)
    }
  }

  private func read(_ item: Item, from store: Store) throws -> DiaryWindow {
    guard let entry = try store.entry(recognising: item), let listed = try store.listedEntry(ledBy: entry.lead.id)
    else { return DiaryWindow() }
    let viewings: [LoggedViewing] = try store.told(of: entry).logged.reversed()
    var window = DiaryWindow(count: viewings.count, position: viewings.firstIndex { $0.key == following })
    window.offset = offset(in: window)
    window.lines = viewings.dropFirst(window.offset).prefix(range.count).map {
      DiaryLine(saved: listed.saved, viewings: [$0])
    }
    return window
  }

  /// What follows `FROM` for the rows that pass, and the value of its `?3`.
  private static func rows(passing terms: FilterTerms, in store: Store) throws -> (
    source: String, found: FilterCondition
  ) {
    let found: FilterCondition = try store.condition(for: terms.keeping { $0.field != .watched }, on: "diary")
    var conditions: [String] = [found.sql]
    for term in terms.all {
      guard case .watched(let days) = term.test else { continue }
      var condition = "(\(DiaryRow.condition(days: days)))"
      if term.isNegated { condition = "NOT " + condition }
      conditions.append(condition)
    }
    return ("diary INDEXED BY diary_by_day WHERE \(conditions.joined(separator: " AND "))", found)
  }

  private static func selectSQL(from source: String) -> String {
    "SELECT \(DiaryRow.columns), lead FROM \(source) ORDER BY day DESC, created DESC LIMIT ?1 OFFSET ?2"
  }

  /// Reads up to `limit` lines in one pass, `size` at a time.
  static func forEachPart(
    of size: Int, passing terms: FilterTerms, limit: Int, in store: Store, visit: ([DiaryLine]) throws -> Void
  ) throws {
    let (source, found) = try rows(passing: terms, in: store)
    var part: [(row: DiaryRow, lead: RecordID)] = []
    try store.database.forEach(selectSQL(from: source), [limit, 0, found.value]) { row in
      part.append((DiaryRow(row), row.recordID(4)))
      guard part.count == size else { return }
      try visit(lines(for: part, in: store))
      part = []
    }
    try visit(lines(for: part, in: store))
  }

  private func readAll(passing terms: FilterTerms, from store: Store) throws -> DiaryWindow {
    let (source, found) = try Self.rows(passing: terms, in: store)
    let countSQL = "SELECT count(*) FROM \(source)"
    func count(_ comparison: String, _ row: DiaryRow) throws -> Int {
      let sql = "\(countSQL) AND (day, created) \(comparison) (?1, ?2)"
      return try store.database.integer(sql, row.day, row.created, found.value) ?? 0
    }
    var window = DiaryWindow(count: try store.database.integer(countSQL, nil, nil, found.value) ?? 0)
    if let row = try followedRow(in: store), try count("=", row) > 0 { window.position = try count(">", row) }
    window.offset = offset(in: window)
    let rows: [(row: DiaryRow, lead: RecordID)] = try store.database.all(
      Self.selectSQL(from: source), values: [range.count, window.offset, found.value]
    ) { (DiaryRow($0), $0.recordID(4)) }
    window.lines = try Self.lines(for: rows, in: store)
    return window
  }

  /// One title at a time, so that its episodes and viewings are read once and then let go.
  private static func lines(for rows: [(row: DiaryRow, lead: RecordID)], in store: Store) throws -> [DiaryLine] {
    var lines: [DiaryLine?] = Array(repeating: nil, count: rows.count)
    for (lead, places) in Dictionary(grouping: rows.indices, by: { rows[$0].lead }) {
      guard let listed = try store.listedEntry(ledBy: lead), let entry = try store.entry(holding: lead) else {
        throw StoreError.Reason.damaged
      }
      let byRow: [DiaryRow: [LoggedViewing]] = Dictionary(grouping: try store.told(of: entry).logged) {
        DiaryRow(showing: $0, ledBy: lead)
      }
      for place in places {
        let row: DiaryRow = rows[place].row
        let key = DiaryRow(title: row.title, day: row.day, viewing: row.viewing, created: 0)
        lines[place] = DiaryLine(saved: listed.saved, viewings: byRow[key] ?? [])
      }
    }
    return lines.compactMap(\.self)
  }

  private func followedRow(in store: Store) throws -> DiaryRow? {
    guard let following, let entry = try store.entry(holding: following.title),
      let viewing = try store.told(of: entry).logged.first(where: { $0.key == following })
    else { return nil }
    let row = DiaryRow(showing: viewing, ledBy: entry.lead.id)
    return try store.database.first(
      "SELECT \(DiaryRow.columns) FROM diary WHERE lead = ? AND day = ? AND title = ? AND viewing IS ?",
      entry.lead.id.number, row.day, row.title.number, row.viewing?.number, read: DiaryRow.init)
  }

  /// A range that starts past the end gives the last lines.
  private func offset(in window: DiaryWindow) -> Int {
    let wanted: Int = window.position.map { $0 - range.count / 2 } ?? range.lowerBound
    guard wanted < window.count else { return max(0, window.count - range.count) }
    return max(0, wanted)
  }
}

/// These viewings in this order, each on a line of its own.
package struct ViewingsQuery: LibraryQuery {
  private let keys: [ViewingKey]

  package init(_ keys: [ViewingKey]) { self.keys = keys }

  package var answerWithoutStore: [DiaryLine] { [] }

  package func read(from store: Store) throws -> [DiaryLine] {
    let wanted = Set<ViewingKey>(keys)
    var lines: [ViewingKey: DiaryLine] = [:]
    for key in keys where lines[key] == nil {
      guard let entry = try store.entry(holding: key.title), let listed = try store.listedEntry(ledBy: entry.lead.id)
      else { continue }
      for viewing in try store.told(of: entry).logged where wanted.contains(viewing.key) {
        lines[viewing.key] = DiaryLine(saved: listed.saved, viewings: [viewing])
      }
    }
    return keys.compactMap { lines[$0] }
  }
}

package struct DiaryWindow: Equatable, Sendable {
  package var offset: Int = 0
  package var lines: [DiaryLine] = []
  /// How many lines there are in all.
  package var count: Int = 0
  /// Where the viewing that the query follows now stands.
  package var position: Int?
}

package struct DiaryLine: Equatable, Sendable {
  package let saved: SavedItem
  /// One, or a run of one show's episodes on one day, oldest first.
  package let viewings: [LoggedViewing]

  package var day: Day? { viewings.first?.details.day }
}

extension DiaryRow {
  /// The row that a viewing is on, whenever that was logged.
  fileprivate init(showing viewing: LoggedViewing, ledBy lead: RecordID) {
    let day: String = viewing.details.day?.description ?? ""
    if viewing.episode == nil {
      self.init(title: viewing.key.title, day: day, viewing: viewing.key.id, created: 0)
    } else {
      self.init(title: lead, day: day, viewing: nil, created: 0)
    }
  }
}
