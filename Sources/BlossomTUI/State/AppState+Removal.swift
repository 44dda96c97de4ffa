import Catalog
import Library

/// What the delete key does to a title. That depends on the view of Downloads in which the title was found.
enum Removal: Equatable {
  case fromToWatch
  case fromList(String)
  case wholeTitle

  func change(to items: [Item]) -> Change {
    switch self {
    case .fromToWatch: .takeOffToWatch(items)
    case .fromList(let name): .list(name, .takeOff(items))
    case .wholeTitle: .remove(items)
    }
  }
}

extension DownloadsView {
  /// Nil for a view of viewings or files, where nobody expects a key to delete a title.
  fileprivate var removal: Removal? {
    switch self {
    case .titles(.unwatched): .fromToWatch
    case .list(let name): .fromList(name)
    case .titles, .shows, .unmatched: .wholeTitle
    case .owned, .diary, .stats: nil
    }
  }
}

extension AppState {
  /// The head of a title's page does as the view beneath it. Nil on the other cards that pages lead to, such as similar
  /// titles and a person's work, and outside Downloads.
  var removal: Removal? {
    guard let downloads = navigation.root as? DownloadsScreen else { return nil }
    guard navigation.hasOpenPage else { return downloads.view.removal }
    guard let page = screen as? DetailScreen, page.stack.focus == 0 else { return nil }
    return downloads.view.removal
  }

  /// Whether Owned shows, or a page that was opened from it.
  var isInOwned: Bool { (navigation.root as? DownloadsScreen)?.view == .owned }

  /// In Up Next, the key takes away where something was left, which is how a half-watched film leaves that row.
  func isForgettingPositions(of picks: [Pick]) -> Bool {
    guard removal == nil, screen.focusedList is ShowList, !picks.isEmpty else { return false }
    return picks.allSatisfy { context.copy(for: $0)?.resume != nil }
  }

  /// What the footer and the palette call the delete key, where that is not its usual word.
  var removalLabel: String? {
    switch removal {
    case .fromList: return "take off"
    case .fromToWatch:
      let marks: [Marks] = (marked?.sample ?? picks).compactMap { context.library.marks[$0.item.id] }
      guard !marks.allSatisfy(\.isBare) else { return nil }
      return "take off"
    case .wholeTitle:
      // The other keys on these cards act on one episode.
      guard (screen as? DownloadsScreen)?.view == .shows else { return nil }
      return "delete show"
    case nil: return if isForgettingPositions(of: marked?.sample ?? picks) { "forget the place" } else { nil }
    }
  }
}
