import Terminal

/// Which key does what, after the user's changes.
struct Bindings: Sendable {
  private var keys: [Action: [Key]] = Dictionary(uniqueKeysWithValues: Action.all.map { ($0, $0.defaultKeys) })
  /// The keys that the settings name.
  private(set) var usersKeys: Set<Key> = []

  func action(for key: Key) -> Action? {
    // There is always a way out.
    if key == .control("c") { return .quit }
    return keys.first { $0.value.contains(key) }?.key
  }

  func keys(for action: Action) -> [Key] { keys[action] ?? [] }

  /// The action's main key, for a hint. Empty if it has none.
  subscript(action: Action) -> String { keys[action]?.first?.symbol ?? "" }

  /// Replaces the action's keys, and takes them away from any other action.
  mutating func bind(_ action: Action, to chosen: [Key]) {
    keys = keys.mapValues { $0.filter { !chosen.contains($0) } }
    keys[action] = chosen
    usersKeys.formUnion(chosen)
  }
}
