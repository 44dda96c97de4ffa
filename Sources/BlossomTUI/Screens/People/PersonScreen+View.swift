import Catalog
import Platform
import Settings
import Terminal

extension PersonScreen {
  func hints(_ context: Context) -> [Hint] {
    switch focus {
    case .field: return [Hint(key: "Enter", "done"), Hint(key: "Ctrl-U", "clear"), Hint(key: "Ctrl-C", "quit")]
    case .person: return [Hint(.back), Hint(.open, "biography"), Hint(.down, "work"), Hint(.browse)]
    case .grid:
      let back = Hint(.back, field.text.isEmpty ? nil : "clear filter")
      return [back] + work.hints + [
        Hint(.narrow), context.layoutHint, Hint(.find, "filter"), Hint(.sort), Hint(.watched),
      ]
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let layout = PersonLayout(context)
    let grid = grid(context)
    if !layout.portrait.isEmpty { canvas.artwork(of: person, in: layout.portrait) }
    let name: [Canvas.Span] = [
      (person.name, focus == .person ? theme.selected : theme.strong),
      (person.byline.map { " · " + $0 } ?? "", theme.muted),
    ]
    let tally = seen.map { "  seen \($0) of \(work.count)" } ?? ""
    canvas.line(name, endingWith: [(tally, theme.accent.adding(.bold))], in: layout.name)
    canvas.paragraph(person.overview.singleLine, in: layout.biography, theme.muted)

    if isTyping || !field.text.isEmpty {
      field.drawAfterSlash(on: &canvas, in: layout.heading, prompt: Words.filterPrompt, isFocused: isTyping)
      canvas.offer(.spot(.field), at: layout.heading)
    } else {
      work.drawHeading(
        on: &canvas, in: layout.heading, isFocused: focus == .grid && work.count > 0, cardWidth: grid.layout.width)
    }
    guard work.count > 0 else { return work.drawEmptyState(on: &canvas, in: layout.work) }
    grid.draw(work, isFocused: focus == .grid, on: &canvas)
  }
}
