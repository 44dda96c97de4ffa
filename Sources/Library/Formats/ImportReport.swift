/// What became of an import's rows. Each row is counted in exactly one of the first four.
package struct ImportReport: Equatable, Sendable {
  package enum Place: Equatable, Sendable, CustomStringConvertible {
    case line(Int)
    /// In JSON that does not have one item a line, counting from 1.
    case item(Int)

    package var description: String {
      switch self {
      case .line(let number): "line \(number)"
      case .item(let number): "item \(number)"
      }
    }
  }

  package struct Skip: Equatable, Sendable {
    /// Its name inside a ZIP.
    package var file: String?
    package var place: Place
    package var reason: String
  }

  /// The columns of one file that nothing was taken from.
  package struct Columns: Equatable, Sendable {
    /// Its name inside a ZIP or a folder.
    package var file: String?
    package var names: [String]
  }

  package var added: Int = 0
  /// Saved before, or met earlier in the file. Dates and ratings that were missing are filled in.
  package var alreadyThere: Int = 0
  /// Kept under their own name, to be matched later.
  package var unmatched: Int = 0
  package var skipped: [Skip]
  package var notes: [String]
}
