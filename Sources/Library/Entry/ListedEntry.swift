import Catalog

/// An entry as a list shows it: one row of `listing`, with what a service said of it.
struct ListedEntry {
  let key: Int
  let lead: RecordID
  let ids: [TitleID]
  let item: Item
  let marks: Marks
  /// Where its facts, details and pictures are in the cache.
  let factsKey: Int?
  let minutes: Int?
  let services: String?

  var standing: Item.Standing { item.standing }

  var saved: SavedItem { SavedItem(item: item, marks: marks, minutes: minutes, services: services) }

  /// The item to show for an entry. Its ids come from the records, since the facts may outlive a guess.
  static func item(ids: [TitleID], lead: Title, facts: Item?) -> Item {
    guard var item = facts else { return lead.item(under: ids) }
    let inFactsOrder: [ItemID] = item.aliases.filter { ids.contains(TitleID($0)) }
    let others: [ItemID] = ids.without(item.titleIDs).compactMap(\.itemID)
    item.aliases = inFactsOrder + others
    item.year = item.year ?? lead.year
    if lead.isAmbiguous && item.standing == .placeholder { item.isAmbiguous = true }
    return item
  }
}
