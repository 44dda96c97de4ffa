import Catalog
import Library
import Platform

/// All the charts of some statistics, laid out for a width.
package struct StatsSheet {
  /// The width of the labels to the left of the months and the calendar.
  static let gutter: Int = 9
  private static let panelWidth: Int = 35
  private static let panelGap: Int = 4

  let stats: Stats
  let width: Int
  /// Of the tallest bar among the months.
  let barHeight: Int
  let today: Day
  let pen: ChartPen
  /// Off where their posters show instead.
  package var listsFavourites: Bool = true

  /// Past some width, bars would only grow harder to compare.
  package init(_ stats: Stats, width: Int, isTall: Bool, today: Day, isUnicode: Bool, hasTints: Bool = false) {
    self.stats = stats
    self.width = width.clamped(16, 168)
    self.today = today
    barHeight = if isTall { 6 } else { 4 }
    var pen: ChartPen = if isUnicode { .unicode } else { .ascii }
    pen.tints = isUnicode && hasTints
    self.pen = pen
  }

  package var period: String { stats.year.map(String.init) ?? "All time" }

  /// The totals, after `lead` and on as many lines as they take.
  package func headline(after lead: String) -> [ChartLine] {
    var lines: [ChartLine] = []
    var line = ChartLine(lead, .strong)
    var separator = "   "
    for total in totals {
      if line.width + separator.columns + total.width > width {
        lines.append(line)
        line = total
      } else {
        line += ChartLine(separator, .muted) + total
      }
      separator = pen.separator
    }
    return lines + [line]
  }

  /// Each block of charts has an empty line before it.
  package var charts: [ChartLine] {
    guard !stats.isEmpty else { return [ChartLine(), ChartLine("Nothing was watched.", .muted)] + notes }
    let blocks: [[ChartLine]] = [timeChart, heatMap + notes] + panelRows
    return blocks.filter { !$0.isEmpty }.flatMap { [ChartLine()] + $0 }
  }

  private var totals: [ChartLine] {
    func total(_ count: Int, _ noun: String, isLeast: Bool = false) -> ChartLine {
      let figure = ChartLine(Words.figure(count) + (isLeast ? "+" : ""), .strong)
      return figure + ChartLine(" \(noun)\(count == 1 && !isLeast ? "" : "s")")
    }
    let sum = stats.total
    var totals: [ChartLine] = [total(sum.films, "film"), total(sum.episodes, "episode")]
    if sum.minutes > 0 { totals.append(total(Words.hours(sum.minutes), "hour", isLeast: sum.untimed > 0)) }
    if !stats.days.isEmpty { totals.append(ChartLine("on ") + total(stats.days.count, "day")) }
    return totals
  }

  /// What the charts leave out.
  private var notes: [ChartLine] {
    let apart: [(count: Int, noun: String, reason: String)] = [
      (stats.undated, "viewing", "with no day"),
      (stats.estimated, "viewing", "dated only by when logged"),
      (stats.total.untimed, "viewing", "with no runtime"),
      (stats.wholeShows, "show", "marked as a whole"),
    ]
    let parts: [String] = apart.filter { $0.count > 0 }.map { "\(Words.figure($0.count, $0.noun)) \($0.reason)" }
    guard !parts.isEmpty else { return [] }
    return "Counted apart: \(parts.joined(separator: ", ")).".wrapped(to: width).map { ChartLine($0, .muted) }
  }

  private var panelRows: [[ChartLine]] {
    let across = ((width + Self.panelGap) / (Self.panelWidth + Self.panelGap)).clamped(1, 3)
    let step = (width + Self.panelGap) / across
    let all: [[ChartLine]] = panels(width: step - Self.panelGap)
    return stride(from: 0, to: all.count, by: across).map { start in
      all[start...].prefix(across).enumerated().reduce([]) { $0.beside($1.element, at: $1.offset * step) }
    }
  }
}
