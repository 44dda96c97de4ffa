import Platform

/// Why a table's columns could not be told. `description` names the fix.
package enum ColumnProblem: Equatable, Sendable, CustomStringConvertible {
  case noTitle(found: [String])
  case notAPair(String)
  case unknownField(String, among: [String])
  case repeatedField(String)
  case unknownHeading(String, found: [String])

  package var description: String {
    switch self {
    case .noTitle(let found):
      "No column is headed Title or Name. \(Self.listing(found)) Say which is which with --columns title=…,year=…, "
        + "or add a first line that names them, such as Title,Year."
    case .notAPair(let text):
      "--columns takes pairs such as title=Film,year=Made, and \(text.quoted) is not one."
    case .unknownField(let field, let fields):
      "--columns has no field \(field.quoted).\(Self.suggestion(for: field, among: fields)) "
        + "The fields are \(fields.joined(separator: ", "))."
    case .repeatedField(let field): "--columns names two columns for \(field.quoted). Keep one."
    case .unknownHeading(let heading, let found):
      "No column is headed \(heading.quoted).\(Self.suggestion(for: heading, among: found)) \(Self.listing(found))"
    }
  }

  private static func listing(_ headings: [String]) -> String {
    "The columns found are \(headings.prefix(30).map(\.quoted).joined(separator: ", "))."
  }

  private static func suggestion(for typed: String, among words: [String]) -> String {
    Spelling.nearMiss(for: typed, in: words.map { String($0.prefix(60)) }).map { " Did you mean \($0.quoted)?" } ?? ""
  }
}
