import Catalog
import Library
import Platform

/// The heat map: a year's days, or the months of all the years.
extension StatsSheet {
  private static let dayLimits: [Int] = [1, 2, 4]
  private static let dayLegend: [String] = ["1", "2", "3-4", "5+"]
  private static let mostWeeks: Int = 54

  var heatMap: [ChartLine] {
    guard !stats.days.isEmpty else { return [] }
    guard let year = stats.year else { return monthGrid }
    return calendar(of: year)
  }

  /// The column at which each month starts in the calendar. Nil where that takes several bands.
  func monthColumns(of year: Int) -> [Int]? {
    guard width >= Self.gutter + Self.mostWeeks else { return nil }
    let weeks: [[Day?]] = Self.weeks(of: year)
    return weeks.indices.filter { weeks[$0].contains { $0?.day == 1 } }.map { Self.gutter + $0 * weekWidth }
  }

  var weekWidth: Int { if width - Self.gutter >= 2 * Self.mostWeeks { 2 } else { 1 } }

  private static func weeks(of year: Int) -> [[Day?]] {
    guard let first = Day(year: year, month: 1, day: 1), let last = Day(year: year, month: 12, day: 31) else {
      return []
    }
    // Weeks start on Monday, so that a weekend's two days lie together.
    let before: [Day?] = Array(repeating: nil, count: (first.weekday + 6) % 7)
    let days: [Day?] = before + (0...first.days(until: last)).map { first.adding(days: $0) }
    return stride(from: 0, to: days.count, by: 7).map { Array(days[$0...].prefix(7)) }
  }

  private func calendar(of year: Int) -> [ChartLine] {
    let weeks: [[Day?]] = Self.weeks(of: year)
    guard !weeks.isEmpty else { return [] }
    let gutter = if width >= Self.gutter + Self.mostWeeks { Self.gutter } else { 5 }
    let cell = weekWidth
    let bands = (weeks.count * cell - 1) / (width - gutter) + 1
    let length = (weeks.count - 1) / bands + 1
    let lines: [ChartLine] = stride(from: 0, to: weeks.count, by: length).flatMap { start in
      band(Array(weeks[start...].prefix(length)), heading: start == 0 ? "Days" : "", gutter: gutter, cell: cell)
    }
    let keys: [ChartLine] = Self.dayLegend.enumerated().map { pen.swatch($0) + ChartLine(" " + $1, .muted) }
    let column = gutter + length * cell + 3
    guard width - column >= 8 else { return lines + [keys.reduce(ChartLine.gap(gutter - 2)) { $0 + .gap(2) + $1 }] }
    let legend: [ChartLine] = [ChartLine(), ChartLine("viewings", .muted)] + keys
    let withLegend: [ChartLine] = lines.beside(legend, at: column)
    guard width - column >= 36 else { return withLegend }
    return withLegend.beside(records, at: column + 12)
  }

  private func band(_ weeks: [[Day?]], heading: String, gutter: Int, cell: Int) -> [ChartLine] {
    var names = ChartLine(heading, .strong).padded(to: gutter)
    for (index, week) in weeks.enumerated() {
      guard let start = week.compactMap(\.self).first(where: { $0.day == 1 }), gutter + index * cell + 3 <= width
      else { continue }
      names = names.padded(to: gutter + index * cell) + ChartLine(Words.month(start), .muted)
    }
    let rows: [ChartLine] = ["Mon", "", "Wed", "", "Fri", "", "Sun"].enumerated().map { weekday, name in
      weeks.reduce(ChartLine(name, .muted).padded(to: gutter)) { line, week in
        guard let day = week[safe: weekday]?.flatMap(\.self), day <= today || stats.days[day] != nil else {
          return line + .gap(cell)
        }
        return line + pen.heat(stats.days[day]?.viewings ?? 0, limits: Self.dayLimits, width: cell)
      }
    }
    return [names] + rows
  }

  private var records: [ChartLine] {
    let days: [(key: Day, value: Tally)] = stats.days.sorted { $0.key < $1.key }
    guard let busiest = days.max(by: { $0.value.viewings < $1.value.viewings }) else { return [] }
    var run = 1
    var longest = 1
    for (earlier, later) in zip(days, days.dropFirst()) {
      run = if earlier.key.adding(days: 1) == later.key { run + 1 } else { 1 }
      longest = max(longest, run)
    }
    let date = Words.date(busiest.key, today: busiest.key)
    return [
      ChartLine(), ChartLine("Busiest day", .muted),
      ChartLine(date + pen.separator + Words.figure(busiest.value.viewings, "viewing")), ChartLine(),
      ChartLine("Longest streak", .muted), ChartLine(Words.figure(longest, "day")),
    ]
  }

  private var monthGrid: [ChartLine] {
    let gutter = if width >= Self.gutter + 48 { Self.gutter } else { 5 }
    let step = ((width - gutter) / 12).clamped(1, 12)
    let cell = max(1, step - 1)
    let counts: [Int] = stats.months.values.joined().map(\.viewings).filter { $0 > 0 }.sorted()
    // By quarters, so that one month of bingeing does not leave all the others alike.
    let limits: [Int] = (1...3).compactMap { counts[safe: (counts.count - 1) * $0 / 4] }
    let heading = ChartLine(gutter == Self.gutter ? "By month" : "", .strong).padded(to: gutter)
    let names = Self.monthNames.reduce(heading) { line, name in
      line + ChartLine(String(name.prefix(cell >= 3 ? 3 : 1)), .muted).centred(in: cell).padded(to: step)
    }
    let rows: [ChartLine] = stats.months.keys.sorted().map { year in
      stats.months(of: year).reduce(ChartLine(String(year), .muted).padded(to: gutter)) { line, month in
        let mark = pen.heat(month.viewings, limits: limits, width: month.viewings > 0 ? cell : 1)
        return line + mark.centred(in: cell).padded(to: step)
      }
    }
    let scale = pen.shades.indices.reduce(ChartLine("fewer ", .muted)) { $0 + pen.swatch($1) }
    return [names] + rows + [.gap(gutter) + scale + ChartLine(" more", .muted)]
  }
}
