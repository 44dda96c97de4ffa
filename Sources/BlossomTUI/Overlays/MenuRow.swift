/// One line of a menu: the choices for one field of a value.
struct MenuRow<Value> {
  struct Choice {
    let name: String
    let apply: (inout Value) -> Void
  }

  let label: String
  /// The first is what resetting chooses.
  let choices: [Choice]
  /// Which of the choices a value has.
  let chosenIndex: (Value) -> Int

  static func one<Field: Equatable>(
    _ label: String, _ field: WritableKeyPath<Value, Field>, of options: [Field], name: (Field) -> String
  ) -> MenuRow {
    let choices: [Choice] = options.map { option in Choice(name: name(option)) { $0[keyPath: field] = option } }
    return MenuRow(label: label, choices: choices) { options.firstIndex(of: $0[keyPath: field]) ?? 0 }
  }

  /// For a field that may be left open.
  static func any<Field: Equatable>(
    _ label: String, _ field: WritableKeyPath<Value, Field?>, or options: [Field], name: (Field) -> String
  ) -> MenuRow {
    one(label, field, of: [nil] + options) { $0.map(name) ?? "Any" }
  }

  /// Anywhere, or on the user's streaming services. With none in the settings, it says how to add them.
  static func services<Field: Equatable>(
    _ field: WritableKeyPath<Value, Field>, anywhere: Field, mine: Field, hasServices: Bool
  ) -> MenuRow {
    guard hasServices else { return one("Where", field, of: [anywhere]) { _ in Words.noServices } }
    return one("Where", field, of: [anywhere, mine]) { $0 == anywhere ? "Anywhere" : "On my services" }
  }
}
