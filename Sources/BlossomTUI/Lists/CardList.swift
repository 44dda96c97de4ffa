import Catalog
import Library
import Platform
import Terminal

/// A list of any length and the user's place in it: a service's, or one from the library.
protocol CardList: Subscriber {
  /// What its cards are shaped for.
  var kind: Kind { get }
  var heading: String { get }
  var count: Int { get }
  var position: ListPosition { get set }
  var progress: ListProgress { get }
  /// Nil for the user's own lists.
  var provenance: Provenance? { get }
  /// What the user should know of it, such as that it is incomplete.
  var remark: String? { get }
  /// Nil for the order that its source gave.
  var sorting: Sorting? { get }
  /// Whether it comes from the library and not from a service.
  var isUsers: Bool { get }
  /// Whether all of its titles are saved, so that no card need say so.
  var isAllSaved: Bool { get }
  /// Whether its row takes no room just now.
  var isHidden: Bool { get }
  /// Whether its cards depend on what day it is.
  var countsDays: Bool { get }
  /// Whether its cards can give a table their runtimes and services.
  var knowsDetails: Bool { get }
  var pick: Pick? { get }
  /// Where to find every card, also those that it does not hold just now.
  var allCards: AllCards { get }
  /// What the footer offers for its cards.
  var hints: [Hint] { get }
  /// What it says when it is complete and has no cards.
  var emptyMessage: String { get }

  /// Nil for a place that is empty or not read yet.
  func card(at index: Int) -> Card?

  /// Its screen's tab was chosen.
  mutating func arrive()
  /// Call after every event, before the position is settled.
  mutating func noteSelection(isFocused: Bool, _ context: Context)
  /// Asks for what lies around the selection and up to `index`, on a screen that shows `visible` cards at once.
  mutating func load(near index: Int, visible: Int, _ context: Context)
  /// Call after the position is settled. It fetches what a table shows or is sorted by, and a card does not say.
  mutating func settle(in grid: Grid, _ context: Context)
  /// Asks its service again: for the page that failed, or else from the start.
  mutating func refresh(fromStart: Bool)
}

enum ListProgress: Equatable {
  case unstarted, loading
  /// There is more to fetch when the selection comes near it.
  case partial
  case complete
  case failed(String, canRetry: Bool)

  var hasFailed: Bool {
    if case .failed = self { true } else { false }
  }
}

/// Whose titles show, and how fresh they are.
struct Provenance {
  let service: Service
  /// Nil for what is built in, and until the first page has come.
  var fetched: Date?
  /// Why this is an old copy, a stand-in or not there at all.
  var failure: CatalogError?
  var remark: String?
  var isLoading: Bool = false
  var couldNotRefresh: Bool = false

  /// When it was fetched, if that is old enough to mention.
  func staleSince(at now: Date) -> Date? {
    guard let fetched, couldNotRefresh || now.timeIntervalSince(fetched) > 6 * 3600 else { return nil }
    return fetched
  }
}

extension ListChoice {
  /// `text` is a filter's.
  func makeList(title: String? = nil, where text: String = "", _ context: Context) -> any CardList {
    let terms: FilterTerms = context.terms(text)
    switch self {
    case .catalog(let listing):
      return PagedList(ListNarrowing(listing, terms: terms, hasTMDB: context.hasTMDB), title: title, context)
    case .all(let kind):
      return PagedList(ListNarrowing(among: kind, terms: terms, hasTMDB: context.hasTMDB), title: title, context)
    case .library(var filter):
      filter.terms = terms
      return SavedList(filter, title: title)
    case .upNext:
      var list = ShowList(.upNext, heading: title ?? "Up Next")
      list.terms = terms
      return list
    case .upcoming:
      let releases = ListNarrowing(.upcoming, terms: terms, hasTMDB: context.hasTMDB)
      return ComingList(among: PagedList(releases, title: title, context), terms: terms)
    case .forYou(let sorting): return SuggestionList(title: title, terms: terms, sorting: sorting, context)
    case .calendar: return ComingList(among: nil, title: title, terms: terms)
    }
  }
}
