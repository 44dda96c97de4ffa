import Catalog
import Library
import Platform
import Terminal

/// Where the parts of a detail page go, measured from the top left of its first section.
struct DetailLayout {
  let picture: Rect
  /// The name, the facts and the buttons, which stay put.
  let head: Rect
  let name: [String]
  /// What scrolls.
  let text: Rect
  /// The trailer's thumbnail, where there is room for it beside the text. Otherwise it has a row.
  let trailer: Rect
  let lines: [[Canvas.Span]]
  /// Of each section.
  let heights: [Int]

  init(_ screen: DetailScreen, _ context: Context) {
    let (body, theme, item): (Rect, Theme, Item) = (context.body, context.theme, screen.item)
    let expectsRows: Bool = !screen.related.isEmpty || screen.isLoading && item.kind.isTitle
    let height: Int =
      switch item.kind {
      case .person, .season:
        body.height < 16 ? body.height : min(12, max(6, body.height - Row(.movie, context).height - 1))
      default:
        expectsRows && body.height >= 16
          ? (body.height * 2 / 5).clamped(body.height >= 19 ? 12 : body.height - 2, 24) : body.height
      }

    let aspect: Double = item.kind == .photo ? Picture.posterAspect : item.kind.cardAspect
    let tallest: Int = item.kind == .photo ? height : min(height, 24)
    var rows: Int = min(
      tallest, theme.rows(forColumns: body.width * (aspect > 1 || item.kind == .photo ? 45 : 35) / 100, aspect: aspect))
    if rows < CardLayout.smallestPoster || body.width < 56 && item.kind != .photo { rows = 0 }
    picture = Rect(x: 2, y: 0, width: theme.columns(forRows: rows, aspect: aspect), height: rows)

    var column: Rect = Rect(x: 0, y: 0, width: body.width - 2, height: height).dropping(
      left: rows > 0 ? picture.maxX + 3 : 2)
    let thumbnail: Size = Size(theme.columns(forRows: 9, aspect: Picture.screenAspect), 9)
    let trailerFits: Bool = screen.detail?.trailer != nil && column.width - thumbnail.width >= 64 && height >= 12
    column.width = min(column.width - (trailerFits ? thumbnail.width + 4 : 0), 100)
    trailer = Rect(x: column.maxX + 4, y: 0, width: trailerFits ? thumbnail.width : 0, height: thumbnail.height + 3)

    let hasButtons: Bool = !Button.all(for: item, isSaved: false).isEmpty
    let gap: Int = height >= 16 ? 1 : 0
    // Beside the last line there must be room for the marks.
    name = item.name.wrapped(
      to: max(1, column.width - (context.library.marks[item.id] == nil ? 0 : 7)), maxLines: (height / 5).clamped(1, 3))
    head = column.dropping(bottom: column.height - name.count - 1 - (hasButtons ? 1 + gap : 0))
    lines = DetailText(screen, width: column.width - 2, isSpacious: height >= 16, context).lines
    // The text may run below the picture, for as long as that leaves room for a row.
    let textTop: Int = head.height + (height >= 12 ? 1 : 0)
    column.height = max(height, min(textTop + lines.count, body.height - Row(.movie, context).height - 1))
    text = column.dropping(top: textTop)
    heights =
      [column.height]
      + screen.related.map { trailerFits && $0.items[0].kind == .video ? 0 : Row($0.items[0].kind, context).height }
  }

  var lastScroll: Int { max(0, lines.count - max(1, text.height)) }
}
