import Platform

/// The selected place in a row or a grid, and how far that is scrolled.
struct ListPosition: Equatable {
  var index: Int = 0
  /// The first card in view in a row, or the first line in view in a grid.
  private(set) var first: Int = 0
  /// The way that it last moved, which is the way that pictures are fetched ahead.
  private(set) var isGoingBack: Bool = false

  /// Moves in a grid of this many columns and lines. False if the action is no move, or leads off the grid.
  @discardableResult
  mutating func move(_ action: Action, count: Int, columns: Int, lines: Int) -> Bool {
    let target: Int
    switch action {
    case .left: target = index - 1
    case .right: target = index + 1
    case .up where index >= columns: target = index - columns
    case .down where index / columns < (count - 1) / columns: target = index + columns
    case .pageUp: target = index - columns * lines
    case .pageDown: target = index + columns * lines
    case .first: target = 0
    case .last: target = count - 1
    default: return false
    }
    let before: Int = index
    index = target.clamped(0, count - 1)
    if index != before { isGoingBack = index < before }
    return index != before
  }

  /// Keeps the selection valid and scrolls as little as shows it. A row is a grid of one column, on its side.
  mutating func settle(count: Int, columns: Int, lines: Int) {
    index = index.clamped(0, count - 1)
    let line: Int = index / columns
    first = first.clamped(line - lines + 1, line).clamped(0, (count + columns - 1) / columns - lines)
  }

  /// The same for lines of unequal height. `end` gives the place after the last that shows from a first one.
  mutating func settle(count: Int, atMost lines: Int, end: (Int) -> Int) {
    index = index.clamped(0, count - 1)
    first = first.clamped(max(0, index - lines + 1), index)
    while first < index && end(first) <= index { first += 1 }
    while first > 0 && end(first - 1) >= count { first -= 1 }
  }

  /// The places to read of a list too long to hold whole: two screens on each side of the selection. Every item that
  /// is read is decoded, so more would slow each key of a filter.
  func window(visible: Int) -> Range<Int> {
    let size: Int = 4 * visible + 2
    let start: Int = max(0, index - size / 2)
    return start..<start + size
  }

  /// Whether the places that are `held`, of `count` in all, reach a screen to each side of the selection.
  func isCovered(by held: Range<Int>, of count: Int, visible: Int) -> Bool {
    guard count > 0 else { return true }
    return held.lowerBound <= max(0, index - visible) && min(count - 1, index + visible) < held.upperBound
  }

  /// Selects a place. True if it was selected already.
  mutating func select(_ place: Int) -> Bool {
    defer { index = place }
    return index == place
  }
}
