import Catalog
import Library
import Platform
import Settings
import Terminal

extension ActionGroup {
  static let keeping: ActionGroup = .init(
    heading: "Keeping",
    actions: [.download, .delete, .undo, .redo, .changes, .match, .showWatched, .sort, .reverse, .layout, .random])
}

extension Action {
  static let download: Action = .init(
    "download", "download", keys: ["d"], takesSeveral: true, when: anyIsSaveable, otherwise: alreadyDeleted,
    run: { state, picks in
      let saveable: [Pick] = picks.filter(\.item.isSaveable).uniqued(by: \.item.id)
      state.context.apply(.add(saveable.map { Addition($0.item, $0.detailToKeep) }, list: nil))
    })

  static let delete: Action = .init(
    "delete", "take off, delete", keys: ["x", .delete], takesSeveral: true,
    when: { state, picks in picks.areSuggestions || state.removal != nil && state.anyIsSaved(picks) },
    otherwise: { state, picks in
      guard state.anyIsSaved(picks) else { return nil }
      guard !state.navigation.root.allowsDeleting else { return Words.deleteOnlyInEverything }
      return Words.deleteOnlyInDownloads(key: state.context.keys[Tab.downloads.action])
    },
    run: { state, picks in
      if picks.areSuggestions { return state.context.apply(.dismiss(picks.saveableItems)) }
      guard let removal = state.removal else { return }
      state.context.apply(removal.change(to: picks.saveableItems))
      if state.navigation.hasOpenPage { state.navigation.goBack() }
    })

  static let showWatched: Action = .init("showWatched", "change the view", label: "view", keys: ["v"])
  static let sort: Action = .init("sort", "sort the list", keys: ["s"])
  static let random: Action = .init("random", "pick at random", keys: ["R"])

  static func anyIsSaveable(_ state: AppState, _ picks: [Pick]) -> Bool {
    picks.contains { $0.item.isSaveable } && alreadyDeleted(state, picks) == nil
  }

  /// A key that follows a delete before its card has gone would save the title anew, without its history.
  static func alreadyDeleted(_ state: AppState, _ picks: [Pick]) -> String? {
    guard state.screen.allowsDeleting else { return nil }
    return picks.first { state.context.library.wasJustDeleted($0.item) }.map { Words.alreadyDeleted($0.item) }
  }
}

extension AppState {
  /// Where titles can be deleted, every card counts, so that one which lingers can be dismissed.
  fileprivate func anyIsSaved(_ picks: [Pick]) -> Bool {
    picks.contains { screen.allowsDeleting || context.library.marks[$0.item.id] != nil }
  }
}

extension Pick {
  var detailToKeep: Detail? {
    if detail == nil && item.isWhole { Detail(item) } else { detail }
  }
}

extension [Pick] {
  fileprivate var areSuggestions: Bool { !isEmpty && allSatisfy(\.isSuggestion) }
  var saveableItems: [Item] { map(\.item).filter(\.isSaveable).uniqued(by: \.id) }
}
