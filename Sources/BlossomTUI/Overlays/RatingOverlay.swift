import Catalog
import Library
import Platform
import Terminal

/// The user's own rating, out of 10.
struct RatingOverlay: Overlay {
  let item: Item
  /// 0 is no rating.
  var rating: Int

  var hints: [Hint] {
    [Hint([.left, .right], "change"), Hint(key: "1-9 0", "set"), Hint(.open, "save"), Hint(.delete, "clear")]
  }

  mutating func type(_ key: Key) -> Bool {
    guard case .character(let character) = key, character.isASCII, let digit = character.wholeNumberValue else {
      return false
    }
    rating = digit == 0 ? 10 : digit
    return true
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    switch action {
    case .left, .down: rating = max(0, rating - 1)
    case .right, .up: rating = min(10, rating + 1)
    case .open, .delete:
      let chosen: Int? = action == .open && rating > 0 ? rating : nil
      if chosen != context.marks[item.id]?.rating { context.effects.append(.change(.rate(item, chosen))) }
      return .close
    default: break
    }
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let inner: Rect = canvas.box(context.panel(Size(40, 5)), title: "Rate \(item.name)", canvas.theme.accent)
    let stars: [Canvas.Span] = (1...10).map { $0 <= rating ? ("★ ", canvas.theme.star) : ("· ", canvas.theme.muted) }
    canvas.spans(
      stars + [(rating == 0 ? "  none" : "  \(rating)/10", canvas.theme.strong)], in: inner.centring(Size(27, 1)))
  }
}
