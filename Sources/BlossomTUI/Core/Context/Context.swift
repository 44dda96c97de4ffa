import Catalog
import Library
import Platform
import Settings
import Terminal

/// What every screen can read, and the few things that any of them may ask for.
struct Context {
  var config: Config
  let keys: Bindings
  /// Whose a list is and what it is called, before its first page says so.
  let expectedOrigin: @Sendable (Listing) -> PageOrigin?
  var secrets: Set<Keys.Secret>
  var hasTMDB: Bool
  /// The host that a TMDB key would go to, where keys.json names another than TMDB's own.
  let unusualKeyAddress: String?
  /// Nil unless the app syncs by itself.
  var syncTarget: SyncTarget?
  var importing: ImportState?
  /// True for all of the one run that says what a key would add.
  var offersKey: Bool = false
  var hasServers: Bool

  /// Nil until the user has chosen one.
  var layout: GridLayout?
  var region: String
  var size: Size
  var theme: Theme
  /// The part of the screen between the header and the footer.
  var body: Rect = .init(Size(0, 0))
  private(set) var now: Date
  private(set) var today: Day
  var random: SeededGenerator
  /// The title that was last opened by being picked at random.
  private(set) var randomPick: ItemID?
  var library: LibraryState = .init()

  var overlay: (any Overlay)?
  /// Opens once `overlay` has closed.
  var waitingOverlay: (any Overlay)?
  /// How many titles the screen beneath the filter panel finds, in words.
  var tally: String = ""
  var hasAskedForServices: Bool = false
  /// The ids of the unseen episodes that the user has asked to see.
  var revealed: Set<String> = []
  var drafts: Drafts = .init()
  var commands: RunningCommands = .init()
  var pageToOpen: PageRequest?
  var viewToShow: DownloadsView?
  var closesPage: Bool = false
  var effects: [Effect] = []
  private(set) var notice: Notice?
  private(set) var noticeSerial: Int = 0

  init(config: Config, catalog: CatalogClient, size: Size, capabilities: Capabilities, now: Date, seed: UInt64) {
    self.config = config
    self.size = size
    self.now = now
    keys = Bindings(config)
    expectedOrigin = { catalog.expectedOrigin(of: $0) }
    secrets = Set(catalog.setup.keys.secrets.keys)
    hasTMDB = catalog.hasTMDB
    unusualKeyAddress = catalog.setup.keys.unusualAddress(for: .tmdbAPIKey)
    hasServers = !catalog.setup.keys.servers.isEmpty
    region = catalog.setup.audience.region
    theme = Theme(config.theme, capabilities)
    today = Day(localAt: now)
    random = SeededGenerator(seed: seed)
    if catalog.setup.isOffline { library.refreshActivity = .offline }
  }

  var nextMidnight: Date { today.adding(days: 1).localStart }

  func terms(_ text: String) -> FilterTerms {
    FilterTerms(text, services: config.services, hasFolders: !config.folders.isEmpty || hasServers)
  }

  /// Whether an episode that the user has not seen keeps its still and synopsis to itself.
  func conceals(_ episode: Episode) -> Bool { !config.showsSpoilers && !revealed.contains(episode.id) }

  mutating func advance(to moment: Date) {
    let day = Day(localAt: moment)
    // A new day or a broadcast brings new episodes, though nothing was written.
    let hasAired = library.nextAiring.map { $0 <= moment } ?? false
    if hasAired { library.nextAiring = nil }
    if hasAired || day != today { library.invalidate() }
    now = moment
    today = day
  }

  mutating func show(_ notice: Notice?) {
    self.notice = notice
    noticeSerial += 1
  }

  mutating func say(_ text: String) { show(Notice(text: text)) }

  /// Tells of a problem, which stays until the next key.
  mutating func warn(_ text: String) { show(Notice(text: text, isProblem: true)) }

  mutating func open(_ pick: Pick?) {
    guard let pick else { return }
    guard !pick.item.isFiles else {
      pageToOpen = .files(pick.item, episode: nil)
      return
    }
    pageToOpen = if pick.item.kind == .person { .person(pick.item) } else { .detail(pick) }
  }

  /// A place in a list that has cards. Picking again never gives the same title.
  mutating func randomPlace(in list: some CardList) -> Int {
    guard list.count > 1, randomPick != nil, list.pick?.item.id == randomPick else {
      return Int.random(in: 0..<list.count, using: &random)
    }
    return (list.position.index + Int.random(in: 1..<list.count, using: &random)) % list.count
  }

  mutating func open(pickedAtRandom pick: Pick?) {
    guard let pick else { return }
    randomPick = pick.item.id
    open(pick)
  }

  mutating func copy(_ url: String) {
    effects.append(.copy(url))
    // A terminal never confirms a copy, so the link shows too.
    say(Words.copied(url))
  }

  /// Reads the library again, syncs it, scans the folders, and retries the pictures that failed.
  mutating func reload() {
    library.invalidate()
    library.toldSyncFailure = nil
    effects += [.retryPictures, .sync, .scan]
  }

  mutating func closeOverlay() { overlay.take()?.cancel(&self) }

  /// For a panel that opens by itself, perhaps while another is open. It waits for one that is being typed in, or the
  /// rest of the text would act as keys, and a note would come back from the editor to no dialog.
  mutating func interrupt(with new: any Overlay) {
    if overlay?.isTyping == true { waitingOverlay = new } else { overlay = new }
  }

  mutating func follow(_ event: CommandEvent) {
    commands.note(event)
    guard case .ended(_, let result) = event else { return }
    guard let earlier = notice, earlier.isProblem else { return show(result) }
    // A problem that has not been seen yet must not be lost to what ends after it.
    warn(earlier.text + "\n" + result.text)
  }

  private static let leastWidthForPosters: Int = 50

  var footerLines: Int { size.height >= 6 ? 1 : 0 }
  var footerGap: Int { size.height >= 14 ? 1 : 0 }
  var layoutHint: Hint { Hint(.layout, showsTable ? "posters" : "table") }

  /// Until the user chooses, posters show only where they are pictures, and several fit.
  var showsTable: Bool {
    layout.map { $0 == .table } ?? (!theme.showsPictures || size.width < Self.leastWidthForPosters)
  }

  mutating func toggleLayout() { layout = showsTable ? .posters : .table }

  /// Where a panel of this size goes: in the middle of all but the footer. It leaves no sliver at its sides.
  func panel(_ wanted: Size) -> Rect {
    var panel = wanted
    if panel.width + 12 > size.width { panel.width = size.width }
    return Rect(size).dropping(bottom: footerLines + footerGap).centring(panel)
  }
}
