import Platform
import Terminal

/// Sections one above another, such as a hero and rows. One has the focus, and it scrolls by whole sections.
struct Stack: Equatable {
  var focus: Int
  /// Whether the first section stays in its place while the others scroll beneath it.
  private let pinsFirst: Bool
  private var top: Int = 0

  init(focus: Int, pinsFirst: Bool = false) {
    self.focus = focus
    self.pinsFirst = pinsFirst
  }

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
    let room: Int = scrollingArea(heights: heights, in: body).height + Self.gap(in: body)
    top = max(min(top, focus), pinsFirst ? 1 : 0)
    while top < focus && steps[top...focus].reduce(0, +) > room { top += 1 }
  }

  /// Where each section goes. Those out of view lie above or below `body`. A pinned section's owner places it.
  func places(heights: [Int], in body: Rect) -> [Rect] {
    let steps: [Int] = Self.steps(heights, in: body)
    let area: Rect = scrollingArea(heights: heights, in: body)
    var scroll: Int = steps.prefix(max(top, pinsFirst ? 1 : 0)).reduce(0, +)
    // The last section stops at the foot of the screen, so that nothing is left blank below it. Beneath a pinned
    // section that would leave captions without their pictures.
    if area == body { scroll = min(scroll, max(0, steps.reduce(-Self.gap(in: body), +) - body.height)) }
    var y: Int = area.y - scroll
    return zip(heights, steps).map { height, step in
      defer { y += step }
      return Rect(x: body.x, y: y, width: body.width, height: height)
    }
  }

  func scrollingArea(heights: [Int], in body: Rect) -> Rect {
    guard pinsFirst else { return body }
    return body.dropping(top: Self.steps(heights, in: body).first ?? 0)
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
