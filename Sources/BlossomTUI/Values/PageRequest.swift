import Catalog
import Library

/// A page to open on top of the screen that shows.
enum PageRequest {
  case detail(Pick)
  case person(Item)
  case viewings(of: Item, at: ViewingKey?)
  case match(Item, goesOn: Bool)
  /// Which title some files are: a card's in Unmatched, an owned title's, or one episode's.
  case files(Item, episode: EpisodeReference?)
  case numbering(of: Item)
  case changes
  case services
  case importing

  /// The page for what is most likely wrong with a title.
  init(correcting item: Item, goesOn: Bool, _ library: LibraryState) {
    guard !item.isFiles else {
      self = .files(item, episode: nil)
      return
    }
    self = library.marks[item.id]?.doubt == .unplaced ? .numbering(of: item) : .match(item, goesOn: goesOn)
  }
}
