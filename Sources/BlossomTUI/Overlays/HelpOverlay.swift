import Catalog
import Platform
import Terminal

/// Every key, as it is bound now, and the credits.
struct HelpOverlay: Overlay {
  private typealias Line = [Canvas.Span]

  private static let columnWidth: Int = 36
  private static let keyWidth: Int = 15

  private var scroll: Int = 0

  var hints: [Hint] { [Hint([.down, .up], "scroll")] }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    let (lines, panel): ([Line], Rect) = content(context)
    let page: Int = max(1, panel.height - 2)
    let steps: [Action: Int] = [
      .down: 1, .up: -1, .pageDown: page, .pageUp: -page, .first: -lines.count, .last: lines.count,
    ]
    scroll = (scroll + (steps[action] ?? 0)).clamped(0, lines.count - page)
    return action == .help || action == .open ? .close : .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (lines, panel): ([Line], Rect) = content(context)
    let inner: Rect = canvas.box(panel, title: "Blossom \(Product.version) · Help", canvas.theme.accent)
    let first: Int = scroll.clamped(0, lines.count - inner.height)
    for (offset, line) in lines.dropFirst(first).prefix(inner.height).enumerated() {
      canvas.spans(line, in: inner.line(offset))
    }
    if first + inner.height < lines.count {
      canvas.text(" ↓ more and credits ", in: panel.line(panel.height - 1).inset(x: 2), canvas.theme.muted, .trailing)
    }
  }

  private func content(_ context: Context) -> (lines: [Line], panel: Rect) {
    let theme: Theme = context.theme
    let columns: Int = ((context.size.width - 4) / Self.columnWidth).clamped(1, 3)
    let width: Int = min(columns * Self.columnWidth, context.size.width - 4)
    let groups: [[Line]] = ActionGroup.all.map { group in
      let rows: [Line] = group.actions.map { action in
        let keys: String = context.keys.keys(for: action).map(\.symbol).joined(separator: " ").nonEmpty ?? "(no key)"
        return [
          (Self.padded(keys, to: Self.keyWidth), theme.accent),
          (Self.padded(action.meaning, to: Self.columnWidth - Self.keyWidth), .plain),
        ]
      }
      return [[(Self.padded(group.heading, to: Self.columnWidth), theme.strong)]] + rows + [
        [(Self.padded("", to: Self.columnWidth), .plain)]
      ]
    }
    let perColumn: Int = (groups.count + columns - 1) / columns
    let stacks: [[Line]] = (0..<columns).map { groups.dropFirst($0 * perColumn).prefix(perColumn).flatMap { $0 } }
    let blank: Line = [(Self.padded("", to: Self.columnWidth), .plain)]
    var lines: [Line] = (0..<(stacks.map(\.count).max() ?? 0)).map { row in stacks.flatMap { $0[safe: row] ?? blank } }
    lines.append([
      ("✓", theme.accent), (" saved   ", .plain), ("●", theme.accent), (" watched   ", .plain), ("♥", theme.warning),
      (" your rating", .plain),
    ])
    lines +=
      [[], [("Credits", theme.strong)]]
      + Service.all.flatMap { $0.credit.wrapped(to: width) }.map { [($0, theme.muted)] }
    return (lines, context.panel(Size(width + 4, lines.count + 2)))
  }

  private static func padded(_ text: String, to width: Int) -> String {
    let fitted: String = text.truncated(to: width - 1)
    return fitted + String(repeating: " ", count: width - fitted.columns)
  }
}
