import Catalog
import Library
import Platform

/// An order as `--sort` and a row's `sort` name it, such as `year` or, the other way round, `-year`.
package struct Sorting: Hashable, Sendable {
  private static let named: [(name: String, order: Filter.Order)] = [
    ("name", .name), ("added", .added), ("year", .year), ("minutes", .minutes), ("rating", .publicRating),
    ("mine", .ownRating), ("watched", .watched), ("where", .services), ("best", .rating),
  ]
  private static let synonyms: [String: String] = [
    "title": "name", "runtime": "minutes", "myrating": "mine", "watchedon": "watched",
  ]

  package static var names: [String] { named.map(\.name) }

  package let order: Filter.Order
  package let isReversed: Bool

  package init?(_ text: String) {
    let typed = String(text.trimmed.trimmingPrefix("-")).lowercased()
    guard let known = Self.named.first(where: { $0.name == Self.synonyms[typed] ?? typed }) else { return nil }
    order = known.order
    isReversed = text.trimmed.hasPrefix("-")
  }

  package init(_ order: Filter.Order, isReversed: Bool = false) {
    self.order = order
    self.isReversed = isReversed
  }

  package var name: String? {
    guard let name = Self.named.first(where: { $0.order == order })?.name else { return nil }
    return if isReversed { "-" + name } else { name }
  }

  /// Whether the latest or the highest comes first.
  package var isFalling: Bool { [.name, .minutes, .services, .place].contains(order) == isReversed }

  /// A title that is not saved has nothing else to be sorted by.
  package var suitsUnsavedTitles: Bool { [.name, .year, .publicRating, .rating].contains(order) }

  /// Whether it goes by what only a title's details tell, and not its card.
  package var needsDetails: Bool { order == .minutes || order == .services }

  /// The same order as the store gives, for a list that is in memory. Equal titles keep their places.
  package func sort<Element>(_ elements: [Element], by facts: (Element) -> SortingFacts) -> [Element] {
    func sorted<Key: Comparable>(on key: (SortingFacts) -> Key?) -> [Element] {
      let keyed: [(key: Key?, element: Element)] = elements.map { (key(facts($0)), $0) }
      let known: [(key: Key, element: Element)] = keyed.compactMap { key, element in key.map { ($0, element) } }
      return known.sorted { isFalling ? $0.key > $1.key : $0.key < $1.key }.map(\.element)
        + keyed.filter { $0.key == nil }.map(\.element)
    }
    return switch order {
    case .name: sorted { $0.item.name.folded }
    case .added: sorted(on: \.marks?.added)
    case .year: sorted(on: \.item.year)
    case .minutes: sorted(on: \.minutes)
    case .watched: sorted(on: \.marks?.watchedOn)
    case .publicRating: sorted(on: \.item.rating)
    case .ownRating: sorted(on: \.marks?.rating)
    case .rating: sorted { $0.marks?.rating.map(Double.init) ?? $0.item.rating }
    case .services: sorted { $0.services?.folded }
    case .place: elements
    }
  }

  /// Nil for the order that a filter's view has anyway.
  package static func name(ofOrderIn filter: Filter) -> String? {
    guard filter.isReversed || filter.order != filter.orders.first else { return nil }
    return filter.sorting.name
  }
}

/// What a title is sorted by.
package struct SortingFacts {
  package let item: Item
  package var marks: Marks?
  package var minutes: Int?
  package var services: String?

  package init(_ item: Item, marks: Marks?, minutes: Int? = nil, services: String? = nil) {
    self.item = item
    self.marks = marks
    self.minutes = minutes
    self.services = services
  }
}

extension Filter {
  /// The orders on offer, the usual one first.
  package var orders: [Order] {
    let sorted: [Order] = [.name, .added, .year, .rating, .minutes, .watched]
    return if list == nil { sorted } else { [.place] + sorted }
  }

  package var sorting: Sorting {
    get { Sorting(order, isReversed: isReversed) }
    set {
      order = newValue.order
      isReversed = newValue.isReversed
    }
  }
}

extension [Suggestion] {
  package func sorted(by sorting: Sorting?) -> [Suggestion] {
    sorting?.sort(self) { SortingFacts($0.item, marks: nil) } ?? self
  }
}
