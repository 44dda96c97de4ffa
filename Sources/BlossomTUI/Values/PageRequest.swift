import Catalog
import Library

/// A page to open on top of the screen that shows.
enum PageRequest {
  case detail(Pick)
  case person(Item)
  case viewings(of: Item, at: ViewingKey?)
  case match(Item, goesOn: Bool)
  case changes
  case services
}
