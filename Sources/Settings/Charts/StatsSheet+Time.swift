import Catalog
import Library
import Platform

/// The chart of a year's months, or of all the years.
extension StatsSheet {
  private typealias Stretch = (name: String, tally: Tally)

  private static let leastStep: Int = 5

  static var monthNames: [String] { (1...12).compactMap { Day(year: 2000, month: $0, day: 1) }.map(Words.month) }

  var timeChart: [ChartLine] {
    guard !stats.days.isEmpty else { return [] }
    guard let year = stats.year else { return yearsChart }
    let months: [Stretch] = Array(zip(Self.monthNames, stats.months(of: year)))
    // Each month stands above its weeks in the calendar, so that the two charts have one axis.
    guard let columns = monthColumns(of: year) else { return table(months, heading: "By month") }
    return chart(months, at: columns, barWidth: 3 * weekWidth, heading: "By month")
  }

  private var yearsChart: [ChartLine] {
    let years: [Stretch] = stats.years.sorted { $0.key < $1.key }.map { (String($0.key), $0.value) }
    let step = min((width - Self.gutter) / max(1, years.count), 12)
    guard step >= Self.leastStep else { return table(years, heading: "By year") }
    let columns: [Int] = years.indices.map { Self.gutter + $0 * step }
    return chart(years, at: columns, barWidth: max(4, step * 2 / 3), heading: "By year")
  }

  /// Hours, unless so many viewings lack a runtime that those would mislead.
  private var measuresHours: Bool { stats.total.untimed * 2 < stats.total.viewings }

  private func measure(_ tally: Tally) -> Int { if measuresHours { tally.minutes } else { tally.viewings } }

  /// A bar, its name and its figures all start at one of `columns`.
  private func chart(_ stretches: [Stretch], at columns: [Int], barWidth: Int, heading: String) -> [ChartLine] {
    let most: Int = stretches.map { measure($0.tally) }.max() ?? 0
    let labels: [ChartLine] = [ChartLine(heading, .strong), ChartLine(measuresHours ? "in hours" : "viewings", .muted)]
    let captions: [ChartLine] = ["", "hours", "films", "episodes"].map { ChartLine($0, .muted) }
    let margin: [ChartLine] = labels + Array(repeating: ChartLine(), count: barHeight - labels.count) + captions

    func figure(_ count: Int) -> ChartLine {
      guard count > 0 else { return ChartLine(pen.nothing, .muted) }
      let isTooWide: Bool = barWidth < 4 && count >= 1000
      return ChartLine(isTooWide ? "\(count / 1000)k" : Words.briefFigure(count))
    }
    return zip(stretches, columns).reduce(margin) { lines, placed in
      let tally: Tally = placed.0.tally
      let bar: [ChartLine] = pen.columns(
        [measure(tally)], of: most, height: barHeight, width: barWidth, step: barWidth, ink: .accent)
      let figures: [ChartLine] = [Words.hours(tally.minutes), tally.films, tally.episodes].map(figure)
      return lines.beside(bar + [ChartLine(placed.0.name, .muted)] + figures, at: placed.1)
    }
  }

  /// A line each, where they can't stand side by side.
  private func table(_ stretches: [Stretch], heading: String) -> [ChartLine] {
    let names: [String] = ["hours", "films", "eps"]
    let left = max(5, width - 6 * names.count)
    let most = stretches.map { measure($0.tally) }.max() ?? 0
    let top = names.reduce(ChartLine(heading.truncated(to: left), .strong).padded(to: left)) {
      $0 + ChartLine($1, .muted).trailing(in: 6)
    }
    let rows: [ChartLine] = stretches.map { name, tally in
      let length = min(left - 5, ChartPen.scaled(measure(tally), of: most, to: left - 5))
      let start = ChartLine(name).padded(to: 5) + ChartLine(pen.bar.repeated(length), .accent)
      return [Words.hours(tally.minutes), tally.films, tally.episodes].reduce(start.padded(to: left)) { line, count in
        let figure = if count > 0 { ChartLine(Words.briefFigure(count)) } else { ChartLine(pen.nothing, .muted) }
        return line + figure.trailing(in: 6)
      }
    }
    return [top] + rows
  }
}
