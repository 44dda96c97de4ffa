import Library
import Platform
import Settings
import Terminal

/// A screen whose filter the panel edits.
protocol Narrowable: Screen {
  mutating func narrow(to filter: Filter, _ context: inout Context)
  func keepAsRow(_ context: inout Context)
}

/// Shows the filter panel. Each change goes at once to the screen that opened it, behind the panel.
struct FilterOverlay: Overlay {
  /// A letter that has just acted, as `h` does, and the panel before it.
  private struct Undecided {
    let letter: Character
    let panel: FilterPanel
    let changedFilter: Bool
  }

  private static let ownActions: [Action] = [.left, .right, .up, .down, .delete]
  private static let labelWidth: Int = 11

  private let title: String
  private var panel: FilterPanel
  private var undecided: Undecided?

  init(title: String, _ panel: FilterPanel) {
    self.title = title
    self.panel = panel
  }

  var hints: [Hint] {
    guard !panel.isOnKeep else { return [Hint([.down, .up], "choose"), Hint(.open, "keep")] }
    return [
      Hint(key: "Type", "to jump"), Hint([.down, .up], "choose"), Hint([.left, .right], "change"),
      Hint(.delete, "reset"), Hint(.open, "done"),
    ]
  }

  /// Letters type, since one that closed the panel would leave the rest of its word to act on titles. Only those that
  /// move or reset keep their meaning, until the next letter shows that they began a word.
  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    let earlier: Undecided? = undecided.take()
    switch input {
    case .key(" "): panel.endWord()
    case .key(.tab): panel.move(by: 1)
    // Only the arrow goes round to the button, since a letter that moves may be the start of a word.
    case .key(.up) where panel.focus == 0: panel.move(by: panel.rows.count)
    case .key(.backspace) where !panel.word.isEmpty: panel.eraseLetter()
    case .key(.character(let letter)):
      let action: Action? = context.keys.action(for: .character(letter)).flatMap {
        Self.ownActions.contains($0) ? $0 : nil
      }
      if let earlier, earlier.panel.finds(String([earlier.letter, letter])) || earlier.changedFilter && action == nil {
        panel = earlier.panel
        panel.type(earlier.letter)
      } else if panel.word.isEmpty, let action {
        undecided = Undecided(letter: letter, panel: panel, changedFilter: action != .up && action != .down)
        return nil
      }
      panel.type(letter)
    default: return nil
    }
    return update
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    switch action {
    case .up: panel.move(by: -1)
    case .down: panel.move(by: 1)
    case .left: panel.step(by: -1)
    case .right: panel.step(by: 1)
    case .delete: panel.reset()
    case .open, .narrow:
      panel.endWord()
      return .finish { [self] screen, context in
        narrow(&screen, &context)
        if panel.isOnKeep { (screen as? any Narrowable)?.keepAsRow(&context) }
        if !panel.unknownWords.isEmpty { context.show(Notice(text: Words.noChoice(panel.unknownWords), isLong: true)) }
      }
    default: return .stay
    }
    return update
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme: Theme = canvas.theme
    let lines: Int = panel.rows.count + 1
    let gap: Int = context.size.height >= lines + 7 ? 1 : 0
    let box: Rect = context.panel(Size(48, lines + 3 + 2 * gap))
    let inner: Rect = canvas.panel(box, title: title, theme.accent)
    var typed: Canvas.Span = (panel.word, panel.isWordFound ? theme.strong : theme.warning)
    if panel.word.isEmpty {
      typed = panel.unknownWords.last.map { ("No \($0.quoted) here", theme.warning) } ?? (Words.typeToJump, theme.muted)
    }
    canvas.line([typed], endingWith: [("  " + context.tally, theme.accent.adding(.bold))], in: inner.line(0))
    let list: Rect = inner.dropping(top: 1 + gap)
    let first: Int = max(0, panel.focus - list.height + 1)
    for index in first..<min(lines, first + max(0, list.height)) {
      guard let row = panel.rows[safe: index] else {
        let style: Style = panel.isOnKeep ? theme.selected : theme.accent
        canvas.text("[ \(FilterPanel.keepLabel) ]", in: list.line(index - first + gap), style)
        continue
      }
      draw(row, isFocused: index == panel.focus, on: &canvas, in: list.line(index - first))
    }
  }

  private func draw(_ row: FilterRow, isFocused: Bool, on canvas: inout Canvas, in line: Rect) {
    let theme: Theme = canvas.theme
    let name: String = row.name(ofChoiceIn: panel.filter)
    let value: Rect = line.dropping(left: Self.labelWidth)
    canvas.text(row.label, in: line, isFocused ? theme.strong : theme.muted)
    if isFocused {
      canvas.text("‹ \(name) ›", in: value, theme.selected)
    } else {
      canvas.text("  \(name)", in: value, row.chosenIndex(in: panel.filter) == 0 ? theme.muted : theme.strong)
    }
  }

  private var update: OverlayOutcome { .update(narrow) }

  private func narrow(_ screen: inout any Screen, _ context: inout Context) {
    // A page may have opened by itself beneath the panel.
    guard var owner = screen as? any Narrowable else { return }
    owner.narrow(to: panel.filter, &context)
    screen = owner
  }
}
