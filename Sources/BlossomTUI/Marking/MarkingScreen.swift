import Catalog
import Library

/// What a screen is listing. Marks last only while that stays the same, so that none can be out of the user's reach.
enum MarkScope: Equatable {
  /// What a filter finds in the library, in any order.
  case saved(Filter)
  /// Any other cards, under a value that changes when the user chooses others.
  case cards(AnyHashable)
  /// A view in which nothing can be marked.
  case noCards
}

/// Where to find every card of a list.
enum AllCards {
  /// A service's list may have no end, so it offers those that have come.
  case loaded([Card], isWhole: Bool)
  case saved(Filter)
  case shows(ShowsQuery)
}

/// A screen whose cards can be marked.
protocol MarkingScreen: Screen {
  /// Nil while the focus is on something else, such as a button. Marks then wait unseen, and no key acts on them.
  var markScope: MarkScope? { get }
  var focusedList: (any CardList)? { get }
  /// Those of the row or grid that has the focus.
  var allCards: AllCards? { get }
}

extension MarkingScreen {
  var allCards: AllCards? { focusedList?.allCards }
}

extension CardList {
  var allCards: AllCards { .loaded((0..<count).compactMap(card(at:)), isWhole: progress == .complete) }
}

extension SavedList {
  var allCards: AllCards { .saved(filter) }
}

extension HomeScreen: MarkingScreen {
  var markScope: MarkScope? { rows.isTopFocused ? nil : .cards(settings.streaming) }
  var focusedList: (any CardList)? { rows.focusedList }
}

extension DashboardScreen: MarkingScreen {
  var markScope: MarkScope? { .cards("lists") }
  var focusedList: (any CardList)? { focus.map { lists[$0] } }
}

extension UpcomingScreen: MarkingScreen {
  var markScope: MarkScope? { .cards(list.isUsers ? "mine" : "everything") }
  var focusedList: (any CardList)? { list }
}

extension SearchScreen: MarkingScreen {
  var markScope: MarkScope? { results.map { .cards($0.narrowing) } ?? .noCards }
  var focusedList: (any CardList)? { results }
}

extension DetailScreen: MarkingScreen {
  var markScope: MarkScope? { focusedRow == nil ? nil : .cards(item.id) }
  var focusedList: (any CardList)? { nil }
  var allCards: AllCards? { focusedRow.map { row in .loaded(row.items.map { Card(item: $0) }, isWhole: true) } }
}

extension DownloadsScreen: MarkingScreen {
  var markScope: MarkScope? {
    if page is ShowsScreen { return .cards(field.text) }
    guard page == nil else { return .noCards }
    var unsorted: Filter = list.filter
    unsorted.sorting = Sorting(.name)
    unsorted.isReversed = false
    return .saved(unsorted)
  }

  var focusedList: (any CardList)? {
    guard let page else { return list }
    return (page as? ShowsScreen)?.rows.focusedList
  }
}
