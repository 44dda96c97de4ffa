import Catalog
import Library
import Platform
import Terminal

/// Everything that the app knows. `update` and `view` are pure: the runtime does the I/O that they describe.
struct AppState {
  var context: Context
  var tab: Tab
  /// Each tab's own screen, and the pages opened on top of it.
  var stacks: [Tab: [any Screen]] = [:]
  /// Set when Blossom was started as a dashboard, which the full app then returns to.
  var dashboard: (any Screen)?
  var showsDashboard: Bool
  var playback: Playback = .idle
  var playCount: Int = 0
  var deleted: [RemovedItem] = []
  var savedCount: Int = 0
  var countedVersion: Int?

  init(_ context: Context, tab: Tab = .home, lastSearch: LastSearch = LastSearch(), dashboard: DashboardScreen? = nil) {
    (self.context, self.tab, self.dashboard, showsDashboard) = (context, tab, dashboard, dashboard != nil)
    for tab in Tab.allCases { stacks[tab] = [tab.makeScreen(context, lastSearch: lastSearch)] }
    withScreen { $0.arrive(&$1) }
    settle()
  }

  /// The screen that shows.
  var screen: any Screen { (showsDashboard ? dashboard : stacks[tab]?.last) ?? DownloadsScreen() }

  var hasOpenPage: Bool { !showsDashboard && stacks[tab]?.count != 1 }

  var jobs: Set<Job> {
    var jobs: Set<Job> = Set((showsDashboard ? [screen] : stacks.values.flatMap { $0 }).flatMap { $0.jobs(context) })
    if !showsDashboard && screen.changesAtMidnight {
      jobs.insert(.timer(.moment(context.today.adding(days: 1).localStart)))
    }
    if countedVersion != context.version { jobs.insert(.savedCount(version: context.version)) }
    // A problem stays until the next key, except on a dashboard, where none may ever come.
    if let notice = context.notice, !notice.isProblem || showsDashboard {
      jobs.insert(.timer(.notice(serial: context.noticeSerial, seconds: notice.isProblem ? 10 : 3)))
    }
    if case .finding(let item, let detail) = playback { jobs.insert(.trailer(item, detail)) }
    return jobs
  }

  /// Takes one event, and gives back what is to be done once because of it.
  mutating func update(_ event: Event, at now: Date) -> [Effect] {
    context.advance(to: now)
    switch event {
    case .input(let input): take(input)
    case .resized(let size): context.size = size
    case .capabilities(let capabilities): context.theme = Theme(context.config.theme, capabilities)
    case .reply(let reply): receive(reply)
    case .marks(let ids, let marks, let version):
      for id in ids { context.marks[id] = marks[id] }
      if context.checked.count > 5000 { context.checked = [] }
      if version == context.version { context.checked.formUnion(ids) }
    case .removed(let removed):
      deleted = deleted.suffix(49) + [removed]
      context.say(Words.deleted(removed.item, undoKey: context.keys[.undo]))
    case .notRestored(let removed, let error):
      deleted.append(removed)
      context.show(Notice(text: error.description, isProblem: true))
    case .trailer(let trailer, let title): play(trailer, of: title)
    case .playback(let event): follow(event)
    case .notice(let notice): context.show(notice)
    case .noBrowser(let url, let name): context.overlay = LinkOverlay(url: url, name: name, reason: Words.noBrowser)
    }
    settle()
    defer { context.effects = [] }
    return context.effects
  }

  @discardableResult
  mutating func withScreen<Result>(_ body: (inout any Screen, inout Context) -> Result) -> Result? {
    // The screen is moved out and back, so that its lists are changed in place and not copied.
    guard var screen = showsDashboard ? dashboard.take() : stacks[tab]?.popLast() else { return nil }
    defer { if showsDashboard { dashboard = screen } else { stacks[tab]?.append(screen) } }
    return body(&screen, &context)
  }

  private mutating func receive(_ reply: Reply) {
    switch reply {
    case .downloadsChanged: (context.version, context.checked) = (context.version + 1, [])
    case .timer(.notice(context.noticeSerial, _)): context.show(nil)
    case .savedCount(.savedCount(let version), let count): (countedVersion, savedCount) = (version, count ?? 0)
    default: break
    }
    dashboard?.receive(reply, &context)
    for tab in Tab.allCases {
      for depth in 0..<(stacks[tab]?.count ?? 0) { stacks[tab]?[depth].receive(reply, &context) }
    }
  }

  private mutating func settle() {
    // Settling may itself open a page, as when a random pick or a pasted link has just been read.
    repeat {
      if let pick = context.pageToOpen.take() {
        showsDashboard = false
        stacks[tab]?.append(DetailScreen(pick))
      }
      context.body = showsDashboard ? Rect(context.size) : Chrome(self).body
      withScreen { $0.settle(&$1) }
    } while context.pageToOpen != nil
  }
}
