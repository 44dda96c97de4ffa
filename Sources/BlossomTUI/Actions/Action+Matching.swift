import Catalog
import Library
import Settings
import Terminal

extension Action {
  static let match: Action = .init(
    "match", "correct its match", keys: ["m"], when: canBeMatched, otherwise: { _, _ in Words.matchNeedsSavedTitle },
    run: { state, picks in
      guard let pick = picks.first else { return }
      guard let lookalike = state.context.library.lastReceipt(for: pick.item)?.lookalike else {
        state.context.pageToOpen = MatchScreen(pick.item, goesOn: false)
        return
      }
      state.context.overlay = ChoiceOverlay(linking: lookalike, to: pick)
    })

  private static func canBeMatched(_ state: AppState, _ picks: [Pick]) -> Bool {
    guard picks.count == 1, let item = picks.first?.item else { return false }
    return item.kind.isTitle && state.context.library.marks[item.id] != nil
  }
}

extension ChoiceOverlay {
  fileprivate init(linking imported: Item, to pick: Pick) {
    self.init(
      title: pick.item.nameAndYear,
      choices: [
        Choice(label: "Link the imported \(imported.name.quoted) to it") {
          $0.apply(.match(imported, to: Addition(pick.item, pick.detail)))
        },
        Choice(label: "Choose another title for this one") { $0.pageToOpen = MatchScreen(pick.item, goesOn: false) },
      ])
  }
}
