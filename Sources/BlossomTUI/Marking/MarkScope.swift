import Catalog
import Library
import Settings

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

extension CardList {
  var allCards: AllCards { .loaded((0..<count).compactMap(card(at:)), isWhole: progress == .complete) }
}

extension SavedList {
  var allCards: AllCards { .saved(filter) }
}

extension HomeScreen {
  var markScope: MarkScope? { rows.isTopFocused ? nil : .cards(settings.streaming) }
  var focusedList: (any CardList)? { rows.focusedList }
}

extension DashboardScreen {
  var markScope: MarkScope? { .cards("lists") }
  var focusedList: (any CardList)? { focus.map { lists[$0] } }
}

extension UpcomingScreen {
  var markScope: MarkScope? { .cards(list.isUsers ? "mine" : "everything") }
  var focusedList: (any CardList)? { list }
}

extension SearchScreen {
  var markScope: MarkScope? { results.map { .cards($0.narrowing) } ?? .noCards }
  var focusedList: (any CardList)? { results }
}

extension DetailScreen {
  var markScope: MarkScope? { focusedRow == nil ? nil : .cards(item.id) }
  var allCards: AllCards? { focusedRow.map { row in .loaded(row.items.map { Card(item: $0) }, isWhole: true) } }
}

extension DownloadsScreen {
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
