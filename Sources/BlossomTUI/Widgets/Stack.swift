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
    guard action == .up || action == .down else { return false }
    let present: [Int] = heights.indices.filter { heights[$0] > 0 }
    focus = (action == .up ? present.last { $0 < focus } : present.first { $0 > focus }) ?? focus
    return true
  }

  mutating func settle(heights: [Int], in body: Rect) {
    focus = focus.clamped(0, heights.count - 1)
    if heights[safe: focus] == 0 { focus = heights.firstIndex { $0 > 0 } ?? focus }
    func fits(from start: Int, through end: Int) -> Bool {
      heights[start...end].reduce(-Self.gap(in: body)) { $0 + $1 + ($1 > 0 ? Self.gap(in: body) : 0) } <= body.height
    }
    top = min(top, focus)
    while top < focus && !fits(from: top, through: focus) { top += 1 }
  }

  /// Where each section goes. Those out of view lie above or below `body`.
  func places(heights: [Int], in body: Rect) -> [Rect] {
    let steps: [Int] = heights.map { $0 > 0 ? $0 + Self.gap(in: body) : 0 }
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

  private static func gap(in body: Rect) -> Int { body.height >= 12 ? 1 : 0 }
}
