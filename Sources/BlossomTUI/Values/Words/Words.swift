import Catalog
import Library
import Platform
import Settings

/// The sentences on screen.
extension Words {
  static let loading: String = "Loading…"
  static let searching: String = "Searching…"
  static let nothingHere: String = "Nothing here."
  static let partlyBuiltIn: String = "Some rows are built in, since their service did not answer."
  static let notSynced: String = "not synced"
  static let lookingForLiveTitles: String = "Built-in titles, while Blossom looks for live ones…"
  static let noOverview: String = "No description."
  static let noDownloads: String = "No Downloads"
  static let savedTitlesUnread: String = "Downloads can't be read."
  static let nothingToPlay: String = "There is nothing to play here"
  static let trailerNeedsTitle: String = "Only a film or a show has a trailer"
  static let noPreview: String = "iTunes has no preview of this song"
  static let noBrowser: String = "There is no browser here. Scan the code, or copy the link."
  static let noTrailer: String = "No trailer is listed, so here are YouTube's results."
  static let notAWebLink: String = "Its address is not an http or https one, so it was not handed to the player."
  static let previewCredit: String = "provided courtesy of iTunes"
  static let videoPrompt: String = "Type a search or paste a link, then press Enter."
  static let videoPromptDetail: String = "Playlists that you add to config.json show here and on Home."
  static let videoQuota: String = "A YouTube key has 100 searches a day, so this scope waits for Enter."
  static let queryTooLong: String = "A search holds at most \(Limits.queryLength) characters"

  static func withoutCode(_ reason: String) -> String {
    "\(reason) A code needs libqrencode. \(LateLibrary.qrencode.remedy)"
  }

  static func prompt(_ kind: Kind) -> String {
    switch kind {
    case .person: "Search for an actor or a director"
    case .tv: "Search for a TV show"
    default: "Search for a \(kind.rawValue)"
    }
  }

  static func enterToSearch(_ query: String) -> String { "Press Enter to search YouTube for \"\(query)\"" }
  static let onlyInAGrid: String = "That works in Downloads, in Search and on a person's page"
  static let featured: String = "Featured"
  /// The name of one title, or how many there are.
  static func subject(_ items: [Item]) -> String {
    if items.count == 1 { items[0].name } else { counted(items.count, "title") }
  }

  static func afterField(key: String) -> String { "Enter, then \(key)" }
  static func retry(key: String) -> String { "Press \(key) to retry." }
  static func alreadyDeleted(_ item: Item) -> String { "\(item.name) is already deleted" }
  static func copied(_ url: String) -> String { "Copied \(url)" }
  static func deleteOnlyInDownloads(key: String) -> String { "Delete it in Downloads: press \(key)" }
  static let deleteOnlyInEverything: String = "To delete the title, select it in the Everything view"
  static func findingTrailer(_ item: Item) -> String { "Finding the trailer for \(item.name)…" }
  static func offers(in region: String, exist: Bool) -> String {
    exist ? "Where to watch in \(region)" : "Nowhere to stream, rent or buy in \(region)"
  }

  /// Such as `Deleted Heat · u to undo`.
  static func offer(_ action: Action, after summary: String, keys: Bindings) -> String {
    guard let key = keys[action].nonEmpty else { return summary }
    return "\(summary) · \(key) to \(action.label)"
  }

  static func waiting(for changes: [Change], isFetching: Bool) -> String {
    var what = changes.first?.description ?? ""
    if changes.count > 1 { what += " and \(counted(changes.count - 1, "more change"))" }
    if isFetching { return "Still \(what). The show's episodes are being fetched." }
    return "Still \(what). Another program is holding Downloads, or its disk is slow."
  }

  static func howToGiveUp(afterSeconds seconds: Int) -> String {
    "Waiting up to \(seconds) seconds. Ctrl-C gives up."
  }

