import Platform
import Terminal

extension ActionGroup {
  static let tabs: ActionGroup = .init(
    heading: "Tabs", actions: Tab.allCases.map(Action.show) + [.nextTab, .previousTab])
}

extension Action {
  static let nextTab: Action = .init(
    "nextTab", "next tab", label: "next tab", keys: [.tab],
    run: { state, _ in state.show(state.navigation.tab.cycled(by: 1)) })

  static let previousTab: Action = .init(
    "previousTab", "previous tab", keys: [.backTab],
    run: { state, _ in state.show(state.navigation.tab.cycled(by: -1)) })

  fileprivate static func show(_ tab: Tab) -> Action {
    let digits: [Key] = String(tab.index + 1).map(Key.character)
    return Action(tab.rawValue, tab.title, keys: digits, run: { state, _ in state.show(tab) })
  }
}
