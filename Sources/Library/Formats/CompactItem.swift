import Catalog

/// An item that takes little room if it has only an id, a name and a year, as most of a large file's rows do.
@propertyWrapper
enum CompactItem: Equatable, Sendable {
  case bare(ItemID, name: String, year: Int?)
  indirect case described(Item)

  init(wrappedValue item: Item) {
    if item == Item(id: item.id, name: item.name, year: item.year) {
      self = .bare(item.id, name: item.name, year: item.year)
    } else {
      self = .described(item)
    }
  }

  var wrappedValue: Item {
    get {
      switch self {
      case .bare(let id, let name, let year): Item(id: id, name: name, year: year)
      case .described(let item): item
      }
    }
    set { self = CompactItem(wrappedValue: newValue) }
  }
}
