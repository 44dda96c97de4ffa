import Catalog
import Library
import Platform
import Settings

/// A service's endless list, fetched a page at a time.
struct PagedList: CardList {
  /// A selection further down than this is not followed through a refresh, since that would take too many requests.
  private static let followedDepth: Int = 200

  var position: ListPosition = .init()
  /// A pasted link may lead to another kind than the list was asked for.
  private(set) var kind: Kind
  let narrowing: ListNarrowing
  private var pager: Pager
  /// The titles from before a refresh. They stay on the screen until the new pages reach the selected one.
  private var outgoing: [Item]?
  private var isFocused: Bool = false
  private(set) var sorting: Sorting?
  /// Its items in that order. Nil while there is none.
  private var sortedItems: [Item]?
  private var columns: TableFacts
  private var retries: RetrySchedule = .init()
  private let title: String?
  private let expected: PageOrigin?

  init(_ listing: Listing, title: String? = nil, _ context: Context) {
    self.init(ListNarrowing(listing), title: title, context)
  }

  init(_ narrowing: ListNarrowing, title: String? = nil, _ context: Context) {
    self.narrowing = narrowing
    self.title = title
    pager = Pager(narrowing.listing)
    columns = TableFacts(context)
    kind = narrowing.listing.kind
    expected = context.expectedOrigin(narrowing.listing)
  }

  var listing: Listing { pager.listing }
  var count: Int { items.count }
  var heading: String { title ?? (pager.origin ?? expected)?.heading ?? listing.selectionHeading ?? "" }
  var items: [Item] { sortedItems ?? unsortedItems }
  private var unsortedItems: [Item] { outgoing ?? pager.items }
  var isUsers: Bool { false }
  var knowsDetails: Bool { columns.canFetchDetails }

  var progress: ListProgress {
    if let refusal = narrowing.refusal { return .failed(refusal, canRetry: false) }
    return switch pager.phase {
    case .ready(nil): .unstarted
    case .ready: .partial
    case .loading: .loading
    case .complete: .complete
    case .failed(_, let error): .failed(error.description, canRetry: error.reason != .keyMissing)
    }
  }

  var provenance: Provenance? {
    guard let origin = pager.origin ?? expected else { return nil }
    return Provenance(
      service: origin.service, fetched: origin.fetched, failure: pager.failure ?? origin.failure, remark: origin.remark,
      isLoading: pager.request != nil, couldNotRefresh: origin.failure != nil || pager.phase.failedOnFirstPage)
  }

  var pick: Pick? {
    guard let item = card(at: position.index)?.item else { return nil }
    let isInPlaylist = item.kind == .video && sorting == nil && outgoing == nil
    return Pick(item: item, playlist: isInPlaylist ? pager : nil)
  }

  func card(at index: Int) -> Card? {
    let items: [Item] = items
    guard items.indices.contains(index) else { return nil }
    return columns.card(of: items[index])
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let facts: [Subscription<Self>] = columns.subscriptions(at: \Self.columns, context)
    guard let request = pager.request else {
      guard let moment = retries.next, mayRetry else { return facts }
      return facts + [Subscription(Timer.moment(moment)) { list, _, _ in list.retry() }]
    }
    let page = Subscription<Self>(PageJob(request: request, narrowing: narrowing)) { list, answer, context in
      switch answer {
      case .stored(let page): if let page { list.pager.preview(page, for: request) }
      case .fetched(let result): list.receive(result, for: request, &context)
      }
    }
    return facts + [page]
  }

  /// Only the titles that have come so far can be sorted.
  mutating func sort(by chosen: Sorting?, _ context: Context) {
    sorting = chosen
    position = ListPosition()
    sortedItems = nil
    sortAgain(context)
  }

  mutating func settle(in grid: Grid, _ context: Context) {
    columns.want(items, from: position.first, in: grid, sorting: sorting, context)
    sortAgain(context)
  }

