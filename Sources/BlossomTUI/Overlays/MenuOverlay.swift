import Platform
import Terminal

/// A few rows of choices. Each change takes effect at once, behind the panel.
struct MenuOverlay: Overlay {
  struct Row {
    let label: String
    let options: [String]
    var chosen: Int

    static func one<Value: Equatable>(_ label: String, of values: [Value], chosen: Value, _ name: (Value) -> String)
      -> Row
    {
      Row(label: label, options: values.map(name), chosen: values.firstIndex(of: chosen) ?? 0)
    }

    /// Choice 0 is "Any", and choice n is value n - 1.
    static func any<Value: Equatable>(_ label: String, or values: [Value], chosen: Value?, _ name: (Value) -> String)
      -> Row
    {
      one(label, of: [nil] + values, chosen: chosen) { $0.map(name) ?? "Any" }
    }

    static func services(isOn: Bool, hasServices: Bool) -> Row {
      hasServices
        ? Row(label: "Where", options: ["Anywhere", "On my services"], chosen: isOn ? 1 : 0)
        : Row(label: "Where", options: [Words.noServices], chosen: 0)
    }
  }

  private let title: String
  private var rows: [Row]
  private var focus: Int = 0

  init(title: String, rows: [Row]) { (self.title, self.rows) = (title, rows) }

  var hints: [Hint] {
    [Hint([.down, .up], "choose"), Hint([.left, .right], "change"), Hint(.delete, "reset"), Hint(.open, "done")]
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    switch action {
    case .up, .down:
      focus = (focus + (action == .up ? -1 : 1)).clamped(0, rows.count - 1)
      return .stay
    case .left, .right:
      rows[focus].chosen = Array(rows[focus].options.indices).cycling(
        from: rows[focus].chosen, by: action == .left ? -1 : 1)
    case .delete: for index in rows.indices { rows[index].chosen = 0 }
    default: return action == .open || action == .narrow ? .close : .stay
    }
    return .choose(rows.map(\.chosen))
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let padding: Int = context.size.height >= 14 ? 1 : 0
    let inner: Rect = canvas.box(
      context.panel(Size(48, rows.count + 2 + 2 * padding)), title: title, canvas.theme.accent
    ).inset(y: padding)
    for (index, row) in rows.enumerated() {
      let value: String = row.options[row.chosen]
      let style: Style = index == focus ? canvas.theme.selected : row.options.count > 1 ? .plain : canvas.theme.muted
      canvas.text(row.label, in: inner.line(index), index == focus ? canvas.theme.strong : canvas.theme.muted)
      canvas.text(index == focus ? "‹ \(value) ›" : "  \(value)", in: inner.line(index).dropping(left: 9), style)
    }
  }
}
