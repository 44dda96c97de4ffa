import Settings
import Terminal

extension ServicesScreen {
  func hints(_ context: Context) -> [Hint] {
    if case .failure = offers { return [Hint(key: "Enter", "retry"), Hint(key: "Esc", "back")] }
    if isChoosingRegion { return [Hint(key: "↓↑", "move"), Hint(key: "Enter", "choose"), Hint(key: "Esc", "back")] }
    return [Hint(key: "↓↑", "move"), Hint(key: "Tab", "tick"), Hint(key: "Enter", "save"), Hint(key: "Esc", "cancel")]
  }

  func listArea(_ context: Context) -> Rect { column(context).dropping(top: context.body.height >= 12 ? 4 : 2) }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme: Theme = canvas.theme
    let column: Rect = column(context)
    let area: Rect = listArea(context)
    let question: String = isChoosingRegion ? "Where do you watch?" : "Which services do you have?"
    canvas.text(question, in: column.line(0), theme.strong)
    var entry: Rect = column.line(1)
    if area.y - column.y > 2 {
      canvas.text(chosen.isEmpty ? "None yet" : chosen.joined(separator: ", "), in: column.line(1), theme.muted)
      entry = column.line(2)
    }
    let prompt: String = isChoosingRegion ? "A country, or its two letters" : "Type to find one"
    field.drawAfterSlash(on: &canvas, in: entry, prompt: prompt, isFocused: true)
    switch offers {
    case nil: canvas.message(Words.loading, in: area)
    case .failure(let error): canvas.message(error.description, symbol: .problem, in: area)
    case .success: drawLines(on: &canvas, in: area)
    }
  }

  private func column(_ context: Context) -> Rect {
    context.body.inset(x: max(2, (context.body.width - 56) / 2))
  }

  private func drawLines(on canvas: inout Canvas, in area: Rect) {
    for (offset, line) in lines.dropFirst(position.first).prefix(max(0, area.height)).enumerated() {
      let words: (label: String, ending: String) =
        switch line {
        case .changeRegion: ("  Region: \(region)", "change")
        case .service(let name): ((has(name) ? "✓ " : "  ") + name, "")
        case .region(let region): ("  " + region.name, region.code)
        }
      let index: Int = position.first + offset
      canvas.menuLine(words.label, ending: words.ending, isSelected: index == position.index, in: area.line(offset))
      canvas.offer(.spot(.card(section: 0, index: index)), at: area.line(offset))
    }
  }
}