  /// How a grid of a service's titles carries out the actions that Downloads' does. Nil for any other.
  static func handler(for action: Action) -> ((inout PagedList, Grid, inout Context) -> Void)? {
    switch action {
    case .layout: return { _, _, context in context.toggleLayout() }
    case .reverse:
      return { list, _, context in
        let current = list.sorting ?? Sorting(.name)
        list.sort(by: Sorting(current.order, isReversed: !current.isReversed), context)
      }
    case .sort:
      return { list, grid, context in
        let usual: [Filter.Order] = list.kind.isTitle ? [.name, .year, .publicRating] : [.name]
        let orders: [Filter.Order?] = [nil] + grid.orders(of: list, startingWith: usual)
        let next: Filter.Order? = orders.cycling(from: list.sorting?.order, by: 1)
        list.sort(by: next.map { Sorting($0) }, context)
        context.say(next?.label ?? "In the source's order")
      }
    case .random:
      return { list, _, context in
        guard list.count > 0 else { return }
        list.position.index = context.randomPlace(in: list)
        context.open(pickedAtRandom: list.pick)
      }
    default: return nil
    }
  }

  /// The selection stays with its title, unless it is at the top.
  private mutating func sortAgain(_ context: Context) {
    guard let sorting else { return }
    let selected: ItemID? = position.index > 0 ? items[safe: position.index]?.id : nil
    let sorted: [Item] = sorting.sort(unsortedItems) { item in
      let card = columns.card(of: item)
      return SortingFacts(item, marks: context.library.marks[item.id], minutes: card.minutes, services: card.services)
    }
    sortedItems = sorted
    if let index = sorted.firstIndex(where: { $0.id == selected }) { position.index = index }
  }

  mutating func arrive() {}

  mutating func noteSelection(isFocused: Bool, _ context: Context) { self.isFocused = isFocused }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    guard narrowing.refusal == nil else { return }
    pager.loadMore(near: outgoing == nil ? max(index, position.index) : pager.items.count)
  }

  mutating func refresh(fromStart: Bool) {
    columns.retry()
    if narrowing.refusal == nil { pager.refresh(fromStart: fromStart) }
  }

  /// An old copy or a stand-in is replaced only while that would not lose the user's place.
  private var mayRetry: Bool { pager.failure != nil || position.index < Self.followedDepth }

  private mutating func retry() {
    columns.retry()
    pager.retry()
  }

  /// A search for videos is not retried, since that would spend the day's quota.
  private mutating func noteOutage(_ context: Context) {
    var failure: CatalogError? = pager.failure ?? pager.origin?.failure
    if listing.isSearch && (kind == .video || pager.failure == nil) { failure = nil }
    retries.note(failure, at: context.now)
  }

  private mutating func receive(
    _ result: Result<Page, CatalogError>, for request: Pager.Request, _ context: inout Context
  ) {
    let selected = items[safe: position.index]?.id
    // Not kept for an ordinary further page, since adding that would then copy the whole list.
    let earlier: [Item]? = if request.cursor == nil { unsortedItems } else { outgoing }
    pager.receive(result, for: request)
    noteOutage(context)
    if listing.isSearch { kind = pager.items.first?.kind ?? kind }
    if let earlier { follow(selected, from: earlier) }
    sortAgain(context)
    guard request.cursor == nil, case .success(let page) = result, page.origin.isLive else { return }
    context.effects.append(.serviceAnswered)
  }

  /// New pages keep the same title selected, unless nobody is looking at the selection yet.
  private mutating func follow(_ selected: ItemID?, from earlier: [Item]) {
    outgoing = nil
    guard isFocused || position.index > 0, let depth = earlier.firstIndex(where: { $0.id == selected }) else { return }
    if let index = pager.items.firstIndex(where: { $0.id == selected }) {
      if sorting == nil { position.index = index }
    } else if depth >= Self.followedDepth {
      position = ListPosition()
    } else if pager.phase != .complete && pager.items.count <= depth + Pager.margin {
      outgoing = earlier
    }
  }
}

extension Listing {
  fileprivate var selectionHeading: String? {
    if case .selection(let selection) = self { selection.heading } else { nil }
  }
}

extension Pager.Phase {
  fileprivate var failedOnFirstPage: Bool {
    if case .failed(nil, _) = self { true } else { false }
  }
}

extension PageOrigin {
  fileprivate var isLive: Bool { fetched != nil && failure == nil }
}
