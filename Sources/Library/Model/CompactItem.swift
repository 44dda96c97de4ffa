import Catalog

/// An item that takes little room if it has only ids, a name and a year, as most of a large file's rows do.
@propertyWrapper
package enum CompactItem: Equatable, Sendable {
  case bare(ItemID, name: String, year: Int?, aliases: [ItemID])
  indirect case described(Item)

  package init(wrappedValue item: Item) {
    if item == Self.item(item.id, name: item.name, year: item.year, aliases: item.aliases) {
      self = .bare(item.id, name: item.name, year: item.year, aliases: item.aliases)
    } else {
      self = .described(item)
    }
  }

  package var wrappedValue: Item {
    get {
      switch self {
      case .bare(let id, let name, let year, let aliases): Self.item(id, name: name, year: year, aliases: aliases)
      case .described(let item): item
      }
    }
    set { self = CompactItem(wrappedValue: newValue) }
  }

  private static func item(_ id: ItemID, name: String, year: Int?, aliases: [ItemID]) -> Item {
    var item = Item(id: id, name: name, year: year)
    item.aliases = aliases
    return item
  }
}
