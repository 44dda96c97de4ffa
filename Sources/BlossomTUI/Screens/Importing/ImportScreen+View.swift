import Catalog
import Formats
import Library
import Platform
import Settings
import Terminal

extension ImportScreen {
  private static let widest: Int = 100
  private static let mostExportsOffered: Int = 4
  private static let nameWidth: Int = 13

  func hints(_ context: Context) -> [Hint] {
    guard !isChoosing else {
      let choosing: [Hint] = if offers.isEmpty { [] } else { [Hint(key: "↓↑", "choose")] }
      return choosing + [Hint(key: "Tab", "complete"), Hint(key: "Enter", "import"), Hint(key: "Esc", "back")]
    }
    guard !report.isEmpty else { return [Hint(.back, "browse meanwhile")] }
    let scrolling: [Hint] = if report.count > reportArea(context).height { [Hint([.down, .up], "scroll")] } else { [] }
    return [Hint(.open, "see what came"), Hint(.undo), Hint(.back)] + scrolling
  }

  func reportArea(_ context: Context) -> Rect { column(context).dropping(top: 2) }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let column: Rect = column(context)
    switch context.importing {
    case .running(let name, let progress): drawProgress(of: name, progress, on: &canvas, in: column)
    case .done(let name, _):
      let area: Rect = reportArea(context)
      let more: String = if scroll + area.height < report.count { "  more ↓" } else { "" }
      let heading: [Canvas.Span] = [("✓ ", canvas.theme.accent), ("Imported \(name)", canvas.theme.strong)]
      canvas.line(heading, endingWith: [(more, canvas.theme.muted)], in: column.line(0))
      for (offset, line) in report.dropFirst(scroll).prefix(area.height).enumerated() {
        canvas.spans([line], in: area.line(offset))
      }
    case .failed, nil: drawChoice(on: &canvas, in: column)
    }
  }

  /// The counts come first here, since the page does not scroll by itself.
  static func lines(of report: ImportReport, width: Int, _ theme: Theme) -> [Canvas.Span] {
    let account = ImportAccount(report: report, isDryRun: false)
    var blocks: [(lines: [String], style: Style)] = [(account.totals.reversed(), .plain)]
    if account.needsChecking { blocks.append((["Downloads has what needs a look under Unmatched."], theme.accent)) }
    blocks.append((account.warnings, theme.muted))
    blocks += account.sections.map { ($0, theme.muted) }
    let wrapped: [[Canvas.Span]] = blocks.filter { !$0.lines.isEmpty }.map { block in
      block.lines.flatMap { $0.wrapped(to: width) }.map { ($0, block.style) }
    }
    return Array(wrapped.joined(separator: [("", .plain)]))
  }

  private func column(_ context: Context) -> Rect {
    context.body.inset(x: max(2, (context.body.width - Self.widest) / 2))
  }

  private func drawProgress(of name: String, _ progress: ImportProgress?, on canvas: inout Canvas, in column: Rect) {
    let theme: Theme = canvas.theme
    let box: Rect = column.centring(Size(min(column.width, 56), min(column.height, 6)))
    canvas.text(name, in: box.line(0), theme.strong, .centre)
    canvas.spans(theme.bar(progress?.step.done ?? 0, of: progress?.step.total ?? 1, width: box.width), in: box.line(2))
    canvas.text(Words.standing(ofImport: name, progress), in: box.line(3), theme.muted, .centre)
  }

  private func drawChoice(on canvas: inout Canvas, in column: Rect) {
    let theme: Theme = canvas.theme
    canvas.text("Import your history", in: column.line(0), theme.strong)
    canvas.text("›", in: column.line(1), theme.accent.adding(.bold))
    let prompt = "The path of an export, or of your own table or list"
    field.draw(on: &canvas, in: column.line(1).dropping(left: 2), prompt: prompt, isFocused: true)
    var rest: Rect = column.dropping(top: 2)
    rest = rest.dropping(top: max(1, canvas.paragraph(problem ?? "", in: rest, theme.warning)))
    if !offers.isEmpty {
      let lines: Int = min(offers.count, field.text.isEmpty ? min(rest.height, Self.mostExportsOffered) : rest.height)
      drawOffers(on: &canvas, in: rest.dropping(bottom: rest.height - lines))
      rest = rest.dropping(top: lines + 1)
    }
    guard rest.height >= 4 else { return }
    canvas.text("Where to get your file", in: rest.line(0), theme.strong)
    for (offset, source) in zip(1..., ExportSource.all) {
      let name: String = source.name.padded(to: Self.nameWidth)
      canvas.spans([(name, .plain), (source.directions, theme.muted)], in: rest.line(offset))
    }
  }

  private func drawOffers(on canvas: inout Canvas, in area: Rect) {
    let first: Int = max(0, (selection ?? 0) - area.height + 1)
    let hidden: Int = if field.text.isEmpty { 0 } else { found?.folder.count ?? 0 }
    for (index, offer) in offers.enumerated().dropFirst(first).prefix(area.height) {
      let facts: [String?] = [offer.source?.name, Words.date(Day(localAt: offer.modified), today: canvas.today)]
      let line: Rect = area.line(index - first)
      canvas.menuLine(
        String(offer.text.dropFirst(hidden)).singleLine,
        ending: "  " + facts.compactMap(\.self).joined(separator: " · "),
        isSelected: index == selection, in: line)
      canvas.offer(.spot(.card(section: 0, index: index)), at: line)
    }
  }
}
