import Catalog
import Library
import Platform
import Settings
import Terminal

/// A field, a scope bar and a grid.
struct SearchScreen: Narrowable {
  enum Focus { case field, scopes, grid }

  private(set) var field: TextField
  private(set) var scope: Kind
  private(set) var focus: Focus = .field
  /// Nil while Videos waits for Enter, and until the tab is first shown.
  private(set) var results: PagedList?
  /// The same search among TV or Movies, once this one has been answered. If only that one finds anything, the two
  /// change places.
  private(set) var otherResults: PagedList?
  /// The edit that a search will follow once the keys rest.
  private var pendingEdit: Int?
  private var edits: Int = 0
  /// The user's, when the results were asked for.
  private var streaming: StreamingChoice?
  private var hasArrived: Bool = false
  private var opensLink: Bool = false

  init(_ last: LastSearch) {
    field = TextField(last.query)
    scope = last.scope
  }

  /// The same search, to be asked again when its tab is next chosen.
  var afresh: SearchScreen { SearchScreen(LastSearch(query: query, scope: scope)) }
  var query: String { field.text.trimmed }
  var pick: Pick? { focus == .grid ? results?.pick : nil }
  var isTyping: Bool { focus == .field }
  var showsOtherScope: Bool { otherResults?.listing.kind == scope }
  var markScope: MarkScope? { results.map { .cards($0.narrowing) } ?? .noCards }
  var focusedList: (any CardList)? { results }

  var provenance: [Provenance] {
    if let known = results?.provenance { return [known] }
    return scope == .video ? [Provenance(service: .youTube)] : []
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let pages: [any Job] = results?.jobs(context) ?? []
    var all: [Subscription<Self>] = pages.map { Subscription(forwarding: $0) { $0.results?.deliver($1, &$2) } }
    all += (otherResults?.jobs(context) ?? []).map {
      Subscription(forwarding: $0) { $0.otherResults?.deliver($1, &$2) }
    }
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
    case (.refresh, _):
      return { screen, context in
        screen.results?.refresh(fromStart: false)
        context.reload()
      }
    case (.open, _) where results == nil || focus == .scopes: return { screen, context in screen.submit(&context) }
    case (.up, .scopes), (.up, .field): return { screen, _ in screen.focus = .field }
    case (.down, .scopes), (.down, .field), (.back, .scopes): return { screen, _ in screen.focus = .grid }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default:
      guard results != nil, let handler = PagedList.handler(for: action) else { return nil }
      return { screen, context in
        let grid = SearchLayout(context).grid(for: screen, context)
        guard var list = screen.results.take() else { return }
        handler(&list, grid, &context)
        screen.results = list
        screen.focus = .grid
      }
    }
  }

  mutating func arrive(_ context: inout Context) {
    startTyping()
    if !hasArrived { search(&context) }
    hasArrived = true
  }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard focus == .field else { return false }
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
    case .heading(let order):
      let sorting = Sorting(order, after: results?.sorting)
      results?.sort(by: sorting, context)
    case .scope(let kind): change(to: kind, &context)
    case .card(_, let index):
      defer { focus = .grid }
      return results?.position.select(index) == true && focus == .grid
    }
    return false
  }

  mutating func settle(_ context: inout Context) {
    if scope.isTitle && focus != .field { context.askForServices(ifNeededBy: context.terms(query)) }
    if let earlier = streaming, earlier != context.streaming, scope.isTitle, results != nil {
      // The same search has other answers in another region.
      results = nil
      otherResults = nil
      search(&context)
    }
    streaming = context.streaming
    if results?.progress == .complete, results?.count == 0, otherResults?.count ?? 0 > 0 {
      swap(&results, &otherResults)
    }
    let grid = SearchLayout(context).grid(for: self, context)
    guard var list = results.take() else { return }
    list.noteSelection(isFocused: focus == .grid, context)
    grid.settle(&list.position, count: list.count)
    // Each further page of videos costs one of the day's searches, so only the selection asks for one.
    let wanted = scope == .video ? 0 : grid.lastShown(list.position) - grid.columns
    list.load(near: wanted, visible: grid.columns * grid.lines, context)
    list.settle(in: grid, context)
    lookInOtherScope(after: list, context)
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
    context.keepAsRow(among: scope, filter: filter)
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

  private mutating func lookInOtherScope(after list: PagedList, _ context: Context) {
    guard otherResults == nil, case .search(let name, let kind, _) = list.listing, kind.isTitle, name == query,
      Link(name) == nil, list.progress == .complete || list.progress == .partial
    else { return }
    otherResults = PagedList(.search(name, in: kind == .tv ? .movie : .tv), context)
    otherResults?.load(near: 0, visible: 1, context)
  }

  private mutating func startTyping() {
    focus = .field
    field.selectAll()
  }

  private mutating func move(_ action: Action, _ context: Context) {
    let grid = SearchLayout(context).grid(for: self, context)
    var position = results?.position ?? ListPosition()
    if grid.move(&position, action, count: results?.count ?? 0) {
      results?.position = position
      focus = .grid
    } else if action == .up {
      focus = .scopes
    }
  }

  private mutating func stepScope(by steps: Int, _ context: inout Context) {
    change(to: Kind.searchable.cycling(from: scope, by: steps), &context)
  }

  /// It always opens, or the words that are typed for it would act as keys.
  private mutating func openPanel(_ context: inout Context) {
    if !scope.isTitle { change(to: .movie, &context) }
    var filter = Filter()
    filter.terms = fields(context)
    let panel = FilterPanel(filter, rows: FilterRow.search(scope, hasTMDB: context.hasTMDB))
    context.overlay = FilterOverlay(title: "Narrow \(Words.scope(scope))", panel)
  }

  private mutating func edit(_ input: Input, _ context: inout Context) -> Bool {
    switch field.take(input) {
    case .ignored: return false
    case .tooLong: context.say(Words.queryTooLong)
    case .moved: break
    case .edited:
      edits += 1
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
    if showsOtherScope && otherResults?.count ?? 0 > 0 { swap(&results, &otherResults) }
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
    let isRetry = isSubmitted && results?.progress.hasFailed == true
    let asked: PagedList? = if showsOtherScope { otherResults } else { results }
    guard wanted != results?.narrowing && wanted != asked?.narrowing || isRetry else { return }
    otherResults = nil
    let costsQuota =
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
    case .video, .person: nil
    case .tv: .trendingTV
    default: .trendingMovies
    }
  }
}
