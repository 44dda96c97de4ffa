/// The state of one endless list. It says what to ask for and takes the answers; it does no I/O itself.
package struct Pager: Sendable {
  package enum Phase: Equatable, Sendable {
    case ready(Page.Cursor?)
    case loading(Request)
    case failed(Page.Cursor?, CatalogError)
    case complete
  }

  /// One page to fetch. A nil cursor is the first page, which replaces what the list holds.
  package struct Request: Hashable, Sendable {
    package let listing: Listing
    package let cursor: Page.Cursor?
    package var freshness: Freshness = .recent
  }

  package static let margin: Int = 10
  /// After this many pages in a row that add nothing, a service is taken to be going in circles.
  private static let emptyPageLimit: Int = 10

  package let listing: Listing
  package private(set) var items: [Item] = []
  package private(set) var origin: PageOrigin?
  package private(set) var phase: Phase = .ready(nil)
  /// Where to carry on if a retry brings nothing better than the old copy or stand-in that the list holds.
  private var phaseBeforeRetry: Phase?
  private var seen: Set<ItemID> = []
  private var asked: Set<Page.Cursor> = []
  private var emptyPages: Int = 0

  package init(_ listing: Listing) { self.listing = listing }

  /// The page that is wanted now.
  package var request: Request? { if case .loading(let request) = phase { request } else { nil } }

  package var failure: CatalogError? { if case .failed(_, let error) = phase { error } else { nil } }

  package mutating func loadMore(near index: Int) {
    guard case .ready(let cursor) = phase, cursor == nil || index >= items.count - Self.margin else { return }
    phase = .loading(Request(listing: listing, cursor: cursor))
  }

  /// Asks again for the page that failed, or else for a new first page.
  package mutating func refresh(fromStart: Bool = false) {
    let cursor: Page.Cursor? = if case .failed(let cursor, _) = phase, !fromStart { cursor } else { nil }
    phase = .loading(Request(listing: listing, cursor: cursor, freshness: .latest))
    phaseBeforeRetry = nil
  }

  /// As `refresh`, but a list that was usable stays so for as long as the outage lasts.
  package mutating func retry() {
    let usable: Phase? = if failure == nil { phase } else { nil }
    refresh()
    phaseBeforeRetry = usable
  }

  /// Shows a stored copy while the first page is on its way.
  package mutating func preview(_ page: Page, for request: Request) {
    guard self.request == request, items.isEmpty else { return }
    replace(with: page)
  }

  /// An answer to a request that is no longer the current one is ignored.
  package mutating func receive(_ result: Result<Page, CatalogError>, for request: Request) {
    guard self.request == request else { return }
    if let earlier = phaseBeforeRetry.take(), let outage = Self.failure(in: result) {
      origin?.failure = outage
      phase = earlier
      return
    }
    switch result {
    case .failure(let error):
      phase = .failed(request.cursor, error)
    case .success(let page):
      // Live titles from a while ago are worth more than the catalogue that stands in for them.
      if let failure = page.origin.failure, origin?.fetched != nil, page.origin.fetched == nil {
        phase = .failed(request.cursor, failure)
        return
      }
      if let cursor = request.cursor {
        asked.insert(cursor)
        append(page.items)
        if page.items.isEmpty, let remark = page.origin.remark { origin?.remark = remark }
      } else {
        replace(with: page)
      }
      goOn(to: page.next)
    }
  }

  private static func failure(in result: Result<Page, CatalogError>) -> CatalogError? {
    switch result {
    case .failure(let error): error
    case .success(let page): page.origin.failure
    }
  }

  private mutating func goOn(to next: Page.Cursor?) {
    phase = .complete
    guard let next, !asked.contains(next) else { return }
    if emptyPages < Self.emptyPageLimit {
      phase = .ready(next)
    } else if origin?.remark == nil {
      origin?.remark = "Stopped looking after \(Self.emptyPageLimit) pages that added nothing"
    }
  }

  private mutating func replace(with page: Page) {
    items = []
    seen = []
    asked = []
    emptyPages = 0
    origin = page.origin
    append(page.items)
  }

  private mutating func append(_ more: [Item]) {
    let fresh: [Item] = more.filter { seen.insert($0.id).inserted }
    items += fresh
    emptyPages = if fresh.isEmpty { emptyPages + 1 } else { 0 }
  }
}
