import Catalog
import Settings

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
