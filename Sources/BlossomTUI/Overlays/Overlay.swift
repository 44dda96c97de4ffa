import Terminal

/// A panel over the screen that takes every key until it closes. Esc always closes it.
protocol Overlay {
  var hints: [Hint] { get }

  func coversFooter(_ context: Context) -> Bool
  func draw(on canvas: inout Canvas, _ context: Context)

  /// Is offered keys before the bindings are. True if it took this one.
  mutating func type(_ key: Key) -> Bool
  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome
}

enum OverlayOutcome {
  case stay, close
  /// Stays open, and changes the screen beneath.
  case update((inout any Screen, inout Context) -> Void)
}

extension Overlay {
  func coversFooter(_ context: Context) -> Bool { false }

  mutating func type(_ key: Key) -> Bool { false }
}

extension Context {
  /// Where a panel of this size goes: in the middle of all but the footer. It leaves no sliver at its sides.
  func panel(_ wanted: Size) -> Rect {
    var panel: Size = wanted
    if panel.width + 8 > size.width { panel.width = size.width }
    return Rect(size).dropping(bottom: Chrome.footerLines(on: size)).centring(panel)
  }
}
