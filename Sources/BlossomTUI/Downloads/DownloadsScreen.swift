import Catalog
import Library
import Platform
import Terminal

/// What the user saved. It holds only a window around the selection, so its size makes no difference.
struct DownloadsScreen: Screen {
  /// Two screens on each side of the selection. Every item read is decoded, so more would slow each key of a filter.
  private static func windowSize(_ grid: Grid) -> Int { 4 * grid.columns * (grid.lines + 1) + 2 }

  private(set) var query: Filter = Filter()
  private(set) var filter: TextField = TextField()
  private(set) var isTyping: Bool = false
  private(set) var cursor: Cursor = Cursor()
  private(set) var window: LibraryWindow?
  private(set) var failure: StoreError?
  private var request: Job?
  /// What `window` was read for.
  private var loaded: (query: Filter, version: Int)?
  private var opensWhenRead: Bool = false

  var count: Int { window?.matching ?? 0 }
  var pick: Pick? { item(at: cursor.index).map { Pick(item: $0) } }

  func item(at index: Int) -> Item? { window.flatMap { $0.items[safe: index - $0.offset]?.item } }

  func jobs(_ context: Context) -> [Job] { request.map { [$0] } ?? [] }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard isTyping else { return false }
    switch input {
    case .key(.enter), .key(.down), .key(.escape): isTyping = false
    default:
      guard filter.take(input) != .ignored else { return false }
      change { [filter] in $0.text = filter.text.trimmed }
    }
    return true
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> Bool {
    switch action {
    case .find:
      isTyping = true
      filter.selectAll()
    case .back where !filter.text.isEmpty:
      filter = TextField()
      change { $0.text = "" }
    case .sort: change { $0.order = $0.order.cycled(by: 1) }
    case .showWatched: change { $0.progress = $0.progress.cycled(by: 1) }
    case .narrow: context.overlay = query.menu(hasServices: !context.config.services.isEmpty)
    case .random where count > 0:
      (cursor.index, opensWhenRead) = (Int.random(in: 0..<count, using: &context.random), true)
    case .refresh:
      (loaded, failure) = (nil, nil)
      context.effects.append(.retryPictures)
    default: return grid(context).move(&cursor, action, count: count)
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    isTyping = spot == .field
    return if case .card(_, let index) = spot { cursor.select(index) } else { false }
  }

  mutating func choose(_ choices: [Int], _ context: inout Context) {
    change { [services = context.config.services] in $0.choose(choices, services: services) }
  }

  mutating func receive(_ reply: Reply, _ context: inout Context) {
    guard case .window(let job, let result, let position) = reply, job == request,
      case .window(let asked, _, let kept, let version) = job
    else { return }
    (request, loaded) = (nil, (asked, version))
    switch result {
    case .failure(let error): (failure, window) = (error, nil)
    case .success(let read):
      // A change elsewhere keeps the same title selected, unless the user has moved on meanwhile.
      if let position, pick?.item.id == kept { cursor.index = position }
      (failure, window) = (nil, read)
      for saved in read.items { context.marks[saved.item.id] = saved.marks }
    }
  }

  mutating func settle(_ context: inout Context) {
    let grid: Grid = grid(context)
    grid.settle(&cursor, count: count)
    let isCurrent: Bool = loaded?.query == query && loaded?.version == context.version
    if opensWhenRead, isCurrent, pick != nil || count == 0 { (context.pageToOpen, opensWhenRead) = (pick, false) }

    let reach: Int = grid.columns * (grid.lines + 1)
    let (low, high): (Int, Int) = (max(0, cursor.index - reach), min(count - 1, cursor.index + reach))
    let isCovered: Bool = count == 0 || item(at: low) != nil && item(at: high) != nil
    if isCurrent && isCovered { return request = nil }
    // A read that is under way is left to finish, or a stream of changes would let none finish.
    if case .window(query, _, _, _) = request { return }
    let size: Int = Self.windowSize(grid)
    let kept: ItemID? = loaded?.query == query && !isCurrent ? pick?.item.id : nil
    request = .window(
      query, range: max(0, cursor.index - size / 2)..<max(0, cursor.index - size / 2) + size, keeping: kept,
      version: context.version)
  }

  func grid(_ context: Context) -> Grid {
    Grid(query.kind ?? .movie, in: context.body.dropping(top: context.size.height >= 20 ? 2 : 1), context)
  }

  private mutating func change(_ edit: (inout Filter) -> Void) {
    let before: Filter = query
    edit(&query)
    if query != before { (cursor, opensWhenRead) = (Cursor(), false) }
  }
}
