import Catalog
import Platform

/// The marks of those items that are saved, perhaps from another source, under the ids that they were asked by.
package struct MarksQuery: LibraryQuery {
  package let items: [Item]

  package init(_ items: [Item]) { self.items = items }

  package var answerWithoutStore: [ItemID: Marks] { [:] }

  package func read(from store: Store) throws -> [ItemID: Marks] {
    try items.reduce(into: [:]) { $0[$1.id] = try store.lead(recognising: $1).flatMap(store.marks(ledBy:)) }
  }
}

/// The saved item that has this id.
package struct SavedItemQuery: LibraryQuery {
  package let id: ItemID

  package init(_ id: ItemID) { self.id = id }

  package var answerWithoutStore: SavedItem? { nil }

  package func read(from store: Store) throws -> SavedItem? { try store.listedEntry(withID: id)?.saved }
}

/// The details that are kept of a saved item.
package struct DetailQuery: LibraryQuery {
  package let item: Item

  package init(_ item: Item) { self.item = item }

  package var answerWithoutStore: Detail? { nil }

  package func read(from store: Store) throws -> Detail? {
    try store.lead(recognising: item).flatMap(store.listedEntry(ledBy:))?.factsKey.flatMap(store.detail(at:))
  }
}

/// The file that is kept of a picture.
package struct PictureQuery: LibraryQuery {
  package let picture: Picture
  /// In pixels. A small poster is left out if it would have to be stretched by more than a third.
  package var width: Int = 0

  package var answerWithoutStore: Bytes? { nil }

  package func read(from store: Store) throws -> Bytes? {
    let takesSmall: Bool = picture.widths.count < 2 || width <= Holdings.smallWidth * 4 / 3
    return try store.picture(picture, takingSmall: takesSmall)
  }
}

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
