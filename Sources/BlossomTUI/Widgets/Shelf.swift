import Catalog
import Platform
import Terminal

/// An endless list and the user's place in it. Every row and grid of a service's items is one of these.
struct Shelf {
  private(set) var pager: Pager
  var cursor: Cursor = Cursor()
  private let title: String?
  private let expected: Origin?

  init(_ listing: Listing, title: String? = nil, _ context: Context) {
    (pager, self.title, expected) = (Pager(listing), title, context.expectedOrigin(listing))
  }

  var items: [Item] { pager.items }
  var origin: Origin? { pager.origin ?? expected }
  var job: Job? { pager.request.map(Job.page) }
  var heading: String { title ?? origin?.heading ?? "On My Services" }
  /// A pasted link may lead to another kind than the list was asked for.
  var kind: Kind { pager.listing == .downloads ? .movie : items.first?.kind ?? pager.listing.kind }

  var pick: Pick? {
    guard var item = items[safe: cursor.index] else { return nil }
    if pager.listing == .upcoming { item = item.withoutOccasion }
    return Pick(item: item, playlist: item.kind == .video ? pager : nil)
  }

  /// When what it shows was fetched, if that is old enough to mention.
  func staleSince(at now: Date) -> Date? {
    guard let fetched = pager.origin?.fetched else { return nil }
    let couldNotRefresh: Bool = pager.origin?.failure != nil || pager.phase.failedOnFirstPage
    return couldNotRefresh || now.timeIntervalSince(fetched) > 6 * 3600 ? fetched : nil
  }

  mutating func loadMore(near index: Int) { pager.loadMore(near: max(index, cursor.index)) }

  mutating func refresh(fromStart: Bool = false) { pager.refresh(fromStart: fromStart) }

  /// A new first page keeps the same title selected, unless nobody is looking at the selection yet.
  mutating func receive(_ reply: Reply, isFocused: Bool = true) {
    switch reply {
    case .storedPage(let request, let page):
      pager.preview(page, for: request)
    case .page(let request, let result) where request == pager.request:
      let selected: ItemID? =
        request.cursor == nil && (isFocused || cursor.index > 0) ? items[safe: cursor.index]?.id : nil
      pager.receive(result, for: request)
      if let selected, let index = items.firstIndex(where: { $0.id == selected }) { cursor.index = index }
    case .downloadsChanged where pager.listing == .downloads && pager.phase != .ready(nil):
      refresh(fromStart: true)
    default: break
    }
  }

  /// The line above a list: its name, what went wrong or is on its way, and the place in it.
  func drawHeading(on canvas: inout Canvas, in line: Rect, isFocused: Bool, cardWidth: Int = .max, keys: Bindings) {
    let theme: Theme = canvas.theme
    var start: [Canvas.Span] = [(heading, theme.strong)]
    var ending: [Canvas.Span] = []
    let outage: CatalogError? = pager.origin?.failure.flatMap {
      $0.reason == .notCached || origin?.service == .starter && $0.reason == .unreachable ? nil : $0
    }
    if !items.isEmpty, let failure = pager.failure ?? (job == nil ? outage : nil) {
      start.append(("  " + failure.description, theme.warning))
      ending = [("  \(keys[.refresh]) retry", theme.accent)]
    } else if let remark = origin?.remark, !items.isEmpty {
      start.append((" · " + remark, theme.muted))
    } else if isFocused {
      start += canvas.fullName(of: items[safe: cursor.index], cutAt: cardWidth)
    }
    if !items.isEmpty && job != nil { ending.append(("  " + Words.loading, theme.muted)) }
    if isFocused && !items.isEmpty {
      ending.append(("  \(cursor.index + 1) / \(items.count)\(pager.phase == .complete ? "" : "+")", theme.muted))
    }
    if isFocused && items.isEmpty { start = [("▶ " + heading, theme.accent.adding(.bold))] }
    canvas.line(start, endingWith: ending, in: line)
  }

  var hints: [Hint] {
    let retry: [Hint] = pager.failure == nil ? [] : [Hint(.refresh, "retry")]
    guard let item = items[safe: cursor.index] else { return retry }
    return retry + [Hint(.open, "details")] + item.hints + (item.kind == .video ? [Hint(.playAll, "play on")] : [])
  }
}

extension Pager.Phase {
  fileprivate var failedOnFirstPage: Bool { if case .failed(nil, _) = self { true } else { false } }
}

extension Item {
  /// An entry of Upcoming with a note is dated by an episode or an anniversary, which is not the title's own date.
  var withoutOccasion: Item {
    var item: Item = self
    if note != nil { (item.date, item.note) = (nil, nil) }
    return item
  }
}
