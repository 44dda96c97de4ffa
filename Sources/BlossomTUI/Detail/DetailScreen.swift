import Catalog
import Platform
import Terminal

/// One item's page: its picture and text in section 0, and rows of what it leads to below.
struct DetailScreen: Screen {
  private enum Phase {
    case loading(Freshness)
    case loaded
    case failed(CatalogError)
  }

  struct Related {
    let heading: String
    let items: [Item]
  }

  private let opened: Pick
  /// What was opened, filled in by its details.
  private(set) var item: Item
  private(set) var detail: Detail?
  private var phase: Phase = .loading(.recent)
  private(set) var related: [Related] = []
  /// By heading, so that a place is kept when newer details change the rows.
  private(set) var cursors: [String: Cursor] = [:]
  private(set) var stack: Stack = Stack(focus: 0)
  private(set) var button: Cursor = Cursor()
  private(set) var scroll: Int = 0

  init(_ pick: Pick) { (opened, item) = (pick, pick.item) }

  var pick: Pick? {
    guard let row = related[safe: stack.focus - 1] else {
      return Pick(item: item, detail: detail, playlist: opened.playlist)
    }
    return row.items[safe: cursors[row.heading]?.index ?? 0].map { Pick(item: $0) }
  }

  var isLoading: Bool { job != nil }

  /// A failure is not worth a mention when Downloads had the details.
  var failure: CatalogError? { if case .failed(let error) = phase, detail == nil { error } else { nil } }

  func jobs(_ context: Context) -> [Job] { job.map { [$0] } ?? [] }

  func action(for action: Action) -> Action {
    guard action == .open, stack.focus == 0 else { return action }
    return Button.all(for: item, isSaved: false)[safe: button.index]?.action ?? .browse
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> Bool {
    if action == .refresh {
      phase = .loading(.latest)
      context.effects.append(.retryPictures)
      return true
    }
    let layout: DetailLayout = DetailLayout(self, context)
    if let row = related[safe: stack.focus - 1] {
      return stack.move(action, heights: layout.heights)
        || Row(row.items[0].kind, context).move(
          &cursors[row.heading, default: Cursor()], action, count: row.items.count)
    }
    // The text scrolls to its end before the focus moves on to the rows.
    switch action {
    case .down where scroll < layout.lastScroll: scroll += 1
    case .up: scroll -= 1
    case .pageDown: scroll += layout.text.height
    case .pageUp: scroll -= layout.text.height
    case .first: scroll = 0
    case .last: scroll = layout.lastScroll
    case .left, .right:
      return button.move(action, count: Button.all(for: item, isSaved: false).count, columns: 2, lines: 1)
    default: return stack.move(action, heights: layout.heights)
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    defer { stack.focus = section }
    guard let row = related[safe: section - 1] else { return button.select(index) }
    return cursors[row.heading, default: Cursor()].select(index) && stack.focus == section
  }

  mutating func receive(_ reply: Reply, _ context: inout Context) {
    switch reply {
    case .savedDetail(job, let saved) where detail == nil: show(saved)
    case .detail(job, .success(let fetched)):
      if let fetched { show(fetched) }
      phase = .loaded
    case .detail(job, .failure(let error)): phase = .failed(error)
    default: break
    }
  }

  mutating func settle(_ context: inout Context) {
    let layout: DetailLayout = DetailLayout(self, context)
    scroll = scroll.clamped(0, layout.lastScroll)
    stack.settle(heights: layout.heights, in: context.body)
    for row in related {
      Row(row.items[0].kind, context).settle(&cursors[row.heading, default: Cursor()], count: row.items.count)
    }
  }

  private var job: Job? { if case .loading(let freshness) = phase { .detail(opened.item, freshness) } else { nil } }

  private mutating func show(_ fresh: Detail) {
    let isFirst: Bool = detail == nil
    (detail, item) = (fresh, fresh.item)
    // The id that it was opened under stays its own, so that its marks and its place in a playlist are found.
    item.id = opened.item.id
    item.aliases = (opened.item.aliases + fresh.item.allIDs).uniqued { $0 }.filter { $0 != item.id }
    item.picture = item.picture ?? opened.item.picture
    item.overview = item.overview.nonEmpty ?? opened.item.overview
    item.url = item.url ?? opened.item.url
    let parts: String = item.kind == .person ? "Known For" : item.kind == .season ? "Episodes" : "Seasons"
    related = [
      Related(heading: "Trailer", items: fresh.trailer.map { [$0] } ?? []), Related(heading: parts, items: fresh.parts),
      Related(heading: "Cast", items: fresh.cast), Related(heading: "More Like This", items: fresh.similar),
    ].filter { !$0.items.isEmpty }
    // A person or a season is opened for its list.
    if isFirst && !item.kind.isTitle && !related.isEmpty { stack.focus = 1 }
  }
}
