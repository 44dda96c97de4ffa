import Catalog
import Library
import Platform
import Terminal

/// Something that happened.
enum Event: Sendable {
  case input(Input)
  case resized(Size)
  case capabilities(Capabilities)
  case reply(Reply)
  /// What Downloads says of these ids. One that is missing from the dictionary is not saved.
  case marks(of: [ItemID], [ItemID: Marks], version: Int)
  case removed(RemovedItem)
  case notRestored(RemovedItem, StoreError)
  case trailer(Trailer, for: Item)
  case playback(PlaybackEvent)
  case notice(Notice)
  /// There is no browser to open this in.
  case noBrowser(url: String, name: String)
}

/// Work that the state wants done for as long as it lists it. The runtime starts what joins the list and cancels
/// what leaves it, so no screen cancels anything and no request is without an owner.
enum Job: Hashable, Sendable {
  case page(Pager.Request)
  case detail(Item, Freshness)
  case trailer(Item, Detail?)
  /// `version` counts the changes to Downloads, so that each one makes a new job.
  case window(Filter, range: Range<Int>, keeping: ItemID?, version: Int)
  case savedUpcoming(from: Day, version: Int)
  case savedCount(version: Int)
  case timer(Timer)
}

enum Timer: Hashable, Sendable {
  case debounce(edit: Int)
  case notice(serial: Int, seconds: Int)
  case moment(Date)
}

/// An answer to a job. Every screen is offered it, and takes it only if it is still waiting for it.
enum Reply: Sendable {
  case storedPage(Pager.Request, Page)
  case page(Pager.Request, Result<Page, CatalogError>)
  case savedDetail(Job, Detail)
  /// Nil where there is no more to know than the card knew.
  case detail(Job, Result<Detail?, CatalogError>)
  /// `position` is where the item to keep selected now stands.
  case window(Job, Result<LibraryWindow, StoreError>, position: Int?)
  case savedUpcoming(Job, [Item])
  case savedCount(Job, Int?)
  case timer(Timer)
  case downloadsChanged
}

/// Work that is done once, whatever happens to the screen that asked for it.
enum Effect: Sendable {
  case change(DownloadsChange)
  case play(PlayRequest)
  case stopPlaying
  case browse(url: String, name: String)
  case copy(String)
  case remember(LastSearch)
  case retryPictures, redraw, suspend, quit
}

enum DownloadsChange: Sendable {
  case save(Item, Detail?)
  case remove(Item)
  case restore(RemovedItem)
  case watched(Item, on: Day?)
  case rate(Item, Int?)
}

/// A line that shows above the footer for a moment, or for a problem until the next key.
struct Notice: Equatable, Sendable {
  let text: String
  var isProblem: Bool = false
}
