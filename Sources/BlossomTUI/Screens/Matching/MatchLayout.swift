import Catalog
import Terminal

/// Where the parts of the matching page go.
struct MatchLayout {
  /// Beneath each poster: its name, its year and kind, its director and its votes.
  static let captionLines: Int = 4

  let heading: Rect
  let reason: Rect
  let field: Rect
  let results: Rect
  let poster: Size
  let cardWidth: Int

  init(_ context: Context) {
    let body: Rect = context.body.inset(x: 2)
    let isRoomy: Bool = body.height >= 30
    let reasonLines: Int = body.height >= 10 ? 1 : 0
    heading = body.line(0)
    reason = Rect(x: body.x, y: body.y + 1, width: body.width, height: reasonLines)
    field = body.line(1 + reasonLines + (isRoomy ? 1 : 0))
    results = body.dropping(top: field.y - body.y + 1 + reasonLines)
    var rows: Int = min(isRoomy ? 18 : 10, results.height - Self.captionLines)
    if rows < CardLayout.smallestPoster || body.width < 40 { rows = 0 }
    poster = Size(context.theme.columns(forRows: rows, aspect: Picture.posterAspect), rows)
    cardWidth = max(poster.width, 16)
  }

  var hasPosters: Bool { poster.height > 0 }

  /// How many candidates show at once.
  var columns: Int { max(1, hasPosters ? (results.width + 3) / (cardWidth + 3) : results.height) }
}
