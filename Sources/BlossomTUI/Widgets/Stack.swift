import Platform
import Terminal

/// Sections one above another, such as a hero and rows. One has the focus, and it scrolls by whole sections.
struct Stack: Equatable {
  var focus: Int
  private var top: Int = 0

  init(focus: Int) { self.focus = focus }

  /// Moves to the next section up or down that has any height.
  @discardableResult
  mutating func move(_ action: Action, heights: [Int]) -> Bool {
    let present: [Int] = heights.indices.filter { heights[$0] > 0 }
    switch action {
    case .up: focus = present.last { $0 < focus } ?? focus
    case .down: focus = present.first { $0 > focus } ?? focus
    default: return false
    }
    return true
  }

  mutating func settle(heights: [Int], in body: Rect) {
    focus = focus.clamped(0, heights.count - 1)
    if heights[safe: focus] == 0 {
      focus = heights[focus...].firstIndex { $0 > 0 } ?? heights.lastIndex { $0 > 0 } ?? focus
    }
    let steps: [Int] = Self.steps(heights, in: body)
    top = min(top, focus)
    while top < focus && steps[top...focus].reduce(0, +) - Self.gap(in: body) > body.height { top += 1 }
  }

  /// Where each section goes. Those out of view lie above or below `body`.
  func places(heights: [Int], in body: Rect) -> [Rect] {
    let steps: [Int] = Self.steps(heights, in: body)
    // The last section stops at the foot of the screen, so that nothing is left blank below it.
    let overflow: Int = max(0, steps.reduce(-Self.gap(in: body), +) - body.height)
    var y: Int = body.y - min(steps.prefix(top).reduce(0, +), overflow)
    return zip(heights, steps).map { height, step in
      defer { y += step }
      return Rect(x: body.x, y: y, width: body.width, height: height)
    }
  }

  /// Whether a section shows, or is next to the focus and so may be about to.
  func isNear(_ section: Int, at place: Rect, in body: Rect) -> Bool {
    !place.isEmpty && (abs(section - focus) == 1 || !place.intersection(body).isEmpty)
  }

  /// Each section's height with the gap below it. An empty section has no gap.
  private static func steps(_ heights: [Int], in body: Rect) -> [Int] {
    heights.map { $0 > 0 ? $0 + gap(in: body) : 0 }
  }

  private static func gap(in body: Rect) -> Int { body.height >= 12 ? 1 : 0 }
}
