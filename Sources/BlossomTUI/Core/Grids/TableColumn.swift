import Catalog
import Library
import Settings

/// What a table can show of each title, from left to right.
enum TableColumn: CaseIterable {
  case name, byline, year, minutes, rating, ownRating, services, watched, added

  /// Those worth showing, the most wanted first, since a narrow table leaves out the last.
  static func wanted(for list: some CardList) -> [TableColumn] {
    guard list.kind.isTitle else { return list.kind == .person ? [.name, .byline] : [.name, .byline, .year] }
    guard list.knowsDetails else { return [.name, .year, .rating, .ownRating] }
    guard let saved = list as? SavedList else { return [.name, .year, .rating, .minutes, .services, .ownRating] }
    if saved.filter.withoutTerms.progress == .unwatched { return [.name, .year, .minutes, .rating, .services, .added] }
    return [.name, .year, .ownRating, .watched, .minutes, .rating, .services, .added]
  }

  var heading: String {
    switch self {
    case .name: "Title"
    case .byline: ""
    case .year: "Year"
    case .minutes: "Min"
    case .rating: "★"
    case .ownRating: "♥"
    case .services: "Where"
    case .watched: "Watched"
    case .added: "Added"
    }
  }

  /// With room for the arrow of the order. The name has this at least.
  var width: Int {
    switch self {
    case .name: 28
    case .byline: 24
    case .year: 5
    case .minutes: 4
    case .rating: 4
    case .ownRating: 2
    case .services: 14
    case .watched, .added: 11
    }
  }

  var order: Filter.Order? {
    switch self {
    case .name: .name
    case .byline: nil
    case .year: .year
    case .minutes: .minutes
    case .rating: .publicRating
    case .ownRating: .ownRating
    case .services: .services
    case .watched: .watched
    case .added: .added
    }
  }

  var isNumber: Bool { [.minutes, .rating, .ownRating].contains(self) }

  func text(of card: Card, marks: Marks?, today: Day) -> String? {
    switch self {
    case .name: card.item.name
    case .byline: card.item.byline
    case .year: card.item.year.map(String.init)
    case .minutes: card.minutes.map(String.init)
    case .rating: card.item.rating.map(Words.score)
    case .ownRating: marks?.rating.map(String.init)
    case .services: card.services
    case .watched: marks?.watchedOn.map { Words.date($0, today: today) }
    case .added: marks.map { Words.date(Day(localAt: $0.added), today: today) }
    }
  }
}

extension Sorting {
  /// What a click on a column's heading gives: its order, or if that is the order already, its reverse.
  init(_ order: Filter.Order, after current: Sorting?) {
    self.init(order, isReversed: current == Sorting(order))
  }

}
