import Library
import Platform
import Settings
import Terminal

/// What the user saved, in several views. Most are a grid that can be filtered and sorted, and the rest are pages.
struct DownloadsScreen: Narrowable {
  private(set) var list: SavedList = .init()
  /// Nil while the grid shows.
  private(set) var page: (any DownloadsPage)?
  private(set) var field: TextField = .init()
  private(set) var isTyping: Bool = false
  /// What is wrong with a page's filter, and how many titles it can't judge. The grid's list reads its own.
  private(set) var pageCheck: FilterCheckQuery.Answer?
  private var checking: LiveQuery<FilterCheckQuery> = .init()
  private var pageView: DownloadsView?
  /// The filter of To Watch and Watched, which is set aside while a named list shows.
  private var titlesFilter: Filter = .init()
  /// The names of the lists when the library was last read, to tell which was renamed.
  private var listNames: [String]?
  private var hasBeenRead: Bool = false
  private var opensWhenRead: Bool = false
  private var warming: LiveQuery<FilterWarmingQuery> = .init()

  init(_ last: LastView) {
    show(last.view)
    if let sorting = last.sorting { editFilter { $0.sorting = sorting } }
  }

  var view: DownloadsView { pageView ?? list.filter.view }
  var pick: Pick? { page == nil ? list.pick : page?.pick }
  var allowsDeleting: Bool { true }
  var changesAtMidnight: Bool { view == .shows }

  var markScope: MarkScope? {
    if page is ShowsScreen { return .cards(field.text) }
    if let page { return page.markScope ?? .noCards }
    var unsorted = list.filter
    unsorted.sorting = Sorting(.name)
    unsorted.isReversed = false
    return .saved(unsorted)
  }

  var focusedList: (any CardList)? {
    guard let page else { return list }
    return (page as? ShowsScreen)?.rows.focusedList
  }

