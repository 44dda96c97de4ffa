import Catalog
import Platform

/// Adds up the diary.
package struct StatsQuery: LibraryQuery {
  /// Nil for all time.
  package let year: Int?
  package let terms: FilterTerms

  package init(year: Int?, terms: FilterTerms = .init()) {
    self.year = year
    self.terms = terms
  }

  package var readsShelf: Bool { terms.readsShelf }
  package var answerWithoutStore: Stats { Stats(year: year) }

  package func read(from store: Store) throws -> Stats {
    var stats = Stats(year: year)
    let byLead: [Int: Tally] = try addViewings(to: &stats, from: store)
    try stats.addTitles(watched: byLead, from: store)
    return stats
  }

  /// Returns what was watched of each entry. One pass gives both sums, where SQL would sort the diary for each.
  private func addViewings(to stats: inout Stats, from store: Store) throws -> [Int: Tally] {
    let found: FilterCondition = try store.condition(for: terms, on: "diary")
    let sql = """
      SELECT lead, day, \(DiaryTally.columns) FROM diary NOT INDEXED
      WHERE films + episodes + whole_shows > 0 AND \(found.sql)
      """
    // For all time there are no digits, so every day starts with them.
    let newYear: Day? = year.flatMap { Day(year: $0, month: 1, day: 1) }
    let yearDigits = Bytes((newYear?.description ?? "").utf8.prefix(4))
    var byLead: [Int: Tally] = [:]
    var byDay: [String: Tally] = [:]
    try store.database.forEach(sql, [nil, nil, found.value]) { row in
      let line = DiaryTally(row, startingAt: 2)
      let day: String = row.text(1)
      let isInPeriod = day.utf8.starts(with: yearDigits)
      let isSure = !day.isEmpty && !line.isEstimated
      if isSure { byDay[day, default: Tally()] += line.tally }
      if day.isEmpty {
        stats.undated += line.tally.viewings
      } else if line.isEstimated && isInPeriod {
        stats.estimated += line.tally.viewings
      }
      guard year == nil || isSure && isInPeriod else { return }
      stats.total += line.tally
      stats.wholeShows += line.wholeShows
      byLead[row.integer(0), default: Tally()] += line.tally
    }
    for (text, tally) in byDay {
      if let day = Day(text) { stats.add(tally, on: day) }
    }
    return byLead
  }
}

/// The year to open the statistics on: the latest with a viewing whose day is sure, up to this one.
package struct LatestYearQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: Int? { nil }

  package func read(from store: Store) throws -> Int? {
    let sql = """
      SELECT day FROM diary WHERE day > '' AND day <= ? AND films + episodes > 0 AND NOT is_estimated
      ORDER BY day DESC LIMIT 1
      """
    return try store.database.first(sql, "\(store.today.year)-12-31") { Day($0.text(0))?.year }
  }
}

extension Stats {
  fileprivate mutating func add(_ tally: Tally, on day: Day) {
    years[day.year, default: Tally()] += tally
    guard tally.viewings > 0, year == nil || year == day.year else { return }
    days[day] = tally
    var twelve: [Tally] = months(of: day.year)
    twelve[day.month - 1] += tally
    months[day.year] = twelve
  }
}