  /// Longest first.
  static func toFillIn(_ count: Int, _ activity: RefreshActivity) -> [String] {
    let titles = counted(count, "title")
    let sentence: String =
      switch activity {
      case .working: "Filling in \(titles)"
      case .putOff: "\(titles) to fill in later"
      case .offline: "\(titles) to fill in once online"
      }
    return [sentence, "\(count) to fill in"]
  }

  /// Such as `3 / 20+`, after a gap. Empty for an empty list.
  static func place(_ index: Int, of count: Int, isComplete: Bool = true) -> String {
    guard count > 0 else { return "" }
    return "  \(index + 1) / \(count)\(isComplete ? "" : "+")"
  }

  /// Why Downloads shows nothing though it holds something, and the key that helps.
  static func nothingShown(by filter: Filter, hasTMDBKey: Bool, keys: Bindings) -> (heading: String, advice: String) {
    let seeTheRest = "Press \(keys[.showWatched]) to see the rest."
    let widen = "Press \(keys[.narrow]) to narrow it less."
    if !hasTMDBKey && filter.terms.all.contains(where: { $0.field == .on }) {
      return ("Only TMDB knows what streams where", "To add its key, \(viaPalette("key", keys: keys)). \(widen)")
    }
    if let suggestion = filter.terms.suggestion { return (noResults(filter.terms.text), suggestion) }
    if filter.terms.hasFields { return (nothingHere, widen) }
    if !filter.terms.isEmpty { return (noResults(filter.terms.text), filter.progress == .all ? "" : seeTheRest) }
    if let list = filter.list, filter.progress == .all {
      return ("Nothing on \(list) yet", "Press \(keys[.addToList]) on any title to put it here.")
    }
    if filter.isOwned && filter.progress == .all { return (noOwnedTitles, howToAddFolder(key: keys[.palette])) }
    if filter.isInDoubt && filter.progress == .all { return (allMatched, "") }
    if filter.progress == .unwatched { return ("Nothing is left in To Watch", seeTheRest) }
    return ("Nothing watched yet", seeTheRest)
  }

  static let typeToJump: String = "Try: thriller 100"
  static let filterPrompt: String = "A name, or genre:thriller minutes:<100"
  static let peoplePrompt: String = "Type a name to see all of their work"
  static let keptAsRow: String = "Kept on Home. It is one of the rows in config.json"
  static let noRowOfThisView: String = "A row holds titles, so keep it from To Watch, Watched or a list"
  static let alreadyARow: String = "Home has that row already"

  static func noChoice(_ words: [String]) -> String {
    "The panel has no choice for \(words.map(\.quoted).joined(separator: " or ")), so the filter is without it"
  }

  static let marking: String = "Marking…"
  static let nothingToMark: String = "Select a title in a row or a grid to mark it"

  static func marked(_ count: Int) -> String { "\(count) marked" }
  static func markedSoFar(_ count: Int) -> String { "Marked the \(count) that have loaded. The list goes on" }
  static func marksCleared(_ count: Int) -> String { "Cleared \(counted(count, "mark")), since this is another list" }

  static let matchPrompt: String = "A name and year, or a link to IMDb or TMDB"
  static let matchingNeedsService: String = "Matching needs a live service. Start Blossom online to choose."
  static let matchNeedsSavedTitle: String = "That works on a film or a show that you have saved or own"
  static let allMatched: String = "Every title is matched"

  static func notSaved(_ item: Item) -> String { "\(item.name) is not in Downloads" }
  static func howToSearchFurther(key: String) -> String { "Press \(key) to try another name, or to paste a link." }
  static func notMatched(key: String) -> String { "Imported under this name. Press \(key) to say which title it is." }

  static func offerToLink(_ imported: Item, key: String) -> String {
    "\(key) links it to your imported \(imported.nameAndYear.quoted)"
  }

  static func standing(of saved: SavedItem) -> String {
    guard let doubt = saved.marks.doubt else { return "It is \(saved.item.nameAndYear) now. Its history goes with it." }
    return doubt.isGuess ? "Taken for \(saved.item.nameAndYear). \(doubt.reason)" : doubt.reason
  }
}
