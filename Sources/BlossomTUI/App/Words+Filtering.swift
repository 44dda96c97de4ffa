import Library
import Platform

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

  /// Nil if the filter could judge every title.
  package static func unknown(_ count: Int, to terms: FilterTerms) -> String? {
    guard count > 0 else { return nil }
    let fields: [FilterTerm.Field] = terms.all.compactMap(\.field).filter { !$0.isAboutUser && $0 != .kind }
    let lacking: [String] = fields.map(fact).uniqued(by: \.self)
    let facts: String = lacking.count == 1 ? lacking[0] : "details"
    return "\(count) more may fit: no \(facts) yet"
  }

  private static func fact(_ field: FilterTerm.Field) -> String {
    switch field {
    case .minutes: "runtime"
    case .by: "director"
    case .with: "cast"
    case .on: "word of where to watch"
    default: field.rawValue
    }
  }
}
