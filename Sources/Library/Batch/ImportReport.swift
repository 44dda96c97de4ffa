import Catalog

/// What became of an import. Each of its titles is in exactly one of the first five counts.
package struct ImportReport: Equatable, Sendable {
  package enum Place: Equatable, Sendable, CustomStringConvertible {
    case line(Int)
    /// In JSON that does not have one item a line, counting from 1.
    case item(Int)

    package var number: Int {
      switch self {
      case .line(let number), .item(let number): number
      }
    }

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

    package init(file: String? = nil, place: Place, reason: String) {
      self.file = file
      self.place = place
      self.reason = reason
    }
  }

  /// The columns of one file that nothing was taken from.
  package struct Columns: Equatable, Sendable {
    /// Its name inside a ZIP or a folder.
    package var file: String?
    package var names: [String]

    package init(file: String? = nil, names: [String]) {
      self.file = file
      self.names = names
    }
  }

  /// A title that is unmatched or guessed.
  package struct Doubtful: Equatable, Sendable {
    /// As it shows now, which for a guess is what it was taken for.
    package let item: Item
    /// As the file gave them.
    package let name: String
    package let year: Int?
    package let doubt: Doubt
  }

  package struct Unplaced: Equatable, Sendable {
    package let item: Item
    package let count: Int
  }

  package var new: Int = 0
  /// Saved before, and given something that it lacked.
  package var updated: Int = 0
  package var unchanged: Int = 0
  package var guessed: Int = 0
  package var unmatched: Int = 0
  /// These are rows, since what is skipped may not be a title at all.
  package var skipped: [Skip] = []

  /// What the library gained. A list counts if it is new or gained a title.
  package var titles: Int = 0
  package var viewings: Int = 0
  package var ratings: Int = 0
  package var lists: Int = 0

  /// The viewings of its shows that fit no episode.
  package var unplaced: Int = 0
  /// The viewings that the diary had already, from another witness.
  package var joined: Int = 0
  /// The viewings and ratings that are now as the file has them, and were otherwise in an earlier one.
  package var corrected: Int = 0
  /// The titles, viewings, ratings and list places that were left out because the user had deleted them.
  package var deleted: Int = 0

  package var formats: [String] = []
  /// The rows that something was taken from.
  package var rows: Int = 0
  /// The shows that `unplaced` is made up of.
  package var showsWithUnplaced: [Unplaced] = []
  /// Without those that have not been looked up yet.
  package var doubtful: [Doubtful] = []
  package var unusedColumns: [Columns] = []
  package var unusedFiles: [String] = []
  package var notes: [String] = []

  package init() {}

  /// The unmatched titles that no service could be asked about.
  package var notAsked: Int { guessed + unmatched - doubtful.count }
}

/// Notes of one sort, of which only the first few are worth reading.
package struct CappedNotes: Equatable, Sendable {
  private static let limit: Int = 10

  private var first: [String] = []
  private var count: Int = 0

  package init() {}

  package mutating func add(_ note: @autoclosure () -> String) {
    count += 1
    if count <= Self.limit { first.append(note()) }
  }

  /// `rest` words the number of those that are left out.
  package func lines(rest: (Int) -> String) -> [String] {
    guard count > Self.limit else { return first }
    return first + [rest(count - Self.limit)]
  }
}
