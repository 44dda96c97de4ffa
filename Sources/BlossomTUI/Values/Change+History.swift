import Library

extension Change {
  var isUndo: Bool {
    if case .history(let step) = self { step.direction == .undo } else { false }
  }

  /// Whether it is about whichever change came last.
  var isStepFromLast: Bool {
    if case .history(let step) = self { step.number == nil } else { false }
  }
}
