import Terminal

/// What stands above a message.
enum MessageSymbol: String {
  case nothing = "○"
  case problem = "!"
  case waiting = "● ● ●"
  case download = "↓"
  case play = "▶"

  fileprivate func style(_ theme: Theme) -> Style {
    switch self {
    case .nothing: theme.muted
    case .problem: theme.warning
    case .waiting, .download, .play: theme.accent
    }
  }
}

extension Canvas {
  /// A heading and an explanation, in the middle of an area that has nothing else to show.
  mutating func message(_ heading: String, _ explanation: String = "", symbol: MessageSymbol? = nil, in area: Rect) {
    let column: Rect = area.centring(Size(min(area.width - 2, 76), area.height))
    let headingLines: Int = heading.wrapped(to: column.width).count
    let lines: Int = headingLines + explanation.wrapped(to: column.width).count
    var rest: Rect = column.dropping(top: max(0, (area.height - lines - 2) * 2 / 5))
    if let symbol, area.height >= lines + 2 {
      text(symbol.rawValue, in: rest.line(0), symbol.style(theme).adding(.bold), .centre)
      rest = rest.dropping(top: 2)
    }
    paragraph(heading, in: rest, theme.strong, .centre)
    paragraph(explanation, in: rest.dropping(top: headingLines), theme.muted, .centre)
  }
}
