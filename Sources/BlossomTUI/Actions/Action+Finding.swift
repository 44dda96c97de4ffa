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
  static let narrow: Action = .init("narrow", "narrow the list", keys: ["f"])
}

extension AppState {
  /// Goes to this tab's own field if it has one, and otherwise to Search's.
  fileprivate mutating func goToField() {
    if !navigation.root.handles(.find) { show(.search) }
    navigation.closePages()
    withScreen { $0.perform(.find, &$1) }
  }
}
