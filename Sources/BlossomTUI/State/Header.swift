import Catalog
import Platform
import Settings
import Terminal

/// The name, the tabs, and where the titles come from.
struct Header {
  let navigation: Navigation
  let context: Context

  private var theme: Theme { context.theme }

  func draw(on canvas: inout Canvas, in area: Rect) {
    let line = area.line(0).inset(x: 1)
    let credit: Canvas.Span = credit
    // Room goes to the tabs first, then to the credit, then to the name.
    var labels = Tab.allCases.map(label)
    let fullWidth = labels.reduce(0) { $0 + $1.columns + 2 }
    if fullWidth + min(credit.text.columns, 12) > line.width {
      for tab in Tab.allCases where tab != navigation.tab { labels[tab.index] = shortLabel(of: tab) }
    }
    let room = line.width - fullWidth - credit.text.columns
    let isRoomy = room >= 18
    let name = room >= 11 ? "✿ Blossom" : "✿"
    var x = canvas.text(name, in: line, theme.accent.adding(.bold))
    x += isRoomy ? 4 : 2

    for (tab, label) in zip(Tab.allCases, labels) {
      let place = Rect(x: x, y: line.y, width: label.columns, height: line.height).intersection(line)
      if tab == navigation.tab {
        let style = area.height > 1 ? theme.strong : theme.accent.adding([.bold, .underline])
        canvas.text(label, in: place, style)
        canvas.fill(Rect(x: x, y: area.y + 1, width: place.width, height: area.height - 1), "━", theme.accent)
      } else {
        canvas.text(label, in: place, theme.muted)
      }
      canvas.offer(.action(tab.action), at: place)
      x += label.columns + (isRoomy ? 3 : 2)
    }
    canvas.text(credit.text, in: line.dropping(left: x - line.x), credit.style, .trailing)
  }

  private func label(of tab: Tab) -> String {
    let badge = tab.badge(context.library).map { " (\($0))" } ?? ""
    return "\(context.keys[tab.action]) \(tab.action.meaning)\(badge)".trimmed
  }

  private func shortLabel(of tab: Tab) -> String {
    context.keys[tab.action].nonEmpty ?? String(tab.action.meaning.prefix(1))
  }

  /// The services behind the tab, and their age if that is old. A tab that has none names the usual one.
  private var credit: Canvas.Span {
    var services: [Service] = []
    var oldest: Date?
    for provenance in navigation.root.provenance {
      if !services.contains(provenance.service) { services.append(provenance.service) }
      if let fetched = provenance.staleSince(at: context.now) { oldest = min(fetched, oldest ?? fetched) }
    }
    if services.isEmpty, let usual = navigation.root(of: .home).provenance.first { services = [usual.service] }
    let isNarrow = context.size.width < 100
    let names = services.map { isNarrow ? $0.shortName : $0.name }.joined(separator: " + ")
    if context.library.didSyncFail { return ("\(Words.notSynced) · \(names)", theme.warning) }
    guard let oldest else { return (names, theme.muted) }
    return ("\(names) · \(Words.age(context.now.timeIntervalSince(oldest)))", theme.warning)
  }
}
