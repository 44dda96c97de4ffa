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
    guard let year = stats.year else {
      return chart(stats.years.sorted { $0.key < $1.key }.map { (String($0.key), $0.value) }, heading: "By year")
    }
    return chart(Array(zip(Self.monthNames, stats.months(of: year))), heading: "By month")
  }

  /// Hours, unless so many viewings lack a runtime that those would mislead.
  private var measuresHours: Bool { stats.total.untimed * 2 < stats.total.viewings }

  private func measure(_ tally: Tally) -> Int { if measuresHours { tally.minutes } else { tally.viewings } }

  private func chart(_ stretches: [Stretch], heading: String) -> [ChartLine] {
    let step = min((width - Self.gutter) / max(1, stretches.count), 12)
    guard step >= Self.leastStep else { return table(stretches, heading: heading) }
    let barWidth = max(3, step * 2 / 3)
    let values: [Int] = stretches.map { measure($0.tally) }
    let bars: [ChartLine] = pen.columns(
      values, of: values.max() ?? 0, height: barHeight, width: barWidth, step: step, ink: .accent)

    func row(_ label: String, _ ink: ChartLine.Ink, _ cell: (Stretch) -> String?) -> ChartLine {
      stretches.reduce(ChartLine(label, .muted).padded(to: Self.gutter)) { line, stretch in
        let text = cell(stretch).map { ChartLine($0, ink) } ?? ChartLine(pen.nothing, .muted)
        // Figures keep to the right, and the widest of them lies under the middle of its bar.
        return line + text.trailing(in: 4).centred(in: barWidth).trailing(in: step)
      }
    }
    func figures(_ label: String, _ count: (Tally) -> Int) -> ChartLine {
      row(label, .plain) { count($0.tally) > 0 ? Words.briefFigure(count($0.tally)) : nil }
    }
    let labels: [ChartLine] = [ChartLine(heading, .strong), ChartLine(measuresHours ? "in hours" : "viewings", .muted)]
    return labels.beside(bars, at: Self.gutter) + [
      row("", .muted) { $0.name }, figures("hours") { Words.hours($0.minutes) }, figures("films") { $0.films },
      figures("episodes") { $0.episodes },
    ]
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
