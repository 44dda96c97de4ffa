import Settings
import Terminal

extension ActionGroup {
  static let marking: ActionGroup = .init(heading: "Several at Once", actions: [.mark, .markAll])
}

extension Action {
  static let mark: Action = .init(
    "mark", "mark, or unmark", keys: [" "], when: canMark, otherwise: { _, _ in Words.nothingToMark },
    run: { state, picks in state.marking.toggle(picks, on: state.markTarget) })

  static let markAll: Action = .init(
    "markAll", "mark all, or none", label: "mark all", keys: ["A"], when: canMark,
    otherwise: { _, _ in Words.nothingToMark },
    run: { state, _ in
      guard let cards = state.screen.allCards else { return }
      state.marking.toggleAll(cards, on: state.markTarget, &state.context)
    })

  private static func canMark(_ state: AppState, _ picks: [Pick]) -> Bool {
    guard let scope = state.screen.markScope, scope != .noCards else { return false }
    return picks.first?.item.isSaveable == true
  }
}