  var allCards: AllCards? { focusedList?.allCards ?? page?.allCards }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let own: [Subscription<Self>] = warming.subscriptions(at: \Self.warming) { _, _, _ in }
    guard let page else { return own + list.subscriptions(at: \Self.list, context) }
    let check: [Subscription<Self>] = checking.subscriptions(at: \Self.checking) { screen, found, _ in
      screen.pageCheck = found
    }
    return own + check + page.jobs(context).map { Subscription(forwarding: $0) { $0.page?.deliver($1, &$2) } }
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .find: return { screen, _ in screen.startTyping() }
    case .back where !field.text.isEmpty: return { screen, _ in screen.field = TextField() }
    case .nextScope: return { screen, context in screen.stepView(by: 1, context) }
    case .previousScope: return { screen, context in screen.stepView(by: -1, context) }
    case .narrow: return { screen, context in screen.openPanel(&context) }
    case .refresh: return { _, context in context.reload() }
    default: break
    }
    guard let page else { return listHandler(for: action) ?? gridHandler(for: action) }
    if action == .showWatched { return { screen, _ in screen.show(.titles(.unwatched)) } }
    guard page.handles(action) else { return nil }
    return { screen, context in screen.withPage(&context) { $0.perform(action, &$1) } }
  }

  mutating func arrive(_ context: inout Context) {
    list.arrive()
    page?.arrive(&context)
  }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard isTyping else { return false }
    switch input {
    case .key(.enter), .key(.down), .key(.escape): isTyping = false
    default: return field.take(input) != .ignored
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    isTyping = spot == .field
    if case .choice(let index) = spot, let chosen = (viewsOnBar(context) + lists(context))[safe: index] { show(chosen) }
    if case .heading(let order) = spot { editFilter { $0.sorting = Sorting(order, after: $0.sorting) } }
    guard case .card(_, let index) = spot else { return false }
    return withPage(&context) { $0.select(spot, &$1) } ?? list.position.select(index)
  }

  mutating func settle(_ context: inout Context) {
    leaveEmptyView(context)
    followList(context)
    applyField(context)
    if !isTyping { context.askForServices(ifNeededBy: list.filter.terms) }
    if isTyping && field.text.isEmpty { warming.ask(FilterWarmingQuery(), context) }
    if withPage(&context, { $0.settle(&$1) }) != nil { return }
    let grid = grid(context)
    list.noteSelection(isFocused: true, context)
    grid.settle(&list.position, count: list.count)
    if opensWhenRead, list.isCurrent(context), pick != nil || list.count == 0 {
      opensWhenRead = false
      context.open(pickedAtRandom: pick)
    }
    list.load(near: list.position.index, visible: grid.columns * (grid.lines + 1), context)
    if let window = list.window, context.overlay != nil {
      context.tally = counted(window.matching, "title") + (window.unknown > 0 ? ", \(window.unknown) unknown" : "")
    }
  }

  mutating func narrow(to filter: Filter, _ context: inout Context) {
    if filter.terms.all != list.filter.terms.all { field = TextField(filter.terms.text) }
    editFilter { $0 = filter }
  }

  func keepAsRow(_ context: inout Context) {
    var filter = list.filter
    let name: String
    switch view {
    case .list(let list): name = ListChoice.listPrefix + list
    case .unmatched: name = "unmatched"
    case .owned: name = "owned"
    case .titles(let progress): name = progress == .unwatched ? "downloads" : "everything"
    case .diary, .shows, .stats: return context.say(Words.noRowOfThisView)
    }
    let title = filter.terms.heading(of: filter.withoutTerms.view.name)
    if filter.progress == .watched { filter.terms.all.append(FilterTerm("is:watched")) }
    if filter.progress == .unwatched && name != "downloads" { filter.terms.all.append(FilterTerm("is:unwatched")) }
    context.keepAsRow(list: name, filter: filter, title: title)
  }

  func views(_ context: Context) -> [DownloadsView] { DownloadsView.offered(context.library, current: view) }

  func lists(_ context: Context) -> [DownloadsView] { views(context).filter(\.isList) }

  /// One list stands for them all: the one that shows, or else the first.
  func viewsOnBar(_ context: Context) -> [DownloadsView] {
    let standing: DownloadsView? = if view.isList { view } else { lists(context).first }
    return views(context).filter { !$0.isList || $0 == standing }
  }

  func grid(_ context: Context) -> Grid { Grid.chosen(list.kind, in: layout(context).content, context) }

  private func gridHandler(for action: Action) -> Handler? {
    switch action {
    case .sort: { screen, context in screen.stepOrder(context) }
    case .open where list.window != nil && isEmpty && list.filter.list == nil:
      { _, context in context.pageToOpen = .importing }
    case .reverse: { screen, _ in screen.editFilter { $0.isReversed.toggle() } }
    case .layout: { _, context in context.toggleLayout() }
    case .showWatched: { screen, _ in screen.editFilter { $0.progress = $0.progress.cycled(by: 1) } }
    case .match where view == .unmatched && pick != nil: { screen, context in screen.startMatching(&context) }
    case .random where list.count > 0: { screen, context in screen.pickAtRandom(&context) }
    case _ where action.isMove:
      { screen, context in screen.grid(context).move(&screen.list.position, action, count: screen.list.count) }
    default: nil
    }
  }

  /// Gives the page what lies below the heading as its body. Nil if there is no page.
  @discardableResult
  private mutating func withPage<Result>(
    _ context: inout Context, _ body: (inout any DownloadsPage, inout Context) -> Result
  ) -> Result? {
    let whole = context.body
    let content = layout(context).content
    guard var shown = page.take() else { return nil }
    context.body = content
    defer {
      context.body = whole
      page = shown
    }
    return body(&shown, &context)
  }

  private mutating func stepView(by steps: Int, _ context: Context) {
    show(views(context).cycling(from: view, by: steps))
  }

  mutating func show(_ chosen: DownloadsView) {
    guard chosen != view else { return }
    if case .titles = list.filter.view { titlesFilter = list.filter }
    pageView = nil
    page = nil
    switch chosen {
    case .titles(let progress):
      titlesFilter.progress = progress
      list = SavedList(titlesFilter)
    case .list(let name): list = SavedList(Filter(list: name))
    case .unmatched: list = SavedList(.unmatched)
    case .owned: list = SavedList(.owned)
    case .diary: page = DiaryScreen(.all(FilterTerms()))
    case .shows: page = ShowsScreen()
    case .stats: page = StatsScreen()
    }
    if page != nil { pageView = chosen }
    opensWhenRead = false
  }

  /// Unmatched comes back at a launch only if there is still something to match.
  private mutating func leaveEmptyView(_ context: Context) {
    guard !hasBeenRead, let status = context.library.status, let shelf = context.library.shelf.status else { return }
    hasBeenRead = true
    if view == .unmatched && context.library.inDoubt == 0 { show(.titles(.unwatched)) }
    // Someone who has files and has saved nothing would find only an empty page.
    if view == .titles(.unwatched) && status.total == 0 && shelf.hasTitles { show(.owned) }
  }

  /// If the list that shows has gone, and one new name has come, it was renamed. Otherwise To Watch takes its place.
  private mutating func followList(_ context: Context) {
    guard let names = context.library.status?.lists.map(\.name), names != listNames else { return }
    let new = names.filter { listNames?.contains($0) == false }
    listNames = names
    guard case .list(let name) = view, !names.contains(name) else { return }
    show(new.count == 1 ? .list(new[0]) : .titles(.unwatched))
  }

  private mutating func stepOrder(_ context: Context) {
    let orders = grid(context).orders(of: list, startingWith: list.filter.orders)
    editFilter { $0.sorting = Sorting(orders.cycling(from: $0.order, by: 1)) }
  }

  private mutating func startTyping() {
    isTyping = true
    field.selectAll()
  }

  private mutating func applyField(_ context: Context) {
    let terms = context.terms(field.text)
    page?.narrow(to: terms)
    editFilter { $0.terms = terms }
    checkPage(against: terms, context)
  }

  private mutating func checkPage(against terms: FilterTerms, _ context: Context) {
    guard page != nil, !terms.isEmpty else {
      checking = LiveQuery()
      pageCheck = nil
      return
    }
    var checked = terms
    if view == .shows { checked.all.append(FilterTerm("kind:tv")) }
    checking.ask(FilterCheckQuery(checked), context)
  }

  private func openPanel(_ context: inout Context) {
    let panel = FilterPanel(list.filter, rows: page == nil ? FilterRow.downloads(list.filter) : FilterRow.titles)
    context.tally = ""
    context.overlay = FilterOverlay(title: "Narrow Downloads", panel)
  }

  private func startMatching(_ context: inout Context) {
    if let item = pick?.item { context.pageToOpen = PageRequest(correcting: item, goesOn: true, context.library) }
  }

  private mutating func pickAtRandom(_ context: inout Context) {
    list.position.index = context.randomPlace(in: list)
    opensWhenRead = true
  }

  private mutating func editFilter(_ edit: (inout Filter) -> Void) {
    var filter = list.filter
    edit(&filter)
    if filter != list.filter { opensWhenRead = false }
    list.show(filter)
  }
}
