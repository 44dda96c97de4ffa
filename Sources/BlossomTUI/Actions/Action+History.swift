import Library
import Terminal

extension Action {
  // Only the store knows whether there is anything to undo or redo, so these always apply.
  static let undo: Action = .init("undo", "undo a change", keys: ["u"], run: { state, _ in state.context.take(.undo) })
  static let redo: Action = .init("redo", "redo a change", keys: ["U"], run: { state, _ in state.context.take(.redo) })

  static let changes: Action = .init(
    "changes", "changes, to undo any", keys: [], when: { state, _ in !(state.screen is ChangesScreen) },
    run: { state, _ in state.context.pageToOpen = ChangesScreen() })
}

extension Context {
  /// Undoes or redoes the last change, or the one with this number.
  mutating func take(_ direction: HistoryStep.Direction, number: Int? = nil) {
    apply(.history(HistoryStep(direction, number: number, isCautious: true)))
  }

  mutating func ask(_ asked: HistoryQuestion) {
    let verb: String = asked.step.direction.rawValue
    let agree = Action(verb, verb, keys: [], run: { state, _ in state.context.apply(.history(asked.step)) })
    interrupt(with: QuestionOverlay(title: asked.question, question: asked.reason, answer: verb, action: agree))
  }
}

extension Change {
  var isUndo: Bool {
    if case .history(let step) = self { step.direction == .undo } else { false }
  }

  /// Whether it is about whichever change came last.
  var isStepFromLast: Bool {
    if case .history(let step) = self { step.number == nil } else { false }
  }
}
