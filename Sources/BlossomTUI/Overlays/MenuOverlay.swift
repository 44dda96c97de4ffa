import Platform
import Terminal

/// A few rows of choices that edit one value.
struct Menu<Value> {
  let title: String
  var value: Value
  let rows: [MenuRow<Value>]
}

/// Shows a menu. Each change goes at once to the screen that opened it, behind the panel.
struct MenuOverlay<Owner: Screen, Value>: Overlay {
  private var menu: Menu<Value>
  private let onChange: (inout Owner, Value, inout Context) -> Void
  private var focus: Int = 0

  init(_ menu: Menu<Value>, onChange: @escaping (inout Owner, Value, inout Context) -> Void) {
    self.menu = menu
    self.onChange = onChange
  }

  var hints: [Hint] {
    [Hint([.down, .up], "choose"), Hint([.left, .right], "change"), Hint(.delete, "reset"), Hint(.open, "done")]
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    switch action {
    case .up: focus = max(0, focus - 1)
    case .down: focus = min(menu.rows.count - 1, focus + 1)
    case .left: return step(by: -1)
    case .right: return step(by: 1)
    case .delete:
      for row in menu.rows { row.choices.first?.apply(&menu.value) }
      return update
    case .open, .narrow: return .close
    default: break
    }
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme: Theme = canvas.theme
    let padding: Int = context.size.height >= 14 ? 1 : 0
    let panel: Rect = context.panel(Size(48, menu.rows.count + 2 + 2 * padding))
    let inner: Rect = canvas.box(panel, title: menu.title, theme.accent).inset(y: padding)
    for (index, row) in menu.rows.enumerated() {
      let line: Rect = inner.line(index)
      let name: String = row.choices[row.chosenIndex(menu.value)].name
      if index == focus {
        canvas.text(row.label, in: line, theme.strong)
        canvas.text("‹ \(name) ›", in: line.dropping(left: 9), theme.selected)
      } else {
        canvas.text(row.label, in: line, theme.muted)
        canvas.text("  \(name)", in: line.dropping(left: 9), row.choices.count > 1 ? .plain : theme.muted)
      }
    }
  }

  private mutating func step(by steps: Int) -> OverlayOutcome {
    let row: MenuRow<Value> = menu.rows[focus]
    let index: Int = Array(row.choices.indices).cycling(from: row.chosenIndex(menu.value), by: steps)
    row.choices[index].apply(&menu.value)
    return update
  }

  private var update: OverlayOutcome {
    .update { screen, context in
      // A page may have opened by itself beneath the panel.
      guard var owner = screen as? Owner else { return }
      onChange(&owner, menu.value, &context)
      screen = owner
    }
  }
}
