import Catalog
import Library
import Platform
import Terminal

/// A field, a scope bar and a grid.
struct SearchScreen: Narrowable {
  enum Focus { case field, scopes, grid }

  private(set) var field: TextField
  private(set) var scope: Kind
  private(set) var focus: Focus = .field
  /// Nil while Videos waits for Enter, and until the tab is first shown.
  private(set) var results: PagedList?
  /// The edit that a search will follow once the keys rest.
  private var pendingEdit: Int?
  private var edits: Int = 0
  private var hasArrived: Bool = false
  /// Until something is typed, the keys of the tabs still change tab.
  private var isFresh: Bool = true
  private var opensLink: Bool = false

  init(_ last: LastSearch) {
    field = TextField(last.query)
    scope = last.scope
  }

  var query: String { field.text.trimmed }
  var pick: Pick? { focus == .grid ? results?.pick : nil }
  var isTyping: Bool { focus == .field }

  var provenance: [Provenance] {
    if let known = results?.provenance { return [known] }
    return scope == .video ? [Provenance(service: .youTube)] : []
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let pages: [any Job] = results?.jobs(context) ?? []
    var all: [Subscription<Self>] = pages.map { Subscription(forwarding: $0) { $0.results?.deliver($1, &$2) } }
    if let pendingEdit {
      all.append(Subscription(Timer.debounce(serial: pendingEdit)) { screen, _, context in screen.search(&context) })
    }
    return all
  }

