import Catalog
import Platform
import Terminal

/// A field, a scope bar and a grid.
struct SearchScreen: Screen {
  enum Focus { case field, scopes, grid }

  private(set) var field: TextField
  private(set) var scope: Kind
  private(set) var focus: Focus = .field
  private(set) var narrowing: Selection = Selection(kind: .movie)
  /// Nil while Videos waits for Enter, and until the tab is first shown.
  private(set) var shelf: Shelf?
  /// The edit that a search will follow once the keys rest.
  private var pendingEdit: Int?
  private var edits: Int = 0
  private var hasArrived: Bool = false
  /// Until something is typed, the keys of the tabs still change tab.
  private var isFresh: Bool = true
  private var opensLink: Bool = false

  init(_ last: LastSearch) { (field, scope) = (TextField(last.query), last.scope) }

  var query: String { field.text.trimmed }
  var shelves: [Shelf] { shelf.map { [$0] } ?? [] }
  var pick: Pick? { focus == .grid ? shelf?.pick : nil }
  var isTyping: Bool { focus == .field }

  func jobs(_ context: Context) -> [Job] {
    [shelf?.job, pendingEdit.map { .timer(.debounce(edit: $0)) }].compactMap { $0 }
  }

  mutating func arrive(_ context: inout Context) {
    (focus, isFresh) = (.field, true)
    field.selectAll()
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

  mutating func perform(_ action: Action, _ context: inout Context) -> Bool {
    switch (action, focus) {
    case (.find, _):
      (focus, isFresh) = (.field, false)
      field.selectAll()
    case (.toggleScope, _): change(to: scope == .movie ? .tv : .movie, &context)
    case (.nextScope, _), (.right, .scopes): change(to: Kind.saveable.cycling(from: scope, by: 1), &context)
    case (.previousScope, _), (.left, .scopes): change(to: Kind.saveable.cycling(from: scope, by: -1), &context)
    case (.narrow, _):
      guard scope.isTitle else {
        context.say(Words.narrowingNeedsTitles)
        break
      }
      context.overlay = narrowing.menu(hasServices: !context.config.services.isEmpty)
    case (.refresh, _):
      shelf?.refresh()
      context.effects.append(.retryPictures)
    case (.open, _) where shelf == nil || focus == .scopes: submit(&context)
    case (.up, .scopes): focus = .field
    case (.up, .field): break
    case (.down, .scopes), (.down, .field), (.back, .scopes): focus = .grid
    default:
      let (grid, count): (Grid, Int) = (SearchLayout(context).grid(for: self, context), shelf?.items.count ?? 0)
      var cursor: Cursor = shelf?.cursor ?? Cursor()
      guard grid.move(&cursor, action, count: count) else {
        if action == .up { focus = .scopes }
        return action == .up
      }
      shelf?.cursor = cursor
      focus = .grid
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    switch spot {
    case .field: focus = .field
    case .scope(let kind): change(to: kind, &context)
    case .card(_, let index):
      defer { focus = .grid }
      return shelf?.cursor.select(index) == true && focus == .grid
    }
    return false
  }

  mutating func choose(_ choices: [Int], _ context: inout Context) {
    narrowing = Selection(kind: scope, choices: choices)
    field = TextField()
    search(&context)
  }

  mutating func receive(_ reply: Reply, _ context: inout Context) {
    if case .timer(.debounce(let edit)) = reply, edit == pendingEdit { search(&context) }
    shelf?.receive(reply, isFocused: focus == .grid)
  }

  mutating func settle(_ context: inout Context) {
    let grid: Grid = SearchLayout(context).grid(for: self, context)
    guard var shown = shelf.take() else { return }
    grid.settle(&shown.cursor, count: shown.items.count)
    // Each further page of videos costs one of the day's searches, so only the selection asks for one.
    shown.loadMore(near: scope == .video ? 0 : grid.lastShown(shown.cursor) - grid.columns)
    if opensLink && shown.job == nil {
      opensLink = false
      if shown.items.count == 1 { context.pageToOpen = shown.pick }
    }
    shelf = shown
  }

  private mutating func edit(_ input: Input, _ context: inout Context) -> Bool {
    switch field.take(input) {
    case .ignored: return false
    case .tooLong: context.say(Words.queryTooLong)
    case .moved: break
    case .edited:
      edits += 1
      (isFresh, opensLink, pendingEdit) = (false, false, edits)
      if case .paste = input, Link(query) != nil { submit(&context) }
    }
    return true
  }

  private mutating func submit(_ context: inout Context) {
    search(&context, isSubmitted: true)
    (focus, opensLink) = (.grid, Link(query) != nil)
  }

  private mutating func change(to kind: Kind, _ context: inout Context) {
    scope = kind
    if kind.isTitle { narrowing.kind = kind }
    if let genre = narrowing.genre, !Genre.offered(for: narrowing.kind).contains(genre) { narrowing.genre = nil }
    search(&context)
  }

  /// Replacing the shelf is what cancels an older search.
  private mutating func search(_ context: inout Context, isSubmitted: Bool = false) {
    pendingEdit = nil
    if scope.isTitle { narrowing.kind = scope }
    if hasArrived { context.effects.append(.remember(LastSearch(query: query, scope: scope))) }
    let wanted: Listing? = query.isEmpty ? listingForEmptyQuery(context.config) : .search(query, in: scope)
    guard wanted != shelf?.pager.listing || isSubmitted && shelf?.pager.failure != nil else { return }
    let costsQuota: Bool =
      scope == .video && !query.isEmpty && Link(query) == nil && context.secrets.contains(.youtubeAPIKey)
    shelf = costsQuota && !isSubmitted ? nil : wanted.map { Shelf($0, context) }
  }

  private func listingForEmptyQuery(_ config: Config) -> Listing? {
    switch scope {
    case .photo: .photos
    case .song: .songs
    case .video:
      !config.playlists.isEmpty ? .playlists(config.playlists) : config.videos.isEmpty ? nil : .videos(config.videos)
    default: narrowing.narrows ? .selection(narrowing) : scope == .tv ? .trendingTV : .trendingMovies
    }
  }
}
