import Terminal

/// A program that the user hands titles to, from `commands` in config.json.
package struct UserCommand: Sendable {
  package let name: String
  package let program: String
  package let arguments: [ArgumentTemplate]
  package let usesTerminal: Bool
  package internal(set) var keys: [Key] = []
}
