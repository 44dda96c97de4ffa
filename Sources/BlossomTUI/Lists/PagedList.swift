import Catalog
import Library
import Platform

/// A service's endless list, fetched a page at a time.
struct PagedList: CardList {
  var position: ListPosition = .init()
  /// A pasted link may lead to another kind than the list was asked for.
  private(set) var kind: Kind
  let narrowing: ListNarrowing
  private var pager: Pager
  private var isFocused: Bool = false
  private let title: String?
  private let expected: Origin?

  init(_ listing: Listing, title: String? = nil, _ context: Context) {
    self.init(ListNarrowing(listing), title: title, context)
  }

  init(_ narrowing: ListNarrowing, title: String? = nil, _ context: Context) {
    self.narrowing = narrowing
    self.title = title
    pager = Pager(narrowing.listing)
    kind = narrowing.listing.kind
    expected = context.expectedOrigin(narrowing.listing)
  }

  var listing: Listing { pager.listing }
  var count: Int { pager.items.count }
  var heading: String { title ?? (pager.origin ?? expected)?.heading ?? listing.selectionHeading ?? "" }
  var items: [Item] { pager.items }
  var isUsers: Bool { false }
  var countsDays: Bool { false }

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
    return Pick(item: item, playlist: item.kind == .video ? pager : nil)
  }

  func card(at index: Int) -> Card? { pager.items[safe: index].map { Card(item: $0) } }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard let request = pager.request else { return [] }
    let page = Subscription<Self>(PageJob(request: request, narrowing: narrowing)) { list, answer, context in
      switch answer {
      case .stored(let page): list.pager.preview(page, for: request)
      case .fetched(let result): list.receive(result, for: request, &context)
      }
    }
    return [page]
  }

  mutating func arrive() {}

  mutating func noteSelection(isFocused: Bool, _ context: Context) { self.isFocused = isFocused }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    guard narrowing.refusal == nil else { return }
    pager.loadMore(near: max(index, position.index))
  }

  mutating func refresh(fromStart: Bool) {
    if narrowing.refusal == nil { pager.refresh(fromStart: fromStart) }
  }

  /// A new first page keeps the same title selected, unless nobody is looking at the selection yet.
  private mutating func receive(
    _ result: Result<Page, CatalogError>, for request: Pager.Request, _ context: inout Context
  ) {
    let selected: ItemID? = pager.items[safe: position.index]?.id
    pager.receive(result, for: request)
    if listing.isSearch { kind = pager.items.first?.kind ?? kind }
    guard request.cursor == nil else { return }
    if isFocused || position.index > 0, let index = pager.items.firstIndex(where: { $0.id == selected }) {
      position.index = index
    }
    if case .success(let page) = result, page.origin.isLive { context.effects.append(.serviceAnswered) }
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

extension Origin {
  fileprivate var isLive: Bool { fetched != nil && failure == nil }
}
