import Catalog

/// The runtime of each of some saved items, and where to watch it, from the details that are kept.
package struct OffersQuery: LibraryQuery {
  package struct Offer: Sendable {
    package let minutes: Int?
    package let availability: Availability?
  }

  package let ids: [ItemID]

  package init(_ ids: [ItemID]) { self.ids = ids }

  package var answerWithoutStore: [ItemID: Offer] { [:] }

  package func read(from store: Store) throws -> [ItemID: Offer] {
    var offers: [ItemID: Offer] = [:]
    for id in Set(ids) {
      guard let detail = try store.listedEntry(withID: id)?.factsKey.flatMap(store.detail(at:)) else { continue }
      offers[id] = Offer(minutes: detail.minutes, availability: detail.availability)
    }
    return offers
  }
}
