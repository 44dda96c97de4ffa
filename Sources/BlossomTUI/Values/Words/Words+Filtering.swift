import Platform
import Settings

/// The sentences about filters.
extension Words {
  static let typeToJump: String = "Try: thriller 100"
  static let filterPrompt: String = "A name, or genre:thriller minutes:<100"
  static let peoplePrompt: String = "Type a name to see all of their work"
  static let keptAsRow: String = "Kept on Home. It is one of the rows in config.json"
  static let noRowOfThisView: String = "A row holds titles, so keep it from To Watch, Watched or a list"
  static let alreadyARow: String = "Home has that row already"

  static func noChoice(_ words: [String]) -> String {
    "The panel has no choice for \(words.map(\.quoted).joined(separator: " or ")), so the filter is without it"
  }
}
