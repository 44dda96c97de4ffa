import Catalog
import Library
import Platform
import Terminal

/// What every screen can read, and the few things that any of them may ask for.
struct Context {
  let config: Config
  /// Whose a list is and what it is called, before its first page says so.
  let expectedOrigin: @Sendable (Listing) -> Origin?
  let secrets: Set<Keys.Secret>

  var size: Size
  var theme: Theme
  /// The part of the screen between the header and the footer.
  var body: Rect = Rect(Size(0, 0))
  private(set) var now: Date
  private(set) var today: Day
  var random: SeededGenerator
  var marks: [ItemID: Marks] = [:]
  /// The ids whose marks have been looked up since Downloads last changed.
  var checked: Set<ItemID> = []
  /// Counts the changes to Downloads.
  var version: Int = 0

  var overlay: (any Overlay)?
  var pageToOpen: Pick?
  var effects: [Effect] = []
  private(set) var notice: Notice?
  private(set) var noticeSerial: Int = 0

  init(config: Config, catalog: CatalogClient, size: Size, capabilities: Capabilities, now: Date, seed: UInt64) {
    (self.config, self.size, self.now) = (config, size, now)
    expectedOrigin = { catalog.expectedOrigin(of: $0) }
    secrets = Set(catalog.setup.keys.secrets.keys)
    theme = Theme(config.theme, capabilities)
    today = Day(localAt: now)
    random = SeededGenerator(seed: seed)
  }

  var keys: Bindings { config.bindings }

  mutating func advance(to moment: Date) { (now, today) = (moment, Day(localAt: moment)) }

  mutating func show(_ notice: Notice?) {
    self.notice = notice
    noticeSerial += 1
  }

  mutating func say(_ text: String) { show(Notice(text: text)) }
}
