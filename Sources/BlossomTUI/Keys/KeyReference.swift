/// What the manuals say of one action.
package struct KeyReference: Sendable {
  /// As `bindings` calls it.
  package let name: String
  package let meaning: String
  /// The names of its default keys.
  package let keys: [String]

  package static var all: [KeyReference] {
    Action.allCases.map {
      KeyReference(name: $0.rawValue, meaning: $0.standard.meaning, keys: $0.standard.keys.map(\.name))
    }
  }
}
