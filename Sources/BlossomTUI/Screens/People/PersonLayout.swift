import Catalog
import Terminal

/// Where the parts of a person's page go. Their work has most of it.
struct PersonLayout {
  /// Empty in a low window.
  let portrait: Rect
  let name: Rect
  let biography: Rect
  let heading: Rect
  let work: Rect

  init(_ context: Context) {
    let body: Rect = context.body.inset(x: 2)
    let hasPortrait: Bool = body.height >= 36 && body.width >= 60 && context.theme.showsPictures
    let height: Int =
      switch body.height {
      case _ where hasPortrait: 7
      case 18...: 2
      default: 1
      }
    let width: Int = hasPortrait ? context.theme.columns(forRows: height, aspect: Picture.posterAspect) : 0
    portrait = Rect(x: body.x, y: body.y, width: width, height: height)
    let text: Rect = body.dropping(left: hasPortrait ? width + 3 : 0).dropping(bottom: body.height - height)
    let gap: Int = hasPortrait ? 1 : 0
    name = text.line(0)
    biography = text.dropping(top: 1 + gap, right: max(0, text.width - 110))
    heading = body.line(height + gap)
    work = context.body.dropping(top: height + 1 + 2 * gap)
  }
}
