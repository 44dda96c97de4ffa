import Catalog
import Library
import Platform

/// An order as `--sort` and a row's `sort` name it, such as `year` or, the other way round, `-year`.
package struct Sorting: Hashable, Sendable {
  /// What a title is compared by.
  package enum Key: Comparable {
    case number(Double)
    case text(String)
  }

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
    sort(keyed: elements.map { (key(of: facts($0)), $0) })
  }

  /// Those with no key come last.
  package func sort<Element>(keyed: [(key: Key?, element: Element)]) -> [Element] {
    let isFalling: Bool = isFalling
    let places: [Int] = keyed.indices.sorted { one, other in
      guard let first = keyed[one].key else { return false }
      guard let second = keyed[other].key else { return true }
      return if isFalling { first > second } else { first < second }
    }
    return places.map { keyed[$0].element }
  }

  package func key(of facts: SortingFacts) -> Key? {
    func number(_ value: Int?) -> Key? { value.map { .number(Double($0)) } }
    return switch order {
    case .name: .text(facts.item.name.folded)
    case .added: facts.marks.map { .number($0.added.timeIntervalSince1970) }
    case .year: number(facts.item.year)
    case .minutes: number(facts.minutes)
    case .watched: facts.marks?.watchedOn.map { .text($0.description) }
    case .publicRating: facts.item.rating.map(Key.number)
    case .ownRating: number(facts.marks?.rating)
    case .rating: number(facts.marks?.rating) ?? facts.item.rating.map(Key.number)
    case .services: facts.services.map { .text($0.folded) }
    case .place: nil
    }
  }

  /// Nil for the order that a filter's view has anyway.
  package static func name(ofOrderIn filter: Filter) -> String? {
    guard filter.isReversed || filter.order != filter.orders.first else { return nil }
    return filter.sorting.name
  }
}

/// What a title is sorted by.
package struct SortingFacts: Sendable {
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
