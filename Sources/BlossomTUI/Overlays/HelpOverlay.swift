import Catalog
import Platform
import Terminal

/// The ten keys that matter and, a step further, every key and the credits. The keys are as they are bound now.
struct HelpOverlay: Overlay {
  private typealias Line = [Canvas.Span]

  private static let columnWidth: Int = 36
  private static let keyWidth: Int = 15

  private static let briefWidth: Int = 56

  private var scroll: Int = 0
  private var showsAll: Bool = false

  var hints: [Hint] { if showsAll { [Hint([.down, .up], "scroll")] } else { [Hint(.down, "every key")] } }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    if !showsAll && [.down, .pageDown, .right, .last].contains(action) {
      showsAll = true
      guard action == .last else { return .stay }
    }
    let lines: [Line] = lines(context)
    let page: Int = max(1, panel(lines: lines.count, context).height - 2)
    switch action {
    case .help, .open: return .close
    default: scroll = action.scrolling(from: scroll, page: page, end: lines.count)
    }
    scroll = scroll.clamped(0, lines.count - page)
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let lines: [Line] = lines(context)
    let panel: Rect = panel(lines: lines.count, context)
    let inner: Rect = canvas.panel(panel, title: "Blossom \(Product.version) · Help", canvas.theme.accent)
    let first: Int = scroll.clamped(0, lines.count - inner.height)
    for (offset, line) in lines.dropFirst(first).prefix(inner.height).enumerated() {
      canvas.spans(line, in: inner.line(offset))
    }
    if first + inner.height < lines.count || !showsAll {
      let more: String = if showsAll { " ↓ more and credits " } else { " ↓ every key, and credits " }
      canvas.text(more, in: panel.line(panel.height - 1).inset(x: 2), canvas.theme.muted, .trailing)
    }
  }

  private func columns(_ context: Context) -> Int { ((context.size.width - 4) / Self.columnWidth).clamped(1, 3) }

  private func width(_ context: Context) -> Int {
    min(showsAll ? columns(context) * Self.columnWidth : Self.briefWidth, context.size.width - 4)
  }

  private func panel(lines: Int, _ context: Context) -> Rect { context.panel(Size(width(context) + 4, lines + 2)) }

  private func lines(_ context: Context) -> [Line] {
    let theme: Theme = context.theme
    let legend: Line = [
      ("✓", theme.accent), (" saved   ", .plain),
      ("●", theme.accent), (" watched   ", .plain),
      ("♥", theme.warning), (" your rating   ", .plain),
      theme.markSign, ("marked", .plain),
    ]
    guard showsAll else { return brief(context) + [[], legend] }
    let credits: [String] = Service.all.flatMap { $0.credit.wrapped(to: width(context)) }
    var lines: [Line] = keyTable(context)
    lines += [legend, [], [("Credits", theme.strong)]]
    lines += credits.map { [($0, theme.muted)] }
    return lines
  }

  private func brief(_ context: Context) -> [Line] {
    let hints: [Hint] = [
      Hint([.left, .down, .up, .right], "move"), Hint(Tab.allCases.map(\.action), "the four tabs"),
      Hint([.open, .back], "open a title, and go back"), Hint(.find, "search"),
      Hint(.download, "save it, to watch later"), Hint(.watched, "mark it watched, or its next episode"),
      Hint(.log, "log it with a day, a rating and a note"), Hint(.play, "play your file, or the trailer"),
      Hint(.undo, "undo"), Hint(.palette, "all the rest: import, a key, a folder, sync"),
    ]
    return hints.map { [(Self.padded($0.key(in: context.keys), to: 11), context.theme.accent), ($0.label, .plain)] }
  }

  /// The groups of actions, shared out between the columns.
  private func keyTable(_ context: Context) -> [Line] {
    let blank: Line = [(Self.padded("", to: Self.columnWidth), .plain)]
    let groups: [[Line]] = (ActionGroup.all + context.keys.commandGroups).map { lines(of: $0, context) + [blank] }
    let columns: [[Line]] = Self.share(groups, between: columns(context))
    let height: Int = columns.map(\.count).max() ?? 0
    return (0..<height).map { row in columns.flatMap { $0[safe: row] ?? blank } }
  }

  /// Each group goes in the column where its middle would fall if all were cut into equal lengths.
  private static func share(_ groups: [[Line]], between count: Int) -> [[Line]] {
    let total: Int = groups.joined().count
    var columns: [[Line]] = Array(repeating: [], count: count)
    var placed: Int = 0
    for group in groups {
      columns[(placed + group.count / 2) * count / total] += group
      placed += group.count
    }
    return columns
  }

  private func lines(of group: ActionGroup, _ context: Context) -> [Line] {
    let heading: Line = [(Self.padded(group.heading, to: Self.columnWidth), context.theme.strong)]
    let rows: [Line] = group.actions.map { action in
      let keys: String = context.keys.keys(for: action).map(\.symbol).joined(separator: " ").nonEmpty ?? "(no key)"
      return [
        (Self.padded(keys, to: Self.keyWidth), context.theme.accent),
        (Self.padded(action.meaning, to: Self.columnWidth - Self.keyWidth), .plain),
      ]
    }
    return [heading] + rows
  }

  private static func padded(_ text: String, to width: Int) -> String {
    text.truncated(to: width - 1).padded(to: width)
  }
}
