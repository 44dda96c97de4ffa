import Catalog
import Library
import Platform
import Terminal

/// One item's page: its picture and text in section 0, and rows of what it leads to below.
struct DetailScreen: Screen {
  private enum Phase {
    /// The details that the library keeps come first, so that they show without waiting for the network.
    case readingLibrary
    case loading(Freshness)
    case loaded
    case failed(CatalogError)
  }

  struct Related {
    let heading: String
    let items: [Item]

    var kind: Kind { items.first?.kind ?? .movie }
  }

  private let opened: Pick
  /// What was opened, filled in by its details.
  private(set) var item: Item
  private(set) var detail: Detail?
  private var phase: Phase = .readingLibrary
  private var kept: LiveQuery<DetailQuery> = .init()
  private(set) var related: [Related] = []
  /// By heading, so that a place is kept when newer details change the rows.
  private(set) var positions: [String: ListPosition] = [:]
  private(set) var stack: Stack = .init(focus: 0)
  private(set) var button: ListPosition = .init()
  private(set) var scroll: Int = 0

  init(_ pick: Pick) {
    opened = pick
    item = pick.item
  }

  var pick: Pick? {
    guard let row = related[safe: stack.focus - 1] else {
      return Pick(item: item, detail: detail, playlist: opened.playlist)
    }
    return row.items[safe: positions[row.heading]?.index ?? 0].map { Pick(item: $0) }
  }

  var isLoading: Bool {
    switch phase {
    case .readingLibrary, .loading: true
    case .loaded, .failed: false
    }
  }

  /// A failure is not worth a mention when Downloads had the details.
  var failure: CatalogError? {
    if case .failed(let error) = phase, detail == nil { error } else { nil }
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = kept.subscriptions(at: \.kept) { screen, saved, _ in
      if let saved, screen.detail == nil { screen.show(saved) }
    }
    if case .loading(let freshness) = phase {
      all.append(
        Subscription(DetailJob(item: opened.item, freshness: freshness)) { screen, answer, _ in screen.receive(answer) }
      )
    }
    return all
  }

  func action(for action: Action) -> Action {
    guard action == .open, stack.focus == 0 else { return action }
    return Button.all(for: item, isSaved: false)[safe: button.index]?.action ?? .browse
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh:
      return { screen, context in
        screen.phase = .loading(.latest)
        context.reload()
      }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    defer { stack.focus = section }
    guard let row = related[safe: section - 1] else { return button.select(index) }
    return positions[row.heading, default: ListPosition()].select(index) && stack.focus == section
  }

  mutating func settle(_ context: inout Context) {
    if detail == nil { kept.ask(DetailQuery(opened.item), context) }
    if case .readingLibrary = phase, !kept.isWaiting { phase = .loading(.recent) }
    let layout = DetailLayout(self, context)
    scroll = scroll.clamped(0, layout.lastScroll)
    stack.settle(heights: layout.heights, in: context.body)
    for row in related {
      Row(row.kind, context).settle(&positions[row.heading, default: ListPosition()], count: row.items.count)
    }
  }

  private mutating func move(_ action: Action, _ context: Context) {
    let layout = DetailLayout(self, context)
    if let row = related[safe: stack.focus - 1] {
      if stack.move(action, heights: layout.heights) { return }
      let cards = Row(row.kind, context)
      cards.move(&positions[row.heading, default: ListPosition()], action, count: row.items.count)
      return
    }
    // The text scrolls to its end before the focus moves on to the rows.
    switch action {
    case .down where scroll < layout.lastScroll: scroll += 1
    case .up: scroll -= 1
    case .pageDown: scroll += layout.text.height
    case .pageUp: scroll -= layout.text.height
    case .first: scroll = 0
    case .last: scroll = layout.lastScroll
    case .left, .right: button.move(action, count: Button.all(for: item, isSaved: false).count, columns: 2, lines: 1)
    default: stack.move(action, heights: layout.heights)
    }
  }

  private mutating func receive(_ answer: DetailJob.Answer) {
    switch answer {
    case .success(let fetched):
      if let fetched { show(fetched) }
      phase = .loaded
    case .failure(let error): phase = .failed(error)
    }
  }

  private mutating func show(_ fresh: Detail) {
    let isFirst: Bool = detail == nil
    detail = fresh
    item = fresh.item
    // The id that it was opened under stays its own, so that its marks and its place in a playlist are found.
    item.id = opened.item.id
    item.aliases = (opened.item.aliases + fresh.item.allIDs).uniqued { $0 }.filter { $0 != item.id }
    item.picture = item.picture ?? opened.item.picture
    item.overview = item.overview.nonEmpty ?? opened.item.overview
    item.url = item.url ?? opened.item.url
    let parts: String =
      switch item.kind {
      case .person: "Known For"
      case .season: "Episodes"
      default: "Seasons"
      }
    related = [
      Related(heading: "Trailer", items: fresh.trailer.map { [$0] } ?? []), Related(heading: parts, items: fresh.parts),
      Related(heading: "Cast", items: fresh.cast), Related(heading: "More Like This", items: fresh.similar),
    ].filter { !$0.items.isEmpty }
    // A person or a season is opened for its list.
    if isFirst && !item.kind.isTitle && !related.isEmpty { stack.focus = 1 }
  }
}
