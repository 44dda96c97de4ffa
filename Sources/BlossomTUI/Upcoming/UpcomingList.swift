import Catalog
import Library
import Platform
import Terminal

/// Draws Upcoming's entries: a poster, the name, the day and the overview, or one line each in a small pane.
struct UpcomingList {
  private static let tallPoster: Int = 9
  private static let shortPoster: Int = 5

  /// The blank lines that part things, where there is room for them.
  private let gap: Int
  private let area: Rect
  private let poster: Size
  private let today: Day

  init(_ context: Context) {
    let rows: Int =
      switch context.size.height {
      case 40...: Self.tallPoster
      case 16... where context.size.width >= 50: Self.shortPoster
      default: 0
      }
    gap = rows == Self.tallPoster ? 1 : 0
    area = context.body.dropping(top: 1 + gap)
    poster = Size(context.theme.columns(forRows: rows, aspect: Picture.posterAspect), rows)
    today = context.today
  }

  var step: Int { poster.height + 1 }

  /// The entries that show whole.
  var lines: Int { max(1, (area.height + min(1, poster.height)) / step) }

  func draw(_ entries: [Coming], _ position: ListPosition, on canvas: inout Canvas) {
    for index in (position.first - 3..<position.first + lines + 6).clamped(to: entries.indices) {
      let place = Rect(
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

  private func draw(_ coming: Coming, isSelected: Bool, on canvas: inout Canvas, in place: Rect) {
    let theme: Theme = canvas.theme
    let item: Item = coming.item
    let day: Day = coming.day
    let toGo: Canvas.Span = ("  " + Words.daysToGo(today.days(until: day)), theme.accent)
    let nameStyle: Style = isSelected ? theme.accent.adding(.bold) : theme.strong
    var marks: Marks? = canvas.marks(of: item)
    if coming.isEpisode { marks?.isWatched = coming.isWatched }
    let name: [Canvas.Span] = canvas.markSign(of: Card(coming)) + [(item.name, nameStyle)] + canvas.badges(marks)
    if isSelected { canvas.selectionBar(x: place.x - 1, y: place.y, height: place.height) }
    guard poster.height > 0 else { return canvas.line(name, endingWith: [toGo], in: place) }

    canvas.artwork(of: item, in: Rect(x: place.x, y: place.y, width: poster.width, height: poster.height))
    var column: Rect = place.dropping(left: poster.width + 2, top: gap)
    column.width = min(column.width, 170)
    let date: Canvas.Span = ("  " + Words.date(day, withWeekday: true, today: today), .plain)
    canvas.line(name, endingWith: [date], in: column.line(0))
    let genres: String? = item.genres.prefix(3).joined(separator: ", ").nonEmpty
    let facts: String = [coming.label, genres].compactMap { $0 }.joined(separator: " · ")
    canvas.line([(facts, theme.muted)], endingWith: [toGo], in: column.line(1))
    canvas.paragraph(
      item.overview, in: column.dropping(top: 2 + gap, right: max(0, column.width - 110)))
  }
}
