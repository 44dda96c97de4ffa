import Catalog
import Library
import Settings
import Terminal

extension ChangesScreen {
  /// In a wider one, `undone` would stand far from its change.
  private static let widestList: Int = 120
  /// Under the list, for a summary that its line cuts short.
  private static let summaryLines: Int = 3
  /// A narrower pane shows no times.
  private static let widthForTimes: Int = 60

  func hints(_ context: Context) -> [Hint] {
    guard query.failure == nil else { return [Hint(.back), .retry] }
    guard let selected else { return [Hint(.back)] }
    return [Hint(.back), Hint([.down, .up], "move"), Hint(.open, "\(selected.nextStep) this change")]
  }

  func listArea(_ context: Context) -> Rect {
    let column = column(context)
    guard context.size.height >= 20 else { return column.dropping(top: 1) }
    return column.dropping(top: 2).dropping(bottom: Self.summaryLines + 1)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let area = listArea(context)
    let heading: [Canvas.Span] = [("Changes", theme.strong), (" · the last 30 days", theme.muted)]
    let place = Words.place(position.index, of: count)
    canvas.line(heading, endingWith: [(place, theme.muted)], in: column(context).line(0).inset(x: 1))
    if let failure = query.failure {
      return canvas.message(failure.description, Words.retry(key: canvas.retryKey), symbol: .problem, in: area)
    }
    guard let changes else { return canvas.message(Words.loading, in: area) }
    guard !changes.isEmpty else {
      return canvas.message("No changes yet", "Whatever you change can be undone here.", symbol: .nothing, in: area)
    }
    drawLines(of: changes, on: &canvas, context)
  }

  private func column(_ context: Context) -> Rect {
    let body = context.body.inset(x: 1)
    return Rect(x: body.x, y: body.y, width: min(body.width, Self.widestList), height: body.height)
  }

  private func drawLines(of changes: [PastChange], on canvas: inout Canvas, _ context: Context) {
    let area = listArea(context)
    let numberWidth = String(changes[0].number).count
    let ends: [PastChange] = [changes[0], changes[changes.count - 1]]
    let isAllToday = ends.allSatisfy { Day(localAt: $0.made) == context.today }
    let dayWidth: Int = if isAllToday { "Today".count } else { "28 Dec 2025".count }
    var dayAbove: Day?
    for (offset, change) in changes.dropFirst(position.first).prefix(max(0, area.height)).enumerated() {
      let index = position.first + offset
      let day = Day(localAt: change.made)
      var lead = ""
      if area.width >= Self.widthForTimes {
        let name: String = if day == dayAbove { "" } else { Self.name(of: day, today: context.today) }
        lead = name.padded(to: dayWidth) + "  " + Words.time(change.made) + "  "
      }
      lead += String(change.number).trailing(in: numberWidth) + "  "
      draw(change, after: lead, isSelected: index == position.index, on: &canvas, in: area.line(offset))
      canvas.offer(.spot(.card(section: 0, index: index)), at: area.line(offset))
      dayAbove = day
      let lineWidth = lead.columns + change.summary.columns + change.ending.columns
      if index == position.index && lineWidth > area.width - 2 {
        let below = column(context).inset(x: 1).dropping(top: area.maxY + 1 - context.body.y)
        canvas.paragraph(change.summary, in: below, canvas.theme.muted)
      }
    }
  }

  private func draw(_ change: PastChange, after lead: String, isSelected: Bool, on canvas: inout Canvas, in line: Rect)
  {
    let theme = canvas.theme
    var quiet = theme.muted
    var loud: Style = if change.isUndone { theme.muted } else { .plain }
    var mark = theme.warning
    if isSelected {
      (quiet, loud, mark) = (theme.selected, theme.selected, theme.selected)
      canvas.fill(line, " ", theme.selected)
    }
    canvas.line([(lead, quiet), (change.summary, loud)], endingWith: [(change.ending, mark)], in: line.inset(x: 1))
  }

  private static func name(of day: Day, today: Day) -> String {
    if day == today { return "Today" }
    if day == today.adding(days: -1) { return "Yesterday" }
    return Words.date(day, withWeekday: day.year == today.year, today: today)
  }

}

extension PastChange {
  fileprivate var ending: String {
    if isUndone { " undone" } else { "" }
  }
}
