/// One entry of the footer.
struct Hint {
  let actions: [Action]
  let label: String
  /// A key that no binding changes, such as Enter in a field.
  private var fixedKey: String?

  init(_ action: Action, _ label: String) { (actions, self.label) = ([action], label) }

  init(_ actions: [Action], _ label: String) { (self.actions, self.label) = (actions, label) }

  init(key: String, _ label: String) { (actions, self.label, fixedKey) = ([], label, key) }

  static let move: Hint = Hint([.left, .down, .up, .right], "move")

  /// Empty if the user has left its action without a key.
  func key(in bindings: Bindings) -> String {
    let symbols: [String] = actions.map { bindings[$0] }
    return fixedKey ?? symbols.joined(separator: symbols.allSatisfy { $0.count == 1 } ? "" : "/")
  }
}
