import Catalog
import Library
import Settings

/// Saving, deleting, listing and marking titles, and undoing that.
extension Rule {
  static func keeping(_ action: Action) -> Rule? {
    switch action {
    case .download: Rule(when: anyIsSaveable, otherwise: alreadyDeleted, run: download)
    case .delete: Rule(when: canDelete, otherwise: whereToDelete, run: delete)
    // Only the store knows whether there is anything to undo or redo, so these always apply.
    case .undo: Rule { state, _ in state.context.take(.undo) }
    case .redo: Rule { state, _ in state.context.take(.redo) }
    case .changes:
      Rule(
        when: { state, _ in !(state.screen is ChangesScreen) }, run: { state, _ in state.context.pageToOpen = .changes }
      )
    case .match: matching
    case .keep:
      Rule(
        when: { state, picks in
          picks.contains { $0.item.isFiles || state.context.library.marks[$0.item.id]?.doubt != nil }
        },
        otherwise: { _, _ in Words.onlyInUnmatched }, run: keep)
    case .random:
      Rule(when: { state, _ in state.canPickAgain }) { state, _ in
        state.navigation.goBack()
        state.perform(.random)
      }
    case .saveCollection: refusing(Words.onlyInACollection)
    case .layout, .reverse: refusing(Words.onlyInAGrid)
    case .addToList:
      Rule(when: anyIsSaveable, otherwise: alreadyDeleted) { state, picks in
        state.context.overlay = ListsOverlay(picks.saveableItems)
      }
    case .moveEarlier, .moveLater, .moveToTop, .moveToBottom, .note, .editList: refusing(Words.onlyInAList)
    case .mark:
      Rule(
        when: canMark, otherwise: { _, _ in Words.nothingToMark },
        run: { state, picks in state.marking.toggle(picks, on: state.markTarget) })
    case .markAll: Rule(when: canMark, otherwise: { _, _ in Words.nothingToMark }, run: markAll)
    default: nil
    }
  }

  static func anyIsSaveable(_ state: AppState, _ picks: [Pick]) -> Bool {
    picks.contains { $0.item.isSaveable } && alreadyDeleted(state, picks) == nil
  }

  /// A key that follows a delete before its card has gone would save the title anew, without its history.
  static func alreadyDeleted(_ state: AppState, _ picks: [Pick]) -> String? {
    guard state.screen.allowsDeleting else { return nil }
    return picks.first { state.context.library.wasJustDeleted($0.item) }.map { Words.alreadyDeleted($0.item) }
  }

  private static func download(_ state: inout AppState, _ picks: [Pick]) {
    let saveable = picks.filter(\.item.isSaveable).uniqued(by: \.item.id)
    state.context.apply(.add(saveable.map { Addition($0.item, $0.detail ?? $0.item.ownDetail) }, list: nil))
  }

  private static func keep(_ state: inout AppState, _ picks: [Pick]) {
    let cards: [Item] = picks.map(\.item).filter(\.isFiles)
    if !cards.isEmpty { state.context.apply(.files(.keep(cards))) }
    if !picks.saveableItems.isEmpty { state.context.apply(.keepAsTheyAre(picks.saveableItems)) }
  }

  private static func canDelete(_ state: AppState, _ picks: [Pick]) -> Bool {
    if picks.areDiaryLines || areSuggestions(picks) || state.isForgettingPositions(of: picks) { return true }
    return state.removal != nil && anyIsSaved(state, picks)
  }

  private static func whereToDelete(_ state: AppState, _ picks: [Pick]) -> String? {
    if picks.contains(where: \.item.isFiles) { return Words.howToDismissFile(key: state.context.keys[.keep]) }
    if state.isInOwned { return Words.filesStay }
    guard anyIsSaved(state, picks) else { return nil }
    guard !state.navigation.root.allowsDeleting else { return Words.deleteOnlyInEverything }
    return Words.deleteOnlyInDownloads(key: state.context.keys[Tab.downloads.action])
  }

  private static func delete(_ state: inout AppState, _ picks: [Pick]) {
    if picks.areDiaryLines {
      return state.context.apply(.deleteLines(picks.map { DiaryLineKey($0.item, $0.viewings) }))
    }
    if areSuggestions(picks) { return state.context.apply(.dismiss(picks.saveableItems)) }
    if state.isForgettingPositions(of: picks) {
      return state.context.apply(.files(.forgetPositions(picks.saveableItems)))
    }
    guard let removal = state.removal else { return }
    state.context.apply(removal.change(to: picks.saveableItems))
    if state.navigation.hasOpenPage { state.navigation.goBack() }
  }

  private static func areSuggestions(_ picks: [Pick]) -> Bool { !picks.isEmpty && picks.allSatisfy(\.isSuggestion) }

  /// Where titles can be deleted, every card counts, so that one which lingers can be dismissed.
  private static func anyIsSaved(_ state: AppState, _ picks: [Pick]) -> Bool {
    picks.contains {
      !$0.item.isFiles && (state.screen.allowsDeleting || state.context.library.marks[$0.item.id] != nil)
    }
  }

  private static func canMark(_ state: AppState, _ picks: [Pick]) -> Bool {
    guard let scope = state.screen.markScope, scope != .noCards else { return false }
    return picks.first.map { $0.item.isSaveable || $0.item.isFiles } ?? false
  }

  private static func markAll(_ state: inout AppState, _ picks: [Pick]) {
    guard let cards = state.screen.allCards else { return }
    state.marking.toggleAll(cards, on: state.markTarget, &state.context)
  }
}
