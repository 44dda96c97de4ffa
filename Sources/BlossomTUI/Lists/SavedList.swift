import Catalog
import Library
import Platform
import Settings

/// What a filter finds in the library. It holds only a window around the selection, so its size makes no difference.
///
/// No change puts another title under the user's hand. The selection follows its title through a new order, and if the
/// title leaves the list, its card lingers until the selection moves, unless the library is left empty.
struct SavedList: CardList {
  private struct Lingering {
    let saved: SavedItem
    let index: Int
  }

  /// How many of the cards that left are remembered.
  private static let departureLimit: Int = 200

  var position: ListPosition = .init()
  private(set) var filter: Filter
  private(set) var window: LibraryWindow?
  private(set) var failure: StoreError?
  private let title: String?
  private var isFocused: Bool = false
  private var pending: LibraryRead<WindowQuery>?
  /// What the window was read for. With no revision, it is to be read again.
  private var readFilter: Filter?
  private var readRevision: Int?

  private var lingering: Lingering?
  /// False until the list has caught up with what changed while its tab was away.
  private var mayLinger: Bool = false
  /// The cards that left, the latest last. One that an undo brings back is selected.
  private var departed: [ItemID] = []
  private var expectedBack: ItemID?
  private var undosSeen: Int = 0

  init(_ filter: Filter = Filter(), title: String? = nil) {
    self.filter = filter
    self.title = title
  }

  var kind: Kind { filter.terms.kind ?? .movie }
  var count: Int { (window?.matching ?? 0) + (lingering == nil ? 0 : 1) }
  var provenance: Provenance? { nil }
  var remark: String? { window.flatMap { $0.problem ?? Words.unknown($0.unknown, to: filter.terms) } }
  var sorting: Sorting? { filter.sorting }
  var isUsers: Bool { true }
  var countsDays: Bool { false }
  var pick: Pick? { item(at: position.index).map { Pick(item: $0) } }

  var heading: String {
    if let name = title ?? window?.listName ?? filter.list { return name }
    if filter.isInDoubt { return "Unmatched" }
    return if filter.mayWiden { "Downloads" } else { filter.progress.label }
  }

  var progress: ListProgress {
    if window?.lacksList == true { return .failed(Words.noList(filter.list ?? ""), canRetry: false) }
    return ListProgress(failure: failure, isRead: window != nil, isReading: pending != nil)
  }

  func isCurrent(_ context: Context) -> Bool { readRevision == context.library.revision && readFilter == filter }

  func card(at index: Int) -> Card? {
    saved(at: index).map { Card(item: $0.item, minutes: $0.minutes, services: $0.services) }
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard let read = pending else { return [] }
    return [Subscription(read) { list, result, context in list.receive(result, of: read, &context) }]
  }

  /// Another filter starts at the top.
  mutating func show(_ wanted: Filter) {
    guard wanted != filter else { return }
    filter = wanted
    position = ListPosition()
    lingering = nil
    departed = []
    expectedBack = nil
  }

  mutating func arrive() {
    dropLingeringCard()
    mayLinger = false
  }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    self.isFocused = isFocused
    if !isFocused || position.index != lingering?.index { dropLingeringCard() }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    if undosSeen != context.library.undoCount {
      undosSeen = context.library.undoCount
      if isFocused { expectedBack = departed.last }
    }
    let isCurrent: Bool = isCurrent(context)
    if isCurrent { mayLinger = true }
    if isCurrent && covers(visible) {
      pending = nil
      return
    }
    // A read that is under way is left to finish, or a stream of changes would let none finish.
    guard pending?.query.filter != filter else { return }
    let following: ItemID? = isCurrent ? nil : expectedBack ?? heldItem?.id
    let query = WindowQuery(filter, range: position.window(visible: visible), following: following)
    pending = LibraryRead(query: query, revision: context.library.revision)
  }

  /// The library's lists are read again with every new revision, so there is no service to ask.
  mutating func refresh(fromStart: Bool) {}

  /// The title that must stay selected. None while nobody is looking at the selection.
  private var heldItem: Item? {
    guard readFilter == filter, isFocused || position.index > 0 else { return nil }
    return item(at: position.index)
  }

  private func item(at index: Int) -> Item? { saved(at: index)?.item }

  private func saved(at index: Int) -> SavedItem? {
    guard let window else { return nil }
    var place: Int = index
    if let lingering {
      if index == lingering.index { return lingering.saved }
      if index > lingering.index { place -= 1 }
    }
    return window.items[safe: place - window.offset]
  }

  private func covers(_ visible: Int) -> Bool {
    guard let window else { return true }
    let held: Range<Int> = window.offset..<window.offset + window.items.count
    return position.isCovered(by: held, of: window.matching, visible: visible)
  }

  private mutating func dropLingeringCard() {
    guard let card = lingering.take() else { return }
    noteDeparture(of: card.saved.item)
    if position.index > card.index { position.index -= 1 }
  }

  private mutating func noteDeparture(of item: Item) {
    departed = departed.suffix(Self.departureLimit) + [item.id]
  }

  private mutating func receive(
    _ result: Result<LibraryWindow, StoreError>, of read: LibraryRead<WindowQuery>, _ context: inout Context
  ) {
    pending = nil
    switch result {
    case .failure(let error):
      failure = error
      window = nil
      lingering = nil
      context.report(error)
    case .success(let fresh):
      guard placeSelection(in: fresh, following: read.query.following, context) else {
        readRevision = nil
        return
      }
      failure = nil
      window = fresh
      context.library.noteListRead(in: read.revision)
      for saved in fresh.items { context.library.marks[saved.item.id] = saved.marks }
      if !context.library.pendingChanges.contains(where: \.isUndo) && expectedBack == nil {
        departed.removeAll { id in fresh.items.contains { $0.item.id == id } }
      }
    }
    readFilter = read.query.filter
    readRevision = read.revision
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
    let wasFollowed: Bool = followed == held.id
    var index: Int? = fresh.items.firstIndex { $0.item.id == held.id }.map { fresh.offset + $0 }
    if wasFollowed { index = fresh.position }
    guard index != nil || wasFollowed else { return false }

    lingering = nil
    if let index {
      position.index = index
    } else if isFocused && mayLinger && fresh.total > 0 && !context.library.wasJustDeleted(held) {
      position.index = min(position.index, fresh.matching)
      lingering = Lingering(saved: saved, index: position.index)
    } else {
      noteDeparture(of: held)
    }
    return true
  }
}
