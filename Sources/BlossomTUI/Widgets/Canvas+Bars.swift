import Library
import Platform
import Settings
import Terminal

/// One-line parts: a bar of choices, and a show's progress.
extension Canvas {
  /// Draws choices side by side, leaving out as many at the start as it takes to show the chosen one. Returns the
  /// column after the last.
  @discardableResult
  mutating func choices(_ names: [String], chosen: Int, style: Style, in line: Rect) -> Int {
    guard names.indices.contains(chosen) else { return line.x }
    let labels: [String] = names.map { " \($0.truncated(to: max(4, min(30, line.width - 6)))) " }
    let last: Int = min(chosen + 1, labels.count - 1)
    var first: Int = 0
    var needed: Int = labels[...last].reduce(2) { $0 + $1.columns + 1 }
    while first < chosen && needed > line.width {
      needed -= labels[first].columns + 1
      first += 1
    }
    var x: Int = line.x
    if first > 0 { x = text("‹", in: line, theme.muted) }
    for index in first..<labels.count {
      let rest: Rect = line.dropping(left: x - line.x)
      let reserved: Int = index == labels.count - 1 ? 0 : 2
      guard index <= chosen || labels[index].columns + reserved <= rest.width else {
        return text("›", in: rest, theme.muted)
      }
      let end: Int = text(labels[index], in: rest, index == chosen ? style : theme.muted)
      offer(.spot(.choice(index)), at: Rect(x: x, y: line.y, width: end - x, height: line.height))
      x = end + 1
    }
    return x
  }
}

extension Theme {
  /// A bar of this width, and then such as `12 of 19 · watching`.
  func progress(_ show: ShowSummary, barWidth: Int) -> [Canvas.Span] {
    guard show.total > 0 else { return [(Words.state(show), muted)] }
    let width: Int = max(0, barWidth)
    // Rounded so that the bar is empty only at the start, and full only at the end.
    var done: Int = width * show.watched / show.total
    if show.watched > 0 { done = max(done, min(1, width)) }
    return [
      (String(repeating: "━", count: done), accent),
      (String(repeating: "╌", count: width - done), muted),
      (String(repeating: " ", count: min(2, width)) + "\(show.watched) of \(show.total)", .plain),
      (" · " + Words.state(show), muted),
    ]
  }
}
