import Platform

/// The rules for the name of a list.
package enum ListName {
  /// In characters.
  package static let limit: Int = 100

  /// What two spellings of one list's name share.
  package static func key(of name: String) -> String { name.tidied.folded }

  /// A name as a new or renamed list keeps it.
  package static func checked(_ typed: String) throws(Refusal) -> String {
    let name: String = typed.tidied
    guard !name.isEmpty else { throw Refusal("A list needs a name.") }
    guard name.count <= limit, name.utf8.count <= 8 * limit else {
      throw Refusal("A list's name holds at most \(limit) characters. Shorten it.")
    }
    return name
  }
}
