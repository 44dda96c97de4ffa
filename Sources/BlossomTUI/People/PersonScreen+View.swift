import Catalog
import Platform
import Terminal

/// Where the parts of a person's page go. Their work has most of it.
struct PersonLayout {
  /// Empty in a low window.
  let portrait: Rect
  let name: Rect
  let biography: Rect
  let heading: Rect
  let work: Rect

  init(_ context: Context) {
    let body: Rect = context.body.inset(x: 2)
    let hasPortrait: Bool = body.height >= 36 && body.width >= 60 && context.theme.showsPictures
    let height: Int =
      switch body.height {
      case _ where hasPortrait: 7
      case 18...: 2
      default: 1
      }
    let width: Int = hasPortrait ? context.theme.columns(forRows: height, aspect: Picture.posterAspect) : 0
    portrait = Rect(x: body.x, y: body.y, width: width, height: height)
    let text: Rect = body.dropping(left: hasPortrait ? width + 3 : 0).dropping(bottom: body.height - height)
    let gap: Int = hasPortrait ? 1 : 0
    name = text.line(0)
    biography = text.dropping(top: 1 + gap, right: max(0, text.width - 110))
    heading = body.line(height + gap)
    work = context.body.dropping(top: height + 1 + 2 * gap)
  }
}

extension PersonScreen {
  func hints(_ context: Context) -> [Hint] {
    switch focus {
    case .field: return [Hint(key: "Enter", "done"), Hint(key: "Ctrl-U", "clear"), Hint(key: "Ctrl-C", "quit")]
    case .person: return [Hint(.back), Hint(.open, "biography"), Hint(.down, "work"), Hint(.browse)]
    case .grid:
      let back = Hint(.back, field.text.isEmpty ? nil : "clear filter")
      return [back] + work.hints + [
        Hint(.narrow), .layout(context), Hint(.find, "filter"), Hint(.sort), Hint(.watched),
      ]
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme: Theme = canvas.theme
    let layout = PersonLayout(context)
    let grid: Grid = grid(context)
    if !layout.portrait.isEmpty { canvas.artwork(of: person, in: layout.portrait) }
    let name: [Canvas.Span] = [
      (person.name, focus == .person ? theme.selected : theme.strong),
      (person.byline.map { " · " + $0 } ?? "", theme.muted),
    ]
    let tally: String = seen.map { "  seen \($0) of \(work.count)" } ?? ""
    canvas.line(name, endingWith: [(tally, theme.accent.adding(.bold))], in: layout.name)
    canvas.paragraph(person.overview.singleLine, in: layout.biography, theme.muted)

    if isTyping || !field.text.isEmpty {
      canvas.text("/", in: layout.heading, theme.accent.adding(.bold))
      field.draw(on: &canvas, in: layout.heading.dropping(left: 2), prompt: Words.filterPrompt, isFocused: isTyping)
      canvas.offer(.spot(.field), at: layout.heading)
    } else {
      work.drawHeading(
        on: &canvas, in: layout.heading, isFocused: focus == .grid && work.count > 0, cardWidth: grid.layout.width)
    }
    guard work.count > 0 else { return work.drawEmptyState(on: &canvas, in: layout.work) }
    grid.draw(work, isFocused: focus == .grid, on: &canvas)
  }
}
