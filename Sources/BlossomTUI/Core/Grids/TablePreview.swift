import Settings
import Terminal

/// The pane beside a table: the selected title's picture, facts and overview.
struct TablePreview {
  let area: Rect

  /// Returns the size of the picture, which is empty if there is none.
  func draw(_ card: Card, on canvas: inout Canvas) -> Size {
    let theme = canvas.theme
    let item = card.item
    let aspect: Double = item.kind.cardAspect
    var rows = min(area.height / 2, 18, theme.rows(forColumns: area.width, aspect: aspect))
    if rows < CardLayout.smallestPoster || !theme.showsPictures { rows = 0 }
    let picture = Size(theme.columns(forRows: rows, aspect: aspect), rows)
    if rows > 0 { canvas.artwork(of: item, in: Rect(x: area.x, y: area.y, width: picture.width, height: rows)) }

    var rest = area.dropping(top: rows > 0 ? rows + 1 : 0)
    for line in item.name.wrapped(to: area.width, maxLines: 2) {
      canvas.text(line, in: rest.line(0), theme.strong)
      rest = rest.dropping(top: 1)
    }
    let runtime: [String] = card.minutes.map { [Words.runtime(minutes: $0)] } ?? []
    let facts: [[Canvas.Span]] = [
      canvas.summary(of: item, between: runtime), item.byline.map { [($0, .plain)] } ?? [],
      card.services.map { [($0, theme.accent)] } ?? [],
    ]
    for line in facts where !line.isEmpty {
      canvas.spans(line, in: rest.line(0))
      rest = rest.dropping(top: 1)
    }
    if let note = card.quotedNote { rest = rest.dropping(top: canvas.paragraph(note, in: rest, theme.note)) }
    canvas.paragraph(item.overview, in: rest.dropping(top: 1), theme.muted)
    return picture
  }
}
