import Library
import Platform

/// An order as `--sort` and a row's `sort` name it, such as `year` or, the other way round, `-year`.
package struct Sorting: Hashable, Sendable {
  private static let named: [(name: String, order: Filter.Order)] = [
    ("name", .name), ("added", .added), ("year", .year), ("minutes", .minutes), ("rating", .publicRating),
    ("mine", .ownRating), ("watched", .watched), ("best", .rating),
  ]
  private static let synonyms: [String: String] = [
    "title": "name", "runtime": "minutes", "myrating": "mine", "watchedon": "watched",
  ]

  package static var names: [String] { named.map(\.name) }

  package let order: Filter.Order
  package let isReversed: Bool

  package init?(_ text: String) {
    let typed: String = String(text.trimmed.trimmingPrefix("-")).lowercased()
    guard let known = Self.named.first(where: { $0.name == Self.synonyms[typed] ?? typed }) else { return nil }
    order = known.order
    isReversed = text.trimmed.hasPrefix("-")
  }

  /// Nil for the order that a filter's view has anyway.
  static func name(ofOrderIn filter: Filter) -> String? {
    guard filter.isReversed || filter.order != filter.orders.first else { return nil }
    return named.first { $0.order == filter.order }.map { (filter.isReversed ? "-" : "") + $0.name }
  }
}
