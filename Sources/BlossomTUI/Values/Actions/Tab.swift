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

  /// What follows its name, in brackets.
  func badge(_ library: LibraryState) -> String? {
    guard self == .downloads else { return nil }
    if library.failedRevision != nil { return "!" }
    guard let total = library.status?.total, total > 0 else { return nil }
    return String(total)
  }
}
