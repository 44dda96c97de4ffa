import Catalog
import Platform
import Settings
import Terminal

/// What shows first.
package enum Start: Sendable {
  case tab(Tab)
  case dashboard([ListChoice], where: String = "", refresh: TimeInterval)
}

/// Everything that the app knows. `update` and `view` are pure: the runtime does the I/O that they describe.
struct AppState {
  var context: Context
  var navigation: Navigation
  var playback: Playback = .init()
  var marking: Marking = .init()
  private var monitor: LibraryMonitor = .init()
  private var wasOfferedKey: Bool

  init(_ context: Context, start: Start, lastSearch: LastSearch, lastView: LastView) {
    self.context = context
    self.context.offersKey = !lastView.wasOfferedKey
    wasOfferedKey = lastView.wasOfferedKey
    func makeScreen(for tab: Tab) -> any Screen {
      switch tab {
      case .home: HomeScreen(context)
      case .upcoming: UpcomingScreen(context)
      case .search: SearchScreen(lastSearch)
      case .downloads: DownloadsScreen(lastView)
      }
    }
    switch start {
    case .tab(let tab): navigation = Navigation(tab: tab, dashboard: nil, makeScreen: makeScreen)
    case .dashboard(let lists, let filter, let interval):
      let dashboard = DashboardScreen(lists, where: filter, interval: interval, context)
      navigation = Navigation(tab: .home, dashboard: dashboard, makeScreen: makeScreen)
    }
    // A dashboard is set up once, and keeps its look whatever the full app last did.
    if !navigation.hasDashboard { self.context.layout = lastView.layout }
    withScreen { $0.arrive(&$1) }
    settle()
  }

  /// The screen that shows.
  var screen: any Screen { navigation.screen }

  /// The selected title, if there is one.
  var picks: [Pick] { screen.pick.map { [$0] } ?? [] }

  var lastView: LastView {
    guard let downloads = navigation.root(of: .downloads) as? DownloadsScreen else { return LastView() }
    let filter = downloads.list.filter
    let isSorted = downloads.page == nil && Sorting.name(ofOrderIn: filter) != nil
    return LastView(
      view: downloads.view, sorting: isSorted ? filter.sorting : nil, layout: context.layout,
      wasOfferedKey: wasOfferedKey)
  }

  /// All that is waited for. The same job may be listed twice.
  var jobs: [any Job] {
    var jobs: [any Job] = navigation.jobs(context)
    jobs += monitor.jobs(context)
    jobs += playback.jobs(context)
    jobs += marking.jobs(context)
    if let noticeTimer { jobs.append(noticeTimer) }
    // Their answers need no handler, since every event moves the time on.
    if screen.changesAtMidnight { jobs.append(Timer.moment(context.nextMidnight)) }
    if let airing = context.library.nextAiring, airing < context.nextMidnight { jobs.append(Timer.moment(airing)) }
    return jobs
  }

  /// Takes one event, and gives back what is to be done once because of it.
  mutating func update(_ event: Event, at now: Date) -> [Effect] {
    context.advance(to: now)
    switch event {
    case .input(let input): takeInTurn(input)
    case .resized(let size): context.size = size
    case .capabilities(let capabilities): context.theme = Theme(context.config.theme, capabilities)
    case .answered(let result): deliver(result)
    case .changeFinished(let change, let result): context.finish(change, result)
    case .fetchingEpisodes: context.library.isFetching = true
    case .libraryChanged: context.library.invalidate()
    case .refreshing(let activity): context.library.refreshActivity = activity
    case .synced(let outcome): context.finish(outcome)
    case .backupFailed(let warning): context.warn(warning)
    case .playback(let event): playback.follow(event, &context)
    case .files(.places(let event)): follow(event)
    case .files(let event):
      context.follow(event)
      if case .added(_, let report) = event, report.tally.added > 0, context.overlay == nil, !screen.isTyping {
        go(to: .owned)
      }
    case .setup(let event): follow(event)
    case .noteEdited(let edit): context.overlay?.take(edit)
    case .settingsChanged(let change, let result): context.finish(change, result)
    case .command(let event): context.follow(event)
    case .noBrowser(let url, let name):
      context.interrupt(with: LinkOverlay(url: url, name: name, reason: Words.noBrowser))
    }
    settle()
    while let input = marking.takeHeldInput() {
      takeInTurn(input)
      settle()
    }
    defer { context.effects = [] }
    return context.effects
  }

  /// Takes the items that the last frame drew without knowing their marks, or their files.
  mutating func lookUp(marksOf unmarked: [Item], filesOf unfiled: [Item]) {
    monitor.lookUpMarks(of: unmarked, context)
    monitor.lookUpFiles(of: unfiled, context)
  }

  @discardableResult
  mutating func withScreen<Result>(_ body: (inout any Screen, inout Context) -> Result) -> Result {
    navigation.withScreen { body(&$0, &context) }
  }

  /// A problem stays until the next key, except on a dashboard, where none may ever come.
  private var noticeTimer: Timer? {
    guard let notice = context.notice, !notice.waitsForKey || navigation.showsDashboard else { return nil }
    return .notice(serial: context.noticeSerial, seconds: notice.waitsForKey || notice.isLong ? 10 : 3)
  }

  private mutating func deliver(_ result: JobResult) {
    if noticeTimer?.isSame(as: result.job) == true { context.show(nil) }
    monitor.deliver(result, &context)
    playback.deliver(result, &context)
    marking.deliver(result, &context)
    navigation.deliver(result, &context)
  }

  private mutating func settle() {
    if context.overlay == nil { context.overlay = context.waitingOverlay.take() }
    monitor.settle(context)
    askAboutPlays()
    if context.closesPage && navigation.hasOpenPage { navigation.goBack() }
    context.closesPage = false
    if let view = context.viewToShow.take() { go(to: view) }
    // Settling may itself open a page, as when a random pick or a pasted link has just been read.
    repeat {
      if let page = context.pageToOpen.take() { navigation.open(makeScreen(for: page)) }
      context.body = navigation.showsDashboard ? Rect(context.size) : Chrome(self).body
      withScreen { $0.settle(&$1) }
    } while context.pageToOpen != nil
    if !wasOfferedKey && StatusLine.mayOfferKey(in: self) {
      wasOfferedKey = StatusLine.all(for: self).contains(.offerOfKey)
    }
    marking.settle(at: navigation.place, scope: screen.markScope, &context)
  }

  private func makeScreen(for page: PageRequest) -> any Screen {
    switch page {
    case .detail(let pick): DetailScreen(pick)
    case .person(let person): PersonScreen(person, context)
    case .viewings(let title, let viewing): DiaryScreen(.title(title), at: viewing)
    case .match(let title, let goesOn): MatchScreen(title, goesOn: goesOn)
    case .files(let item, let episode): MatchScreen(filesOf: item, episode: episode)
    case .numbering(let show): NumberingScreen(show)
    case .changes: ChangesScreen()
    case .services: ServicesScreen(context)
    case .importing: ImportScreen()
    }
  }
}
