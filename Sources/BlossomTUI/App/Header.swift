import Catalog
import Platform
import Terminal

/// The name, the tabs, and where the titles come from.
struct Header {
  let state: AppState

  private var theme: Theme { state.context.theme }

  func draw(on canvas: inout Canvas, in area: Rect) {
    let line: Rect = area.line(0).inset(x: 1)
    let (source, isOld): (String, Bool) = self.source
    // Room goes to the tabs first, then to the source, then to the name.
    let full: [String] = Tab.allCases.map { label($0, short: false) }
    let fullWidth: Int = full.reduce(0) { $0 + $1.columns + 2 }
    let isShort: Bool = fullWidth + min(source.columns, 12) > line.width
    let labels: [String] = isShort ? Tab.allCases.map { label($0, short: $0 != state.tab) } : full
    let room: Int = line.width - fullWidth - source.columns
    let gap: Int = room >= 18 ? 3 : 2
    var x: Int =
      canvas.text(room >= 11 ? "✿ Blossom" : "✿", in: line, theme.accent.adding(.bold)) + (room >= 18 ? 4 : 2)

    for (tab, label) in zip(Tab.allCases, labels) {
      let place: Rect = Rect(x: x, y: line.y, width: label.columns, height: line.height).intersection(line)
      let isChosen: Bool = tab == state.tab
      let chosen: Style = area.height > 1 ? theme.strong : theme.accent.adding([.bold, .underline])
      canvas.text(label, in: place, isChosen ? chosen : theme.muted)
      if isChosen {
        canvas.fill(Rect(x: x, y: area.y + 1, width: place.width, height: area.height - 1), "━", theme.accent)
      }
      canvas.offer(.action(tab.action), at: place)
      x += label.columns + gap
    }
    canvas.text(source, in: line.dropping(left: x - line.x), isOld ? theme.warning : theme.muted, .trailing)
  }

  private func label(_ tab: Tab, short: Bool) -> String {
    let key: String = state.context.keys[tab.action]
    guard !short else { return key.nonEmpty ?? String(tab.title.prefix(1)) }
    let count: String = tab == .downloads && state.savedCount > 0 ? " (\(state.savedCount))" : ""
    return "\(key) \(tab.title)\(count)".trimmed
  }

  /// The services behind the screen, or behind Home for a page that has no lists, and their age if that is old.
  private var source: (text: String, isOld: Bool) {
    var services: [Service] = []
    var oldest: Date?
    // On Home, the rows of movies and shows speak for the source. The other rows name their own.
    for shelf in state.stacks[state.tab]?.first?.shelves ?? [] where state.tab != .home || shelf.kind.isTitle {
      guard let service = shelf.origin?.service, service != .downloads else { continue }
      if !services.contains(service) { services.append(service) }
      if let fetched = shelf.staleSince(at: state.context.now) { oldest = min(fetched, oldest ?? fetched) }
    }
    if services.isEmpty, (state.stacks[state.tab]?.first as? SearchScreen)?.scope == .video { services = [.youTube] }
    if services.isEmpty,
      let usual = state.stacks[.home]?.first?.shelves.lazy.compactMap(\.origin).first(where: {
        $0.service != .downloads
      })
    {
      services = [usual.service]
    }
    let isNarrow: Bool = state.context.size.width < 100
    let names: String = services.map { $0 == .starter && isNarrow ? "Starter" : $0.name }.joined(separator: " + ")
    guard let fetched = oldest else { return (names, false) }
    return ("\(names) · \(Words.age(state.context.now.timeIntervalSince(fetched)))", true)
  }
}
