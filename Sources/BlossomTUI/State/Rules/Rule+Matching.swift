import Catalog
import Library
import Settings

/// Saying which title a saved one, or some files, really are.
extension Rule {
  static var matching: Rule {
    Rule(
      when: { state, picks in picks.only.map { !corrections(of: $0, state).isEmpty } ?? false },
      otherwise: { _, _ in Words.matchNeedsSavedTitle }, run: match)
  }

  private static func match(_ state: inout AppState, _ picks: [Pick]) {
    guard let pick = picks.first else { return }
    let choices: [ChoiceOverlay.Choice] = corrections(of: pick, state)
    if let only = choices.only { return only.run(&state.context) }
    state.context.overlay = ChoiceOverlay(title: pick.item.nameAndYear, choices: choices)
  }

  /// In Owned, it is the files that are meant.
  private static func corrections(of pick: Pick, _ state: AppState) -> [ChoiceOverlay.Choice] {
    let item: Item = pick.item
    let library: LibraryState = state.context.library
    func opening(_ page: PageRequest, as label: String) -> ChoiceOverlay.Choice {
      ChoiceOverlay.Choice(label: label) { $0.pageToOpen = page }
    }
    var choices: [ChoiceOverlay.Choice] = []
    if item.kind.isTitle, library.marks[item.id] != nil, !state.isInOwned {
      if let imported = library.lastReceipt(for: item)?.lookalike {
        choices.append(
          ChoiceOverlay.Choice(label: "Link the imported \(imported.name.quoted) to it") {
            $0.apply(.match(imported, to: Addition(item, pick.detail)))
          })
      }
      choices.append(
        opening(PageRequest(correcting: item, goesOn: false, library), as: "Choose another title for this one"))
    }
    guard item.isFiles || library.shelf.owned[item.id] != nil else { return choices }
    if case .episode(let episode) = pick.subject?.part, state.context.copy(for: pick) != nil {
      choices.append(opening(.files(item, episode: episode), as: "Correct the file of \(episode)"))
    }
    return choices + [opening(.files(item, episode: nil), as: "Choose another title for its files")]
  }
}
