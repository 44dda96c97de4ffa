import Settings
import Terminal

extension ActionGroup {
  static let lists: ActionGroup = .init(heading: "Lists", actions: [.addToList, .moveEarlier, .moveLater, .editList])
}

extension Action {
  static let addToList: Action = .init(
    "addToList", "add to a list", label: "list", keys: ["a"], takesSeveral: true, when: anyIsSaveable,
    otherwise: alreadyDeleted,
    run: { state, picks in state.context.overlay = ListsOverlay(picks.saveableItems) })

  static let moveEarlier: Action = .init("moveEarlier", "move up the list", keys: ["<"], otherwise: onlyInAList)
  static let moveLater: Action = .init("moveLater", "move down the list", keys: [">"], otherwise: onlyInAList)

  static let editList: Action = .init(
    "editList", "rename, delete list", label: "edit list", keys: ["L"], otherwise: onlyInAList)

  private static func onlyInAList(_ state: AppState, _ picks: [Pick]) -> String? { Words.onlyInAList }
}
