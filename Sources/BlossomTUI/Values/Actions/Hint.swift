/// One entry of the footer.
struct Hint {
  let actions: [Action]
  let label: String
  /// A key that no binding changes, such as Enter in a field.
  private var fixedKey: String?

  /// `label` says what the action does here, where its own is too general.
  init(_ action: Action, _ label: String? = nil) { self.init([action], label ?? action.label) }

  init(_ actions: [Action], _ label: String) {
    self.actions = actions
    self.label = label
  }

  init(key: String, _ label: String) {
    self.init([], label)
    fixedKey = key
  }

  static let move: Hint = .init([.left, .down, .up, .right], "move")
  static let details: Hint = .init(.open, "details")
  static let retry: Hint = .init(.refresh, "retry")

  /// What a click on it does.
  var onlyAction: Action? { actions.count == 1 ? actions.first : nil }

  /// Empty if the user has left its action without a key.
  func key(in bindings: Bindings) -> String {
    if let fixedKey { return fixedKey }
    let symbols: [String] = actions.map { bindings[$0] }
    let areShort: Bool = symbols.allSatisfy { $0.count == 1 }
    return symbols.joined(separator: areShort ? "" : "/")
  }
}