  func handler(for action: Action) -> Handler? {
    switch (action, focus) {
    case (.find, _): return { screen, _ in screen.startTyping() }
    case (.toggleScope, _):
      return { screen, context in screen.change(to: screen.scope == .movie ? .tv : .movie, &context) }
    case (.nextScope, _), (.right, .scopes): return { screen, context in screen.stepScope(by: 1, &context) }
    case (.previousScope, _), (.left, .scopes): return { screen, context in screen.stepScope(by: -1, &context) }
    case (.narrow, _): return { screen, context in screen.openPanel(&context) }
    case (.random, _) where results?.count ?? 0 > 0: return { screen, context in screen.pickAtRandom(&context) }
    case (.refresh, _):
      return { screen, context in
        screen.results?.refresh(fromStart: false)
        context.reload()
      }
    case (.open, _) where results == nil || focus == .scopes: return { screen, context in screen.submit(&context) }
    case (.up, .scopes), (.up, .field): return { screen, _ in screen.focus = .field }
    case (.down, .scopes), (.down, .field), (.back, .scopes): return { screen, _ in screen.focus = .grid }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  mutating func arrive(_ context: inout Context) {
    startTyping()
    isFresh = true
    if !hasArrived { search(&context) }
    hasArrived = true
  }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard focus == .field else { return false }
    if isFresh, case .key(.character(let character)) = input, character.isNumber,
      Tab.allCases.map(\.action).contains(context.keys.action(for: .character(character)))
    {
      return false
    }
    switch input {
    case .key(.enter): submit(&context)
    case .key(.down), .key(.escape): focus = .grid
    default: return edit(input, &context)
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    switch spot {
    case .field: focus = .field
    case .choice: break
    case .scope(let kind): change(to: kind, &context)
    case .card(_, let index):
      defer { focus = .grid }
      return results?.position.select(index) == true && focus == .grid
    }
    return false
  }

  mutating func settle(_ context: inout Context) {
    let grid: Grid = SearchLayout(context).grid(for: self, context)
    guard var list = results.take() else { return }
    list.noteSelection(isFocused: focus == .grid, context)
    grid.settle(&list.position, count: list.count)
    // Each further page of videos costs one of the day's searches, so only the selection asks for one.
    let wanted: Int = scope == .video ? 0 : grid.lastShown(list.position) - grid.columns
    list.load(near: wanted, visible: grid.columns * grid.lines, context)
    if opensLink && list.progress != .loading {
      opensLink = false
      if list.count == 1 { context.open(list.pick) }
    }
    results = list
    if context.overlay != nil { context.tally = Self.tally(of: list) }
  }

  mutating func narrow(to filter: Filter, _ context: inout Context) {
    guard filter.terms.all != fields(context).all else { return }
    field = TextField(filter.terms.text)
    search(&context)
  }

  func keepAsRow(_ context: inout Context) {
    var filter = Filter()
    filter.terms = fields(context)
    if let refusal = ListNarrowing(among: scope, terms: filter.terms, hasTMDB: context.hasTMDB).refusal {
      return context.show(Notice(text: refusal, isProblem: true))
    }
    context.keepAsRow(list: scope == .tv ? "tv" : "movies", filter: filter, title: "")
  }

  /// The query's terms without its bare words, since the panel narrows all titles and not one name's.
  private func fields(_ context: Context) -> FilterTerms { context.terms(query).keeping { $0.field != nil } }

  private static func tally(of list: PagedList) -> String {
    switch list.progress {
    case .unstarted, .loading: Words.loading
    case .partial: "\(list.count)+ titles"
    case .complete: counted(list.count, "title")
    case .failed: "no answer"
    }
  }

  private mutating func pickAtRandom(_ context: inout Context) {
    guard let count = results?.count, count > 0 else { return }
    results?.position.index = Int.random(in: 0..<count, using: &context.random)
    focus = .grid
    context.open(pick)
  }

  private mutating func startTyping() {
    focus = .field
    isFresh = false
    field.selectAll()
  }

  private mutating func move(_ action: Action, _ context: Context) {
    let grid: Grid = SearchLayout(context).grid(for: self, context)
    var position: ListPosition = results?.position ?? ListPosition()
    if grid.move(&position, action, count: results?.count ?? 0) {
      results?.position = position
      focus = .grid
    } else if action == .up {
      focus = .scopes
    }
  }

  private mutating func stepScope(by steps: Int, _ context: inout Context) {
    change(to: Kind.saveable.cycling(from: scope, by: steps), &context)
  }

  private func openPanel(_ context: inout Context) {
    guard scope.isTitle else { return context.say(Words.narrowingNeedsTitles) }
    var filter = Filter()
    filter.terms = fields(context)
    let panel = FilterPanel(filter, rows: FilterRow.search(scope))
    context.overlay = FilterOverlay(title: "Narrow \(Words.scope(scope))", panel)
  }

  private mutating func edit(_ input: Input, _ context: inout Context) -> Bool {
    switch field.take(input) {
    case .ignored: return false
    case .tooLong: context.say(Words.queryTooLong)
    case .moved: break
    case .edited:
      edits += 1
      isFresh = false
      opensLink = false
      pendingEdit = edits
      if case .paste = input, Link(query) != nil { submit(&context) }
    }
    return true
  }

  private mutating func submit(_ context: inout Context) {
    search(&context, isSubmitted: true)
    focus = .grid
    opensLink = Link(query) != nil
  }

  private mutating func change(to kind: Kind, _ context: inout Context) {
    scope = kind
    search(&context)
  }

  /// Replacing the list is what cancels an older search.
  private mutating func search(_ context: inout Context, isSubmitted: Bool = false) {
    pendingEdit = nil
    if hasArrived { context.effects.append(.remember(LastSearch(query: query, scope: scope))) }
    var wanted: ListNarrowing? = listingForEmptyQuery(context.config).map { ListNarrowing($0) }
    if !query.isEmpty {
      wanted = ListNarrowing(searching: query, in: scope, services: context.config.services, hasTMDB: context.hasTMDB)
    }
    let isRetry: Bool = isSubmitted && results?.progress.hasFailed == true
    guard wanted != results?.narrowing || isRetry else { return }
    let costsQuota: Bool =
      scope == .video && !query.isEmpty && Link(query) == nil && context.secrets.contains(.youtubeAPIKey)
    if let wanted, isSubmitted || !costsQuota {
      results = PagedList(wanted, context)
    } else {
      results = nil
    }
  }

  private func listingForEmptyQuery(_ config: Config) -> Listing? {
    switch scope {
    case .photo: .photos
    case .song: .songs
    case .video where !config.playlists.isEmpty: .playlists(config.playlists)
    case .video where !config.videos.isEmpty: .videos(config.videos)
    case .video: nil
    case .tv: .trendingTV
    default: .trendingMovies
    }
  }
}
