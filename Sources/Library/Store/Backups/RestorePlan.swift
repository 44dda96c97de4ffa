import Catalog
import Platform

/// How much a store or a backup holds.
package struct RecordCounts: Equatable, Sendable, CustomStringConvertible {
  package let items: Int
  package let viewings: Int
  package let ratings: Int

  package var description: String {
    "\(counted(items, "item")), \(counted(viewings, "viewing")), \(counted(ratings, "rating"))"
  }

  package func hasLess(than other: RecordCounts) -> Bool {
    items < other.items || viewings < other.viewings || ratings < other.ratings
  }
}

/// A file that the library could go back to.
package struct RestorePoint: Equatable, Sendable {
  package let path: String
  /// Nil for a file that is not among the backups.
  package let day: Day?
  /// Nil if it cannot be used.
  package var counts: RecordCounts?
  /// Why it cannot be used.
  package var problem: String?

  package var modified: Date? { Files.facts(of: path)?.modified }
}

/// What a restore would do.
package struct RestorePlan: Equatable, Sendable {
  package let source: RestorePoint
  /// Nil if the store is damaged or gone.
  package let present: RecordCounts?
  /// The store is damaged outside its records, so it is made anew from those, and nothing is lost.
  package var isRepair: Bool = false
  /// The store is whole, but a newer Blossom wrote it, so nothing is known of what would be lost.
  package var replacesNewerStore: Bool = false

  package var shrinks: Bool {
    guard let present, let restored = source.counts else { return false }
    return restored.hasLess(than: present)
  }
}

package struct RestoreResult: Equatable, Sendable {
  /// Where what it replaced is kept, if there was anything.
  package let keptPath: String?
  /// Whether `undo` takes it back. It does unless the file itself had to be replaced.
  package let canBeUndone: Bool
}
