/// A request to undo or redo one change.
package struct HistoryStep: Equatable, Sendable {
  package enum Direction: String, Sendable { case undo, redo }

  package let direction: Direction
  /// With none, it undoes the user's own last change, or redoes the change that was undone last.
  package let number: Int?
  /// Whether it stops to ask before a sync, or before a large change that was made in another run.
  package var isCautious: Bool
  /// Whether it goes ahead although there are later changes, and leaves what they stand in the way of.
  package var mayLeaveSome: Bool = false

  package init(_ direction: Direction, number: Int? = nil, isCautious: Bool = false) {
    self.direction = direction
    self.number = number
    self.isCautious = isCautious
  }
}

/// What the user must agree to before a change is undone or redone.
package struct HistoryQuestion: Equatable, Sendable {
  /// Whole sentences, which name the change.
  package let reason: String
  /// Such as `Undo the rest?`
  package let question: String
  /// What to do on a yes.
  package let step: HistoryStep
}
