/// What the manuals say of one action.
package struct KeyReference: Sendable {
  /// As `bindings` calls it.
  package let name: String
  package let meaning: String
  /// The names of its default keys.
  package let keys: [String]

  package static var all: [KeyReference] {
    Action.all.map {
      KeyReference(name: $0.name, meaning: $0.meaning, keys: $0.defaultKeys.map(\.name))
    }
  }
}
