import Catalog
import Library
import Platform
import Settings

/// What a filter finds in the library. It holds only a window around the selection, so its size makes no difference.
///
/// The selection follows its title through a new order. If the title leaves the list, its card lingers, unless the
/// library is left empty.
struct SavedList: CardList {
  /// How many of the cards that left are remembered.
  private static let departureLimit: Int = 200

  var position: ListPosition = .init()
  private(set) var filter: Filter
  private(set) var window: LibraryWindow?
  private let title: String?
  private var live: LiveQuery<WindowQuery> = .init()
  private var lingering: Lingering<SavedItem> = .init()
  /// The cards that left, the latest last. One that an undo brings back is selected.
  private var departed: [ItemID] = []
  private var expectedBack: ItemID?
  private var undosSeen: Int = 0

  init(_ filter: Filter = Filter(), title: String? = nil) {
    self.filter = filter
    self.title = title
  }

  var kind: Kind { filter.terms.kind ?? .movie }
  var count: Int { (window?.matching ?? 0) + (lingering.held == nil ? 0 : 1) }
  var failure: StoreError? { live.failure }
  var remark: String? { window.flatMap { $0.problem ?? Words.unknown($0.unknown, to: filter.terms) } }
  var sorting: Sorting? { filter.sorting }
  var isUsers: Bool { true }
  var isAllSaved: Bool { !filter.isOwned }
  var allCards: AllCards { .saved(filter) }

  var heading: String {
    if let name = title ?? window?.listName ?? filter.list { return name }
    if filter.isInDoubt || filter.isOwned { return filter.view.name }
    return if filter.mayWiden { "Downloads" } else { filter.progress.label }
  }

  var progress: ListProgress {
    if window?.lacksList == true { return .failed(Words.noList(filter.list ?? ""), canRetry: false) }
    return ListProgress(failure: failure, isRead: window != nil, isReading: live.isWaiting)
  }

  func isCurrent(_ context: Context) -> Bool { live.currentQuery(context)?.filter == filter }

  func card(at index: Int) -> Card? {
    saved(at: index).map { Card(item: $0.item, note: $0.listNote, minutes: $0.minutes, services: $0.services) }
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    live.listSubscriptions(at: \Self.live) { list, window, read, context in list.take(window, of: read, &context) }
  }

  /// Another filter starts at the top.
  mutating func show(_ wanted: Filter) {
    guard wanted != filter else { return }
    filter = wanted
    position = ListPosition()
    lingering.held = nil
    departed = []
    expectedBack = nil
  }

  mutating func arrive() {
    dropLingeringCard()
    lingering.hasCaughtUp = false
  }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    lingering.isFocused = isFocused
    if lingering.isOver(at: position) { dropLingeringCard() }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    if undosSeen != context.library.undoCount {
      undosSeen = context.library.undoCount
      if lingering.isFocused { expectedBack = departed.last }
    }
    let isCurrent = isCurrent(context)
    if isCurrent { lingering.hasCaughtUp = true }
    if isCurrent && covers(visible) { return live.rest() }
    let following: ItemID? = isCurrent ? nil : expectedBack ?? heldItem?.id
    let query = WindowQuery(filter, range: position.window(visible: visible), following: following)
    live.start(query, context, unlessReading: { $0.filter == query.filter })
  }

  /// The title that must stay selected. None while nobody is looking at the selection.
  private var heldItem: Item? {
    guard live.lastQuery?.filter == filter, lingering.isFocused || position.index > 0 else { return nil }
    return saved(at: position.index)?.item
  }

  private func saved(at index: Int) -> SavedItem? {
    guard let window else { return nil }
    var place = index
    if let held = lingering.held {
      if index == held.index { return held.card }
      if index > held.index { place -= 1 }
    }
    return window.items[safe: place - window.offset]
  }

  private func covers(_ visible: Int) -> Bool {
    guard let window else { return true }
    let held = window.offset..<window.offset + window.items.count
    return position.isCovered(by: held, of: window.matching, visible: visible)
  }

  private mutating func dropLingeringCard() {
    guard let released = lingering.release(from: &position) else { return }
    noteDeparture(of: released.card.item)
  }

  private mutating func noteDeparture(of item: Item) {
    departed = departed.suffix(Self.departureLimit) + [item.id]
  }

  private mutating func take(_ fresh: LibraryWindow?, of read: LibraryRead<WindowQuery>, _ context: inout Context)
    -> Bool
  {
    guard let fresh else {
      window = nil
      lingering.held = nil
      return true
    }
    guard placeSelection(in: fresh, following: read.query.following, context) else { return false }
    window = fresh
    context.library.note(fresh.items, listedIn: read.revision)
    if !context.library.pendingChanges.contains(where: \.isUndo) && expectedBack == nil {
      departed.removeAll { id in fresh.items.contains { $0.item.id == id } }
    }
    return true
  }

  /// False if this window does not tell what became of the selected title, so that another must be read.
  private mutating func placeSelection(in fresh: LibraryWindow, following followed: ItemID?, _ context: Context) -> Bool
  {
    if followed != nil && followed == expectedBack {
      expectedBack = nil
      if let index = fresh.position {
        dropLingeringCard()
        position.index = index
        return true
      }
    }
    guard let held = heldItem, let saved = saved(at: position.index) else { return true }
    let wasFollowed = followed == held.id
    var index: Int? = fresh.items.firstIndex { $0.item.id == held.id }.map { fresh.offset + $0 }
    if wasFollowed { index = fresh.position }
    guard index != nil || wasFollowed else { return false }

    lingering.held = nil
    if let index {
      position.index = index
    } else if lingering.isAllowed && fresh.total > 0 && !context.library.wasJustDeleted(held) {
      lingering.hold(saved, at: &position, among: fresh.matching)
    } else {
      noteDeparture(of: held)
    }
    return true
  }
}
