import Platform
import Settings

/// The sentences about marking several titles.
extension Words {
  static let marking: String = "Marking…"
  static let nothingToMark: String = "Select a title in a row or a grid to mark it"

  static func marked(_ count: Int) -> String { "\(count) marked" }
  static func markedSoFar(_ count: Int) -> String { "Marked the \(count) that have loaded. The list goes on" }
  static func marksCleared(_ count: Int) -> String { "Cleared \(counted(count, "mark")), since this is another list" }
}
