import Platform
import Terminal

/// The one list of tabs. Each has an action of its name, whose key is its number.
package enum Tab: String, CaseIterable, Sendable {
  case home, upcoming, search, downloads

  var index: Int { Self.allCases.firstIndex(of: self) ?? 0 }
  var action: Action { ActionGroup.tabs.actions[index] }

  func makeAction() -> Action {
    Action(rawValue, rawValue.capitalisedFirst, keys: String(index + 1).map(Key.character), for: .showTab(self))
  }
}
