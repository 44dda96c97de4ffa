import Terminal

extension ActionGroup {
  static let finding: ActionGroup = .init(
    heading: "Finding", actions: [.find, .toggleScope, .previousScope, .nextScope, .narrow, .services])
}

extension Action {
  static let find: Action = .init(
    "find", "search, or filter", label: "search", keys: ["/"],
    run: { state, _ in state.goToField() })

  static let toggleScope: Action = .init("toggleScope", "Movies or TV", label: "Movies/TV", keys: [.control("t")])
  static let previousScope: Action = .init("previousScope", "previous view, scope", keys: ["["])
  static let nextScope: Action = .init("nextScope", "next view or scope", keys: ["]"])
  static let narrow: Action = .init(
    "narrow", "narrow the list", keys: ["f"], when: { state, _ in !state.navigation.showsDashboard },
    run: { state, _ in state.narrowElsewhere() })
}

extension AppState {
  /// Where there is nothing to narrow, Search's panel opens. The words that follow the key must not act on titles.
  fileprivate mutating func narrowElsewhere() {
    navigation.closePages()
    if !screen.handles(.narrow) { show(.search) }
    navigation.closePages()
    withScreen { screen, context in
      _ = screen.type(.key(.down), &context)
      screen.perform(.narrow, &context)
    }
  }

  /// Goes to this tab's own field if it has one, and otherwise to Search's.
  fileprivate mutating func goToField() {
    if !navigation.root.handles(.find) { show(.search) }
    navigation.closePages()
    withScreen { $0.perform(.find, &$1) }
  }
}
