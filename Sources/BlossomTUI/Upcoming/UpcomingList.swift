import Catalog
import Library
import Platform
import Terminal

/// Draws Upcoming's entries: a poster, the name, the day and the overview, or one line each in a small pane.
struct UpcomingList {
  private let area: Rect
  private let poster: Size
  private let today: Day

  init(_ context: Context) {
    let rows: Int = context.size.height >= 40 ? 9 : context.size.height >= 16 && context.size.width >= 50 ? 5 : 0
    area = context.body.dropping(top: rows > 5 ? 2 : 1)
    poster = Size(context.theme.columns(forRows: rows, aspect: Picture.posterAspect), rows)
    today = context.today
  }

  var step: Int { poster.height + 1 }

  /// The entries that show whole.
  var lines: Int { max(1, (area.height + min(1, poster.height)) / step) }

  func draw(_ entries: [Card], _ position: ListPosition, on canvas: inout Canvas) {
    for index in (position.first - 3..<position.first + lines + 6).clamped(to: entries.indices) {
      let place: Rect = Rect(
        x: area.x + 2, y: area.y + (index - position.first) * step, width: area.width - 4, height: max(1, poster.height)
      )
      guard index >= position.first, place.y < area.maxY else {
        canvas.expect(entries[index].item, pictureCells: poster)
        continue
      }
      draw(entries[index], isSelected: index == position.index, on: &canvas, in: place)
      canvas.offer(.spot(.card(section: 0, index: index)), at: place)
    }
  }

  private func draw(_ card: Card, isSelected: Bool, on canvas: inout Canvas, in place: Rect) {
    let theme: Theme = canvas.theme
    let item: Item = card.item
    let day: Day = card.occasion?.day ?? today
    let toGo: Canvas.Span = ("  " + Words.daysToGo(today.days(until: day)), theme.accent)
    let name: [Canvas.Span] =
      [(item.name, isSelected ? theme.accent.adding(.bold) : theme.strong)] + canvas.badges(canvas.marks(of: item))
    if isSelected { canvas.selectionBar(x: place.x - 1, y: place.y, height: place.height) }
    guard poster.height > 0 else { return canvas.line(name, endingWith: [toGo], in: place) }

    canvas.artwork(of: item, in: Rect(x: place.x, y: place.y, width: poster.width, height: poster.height))
    var column: Rect = place.dropping(left: poster.width + 2, top: poster.height > 5 ? 1 : 0)
    column.width = min(column.width, 170)
    let date: Canvas.Span = ("  " + Words.date(day, withWeekday: true, today: today), .plain)
    canvas.line(name, endingWith: [date], in: column.line(0))
    let facts: String = [card.occasion?.label, item.genres.prefix(3).joined(separator: ", ").nonEmpty].compactMap { $0 }
      .joined(
        separator: " · ")
    canvas.line([(facts, theme.muted)], endingWith: [toGo], in: column.line(1))
    canvas.paragraph(
      item.overview, in: column.dropping(top: poster.height > 5 ? 3 : 2, right: max(0, column.width - 110)))
  }
}
