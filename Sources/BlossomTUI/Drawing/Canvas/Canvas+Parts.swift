import Platform
import Terminal

/// The small parts that several screens share.
extension Canvas {
  /// Draws buttons side by side. `focus` is the one that Enter presses. Without one they are all dim.
  mutating func buttons(_ buttons: [Button], focus: Int?, section: Int, in line: Rect) {
    var x = line.x
    for (index, button) in buttons.enumerated() {
      let label = "[ \(button.label) ]"
      let place = Rect(x: x, y: line.y, width: label.columns, height: line.height).intersection(line)
      var style: Style = index == focus ? theme.selected : .plain
      if focus == nil { style = theme.muted }
      text(label, in: place, style)
      offer(.button(button.action, .card(section: section, index: index)), at: place)
      x += label.columns + 2
    }
  }

  /// Draws choices side by side, leaving out as many at the start as it takes to show the chosen one. Returns the
  /// column after the last. A second bar on one screen numbers its spots from `firstSpot`.
  @discardableResult
  mutating func choices(_ names: [String], chosen: Int, style: Style, firstSpot: Int = 0, in line: Rect) -> Int {
    guard names.indices.contains(chosen) else { return line.x }
    let labels = names.map { " \($0.truncated(to: max(4, min(30, line.width - 6)))) " }
    // They stand closer before any is left out.
    let gap: Int = if labels.reduce(0, { $0 + $1.columns + 1 }) <= line.width + 1 { 1 } else { 0 }
    let fitsWhole: Bool = labels.reduce(0) { $0 + $1.columns } <= line.width
    let last = min(chosen + 1, labels.count - 1)
    var first = 0
    var needed = labels[...last].reduce(2) { $0 + $1.columns + gap }
    while !fitsWhole && first < chosen && needed > line.width {
      needed -= labels[first].columns + gap
      first += 1
    }
    var x = line.x
    if first > 0 { x = text("‹", in: line, theme.muted) }
    for index in first..<labels.count {
      let rest = line.dropping(left: x - line.x)
      let reserved = index == labels.count - 1 ? 0 : 2
      guard index <= chosen || labels[index].columns + reserved <= rest.width else {
        return text("›", in: rest, theme.muted)
      }
      let end = text(labels[index], in: rest, index == chosen ? style : theme.muted)
      offer(.spot(.choice(firstSpot + index)), at: Rect(x: x, y: line.y, width: end - x, height: line.height))
      x = end + gap
    }
    return x
  }

  /// One line of a panel's menu. The selected one is reversed, so that it shows without colour too.
  mutating func menuLine(_ label: String, ending: String = "", isSelected: Bool, in line: Rect) {
    let style: Style = isSelected ? theme.selected : .plain
    fill(line, " ", style)
    self.line([(label, style)], endingWith: [(ending, isSelected ? style : theme.muted)], in: line.inset(x: 1))
  }

  /// As many hints as fit. The last two always show, since they lead to the rest, and the palette's does in all but a
  /// narrow pane.
  mutating func footer(_ hints: [Hint], keys: Bindings, in line: Rect) {
    var entries: [(key: String, hint: Hint)] = hints.map { ($0.key(in: keys), $0) }.filter { !$0.0.isEmpty }
    var width = entries.reduce(-2) { $0 + $1.key.columns + $1.hint.label.columns + 3 }
    while width > line.width && entries.count > 2 {
      var place = entries.count - 3
      if entries[place].hint.onlyAction == .palette && place > 0 && line.width >= 70 { place -= 1 }
      let dropped: (key: String, hint: Hint) = entries.remove(at: place)
      width -= dropped.key.columns + dropped.hint.label.columns + 3
    }
    var x = line.x
    for (key, hint) in entries {
      let end = spans([(key, theme.accent), (" " + hint.label, theme.muted)], in: line.dropping(left: x - line.x))
      if let action = hint.onlyAction {
        offer(.action(action), at: Rect(x: x, y: line.y, width: end - x, height: line.height))
      }
      x = end + 2
    }
  }

  mutating func notice(_ notice: Notice, atFootOf area: Rect) {
    let mostLines = notice.isProblem ? 6 : 3
    let lines = notice.text.wrapped(to: area.width - 4, maxLines: min(mostLines, area.height))
    let width = (lines.map(\.columns).max() ?? 0) + 2
    let box = Rect(x: area.maxX - width, y: area.maxY - lines.count, width: width, height: lines.count)
    let style = notice.isProblem ? theme.warning.adding([.reverse, .bold]) : theme.selected
    fill(box, " ", style)
    for (offset, line) in lines.enumerated() { text(line, in: box.inset(x: 1).line(offset), style) }
  }

  /// A box over the page. It keeps a margin, and leaves no sliver of a picture beside it.
  @discardableResult
  mutating func panel(_ area: Rect, title: String, _ style: Style) -> Rect {
    clear(area.inset(x: -1))
    return box(area, title: title, style)
  }

  /// Clears an area and draws a rounded border with a title. Returns what is left inside.
  @discardableResult
  mutating func box(_ area: Rect, title: String = "", _ style: Style) -> Rect {
    fill(area)
    guard area.width >= 4 && area.height >= 3 else { return area }
    for (row, left, right) in [(0, "╭", "╮"), (area.height - 1, "╰", "╯")] {
      text(left + String(repeating: "─", count: area.width - 2) + right, in: area.line(row), style)
    }
    for x in [area.x, area.maxX - 1] { fill(Rect(x: x, y: area.y + 1, width: 1, height: area.height - 2), "│", style) }
    if !title.isEmpty { text(" \(title.truncated(to: area.width - 6)) ", in: area.line(0).inset(x: 2), theme.strong) }
    return area.inset(x: 2, y: 1)
  }
}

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
