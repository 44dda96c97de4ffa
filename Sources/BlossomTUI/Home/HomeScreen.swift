import Catalog
import Platform
import Terminal

/// A hero above rows. Section 0 is the hero, and section n is shelf n - 1.
struct HomeScreen: Screen {
  private(set) var shelves: [Shelf]
  private var hero: Hero = Hero()
  private var stack: Stack = Stack(focus: 1)

  init(_ context: Context) {
    let config: Config = context.config
    let lists: [(listing: Listing, title: String?)] = config.rows.flatMap { row -> [(Listing, String?)] in
      switch row {
      case .list(.photos, _) where !context.secrets.contains(.pexelsAPIKey): []
      case .list(let listing, let title): [(listing, title)]
      case .playlists:
        config.playlists.map { (.playlist($0), nil) } + (config.videos.isEmpty ? [] : [(.videos(config.videos), nil)])
      }
    }
    shelves = (lists.isEmpty ? [(.trendingMovies, nil)] : lists).map { Shelf($0.listing, title: $0.title, context) }
  }

  var pick: Pick? { stack.focus == 0 ? hero.item.map { Pick(item: $0) } : shelves[safe: stack.focus - 1]?.pick }

  func hints(_ context: Context) -> [Hint] {
    let own: [Hint] =
      shelves[safe: stack.focus - 1]?.hints ?? (hero.item.map { [Hint(.open, "choose")] + $0.hints } ?? [])
    return [.move] + own + [Hint(.find, "search")]
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> Bool {
    if action == .refresh {
      let failed: [Int] = shelves.indices.filter { shelves[$0].pager.failure != nil }
      let focused: Bool = failed.contains(stack.focus - 1)
      for index in focused ? failed : shelves.indices.filter({ shelves[$0].pager.phase != .ready(nil) }) {
        shelves[index].refresh()
      }
      context.effects.append(.retryPictures)
      return true
    }
    if stack.move(action, heights: heights(context)) { return true }
    guard stack.focus > 0 else { return hero.move(action) }
    let index: Int = stack.focus - 1
    return Row(shelves[index].kind, context).move(&shelves[index].cursor, action, count: shelves[index].items.count)
  }

  func action(for action: Action) -> Action { action == .open && stack.focus == 0 ? hero.action : action }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    defer { stack.focus = section }
    return (section == 0 ? hero.cursor.select(index) : shelves[section - 1].cursor.select(index))
      && stack.focus == section
  }

  mutating func receive(_ reply: Reply, _ context: inout Context) {
    for index in shelves.indices { shelves[index].receive(reply, isFocused: index == stack.focus - 1) }
    if let films = heroShelf { hero.choose(from: films, using: &context.random) }
  }

  mutating func settle(_ context: inout Context) {
    let heights: [Int] = heights(context)
    stack.settle(heights: heights, in: context.body)
    let places: [Rect] = stack.places(heights: heights, in: context.body)
    for index in shelves.indices {
      let row: Row = Row(shelves[index].kind, context)
      row.settle(&shelves[index].cursor, count: shelves[index].items.count)
      // The first four load side by side at once, and the rest when they come near.
      guard index < 4 || stack.isNear(index + 1, at: places[index + 1], in: context.body) else { continue }
      // Until the user moves along a row, a wide screen asks for no more than fills it.
      let cursor: Cursor = shelves[index].cursor
      let isUntouched: Bool = cursor.index == 0 && shelves[index].items.count > row.columns
      shelves[index].loadMore(near: isUntouched ? 0 : cursor.first + row.columns - 1)
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let places: [Rect] = stack.places(heights: heights(context), in: context.body)
    if !places[0].intersection(context.body).isEmpty {
      hero.draw(on: &canvas, in: places[0], isFocused: stack.focus == 0, isWaiting: heroShelf?.job != nil)
    }
    for (index, shelf) in shelves.enumerated() where stack.isNear(index + 1, at: places[index + 1], in: context.body) {
      let (place, isFocused): (Rect, Bool) = (places[index + 1], stack.focus == index + 1)
      let row: Row = Row(shelf.kind, context)
      shelf.drawHeading(
        on: &canvas, in: place.line(0).inset(x: 2), isFocused: isFocused, cardWidth: row.layout.width,
        keys: context.keys)
      if shelf.items.isEmpty { canvas.emptyState(of: shelf.pager, keys: context.keys, in: place.dropping(top: 1)) }
      row.draw(
        shelf.items, shelf.cursor, section: index + 1, isFocused: isFocused,
        today: shelf.pager.listing == .upcoming ? context.today : nil, on: &canvas, in: place.dropping(top: 1))
    }
  }

  private var heroShelf: Shelf? {
    shelves.first { $0.pager.listing == .trendingMovies } ?? shelves.prefix(4).first { $0.pager.listing.kind.isTitle }
  }

  private func heights(_ context: Context) -> [Int] {
    let rows: [Int] = shelves.map { Row($0.kind, context).height }
    let hasHero: Bool =
      hero.item != nil || heroShelf.map { $0.pager.failure == nil && $0.pager.phase != .complete } == true
    return [hasHero ? Hero.height(above: rows[0], context) : 0] + rows
  }
}
