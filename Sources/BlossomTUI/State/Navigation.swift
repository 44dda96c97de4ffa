/// Where the user is: the tab, the pages open on each tab, and the dashboard.
struct Navigation {
  /// Where one screen stands among all that are open.
  struct Place: Hashable {
    let stack: Int
    let depth: Int
  }

  private(set) var tab: Tab
  private(set) var showsDashboard: Bool
  /// For each tab, its own screen and then the pages opened on top of it. The dashboard, if any, has the last stack.
  private var stacks: [[any Screen]]

  /// With a dashboard, Blossom starts there, and the full app returns to it.
  init(tab: Tab, dashboard: (any Screen)?, makeScreen: (Tab) -> any Screen) {
    self.tab = tab
    showsDashboard = dashboard != nil
    stacks = Tab.allCases.map { [makeScreen($0)] }
    if let dashboard { stacks.append([dashboard]) }
  }

  /// The screen that shows.
  var screen: any Screen { stacks[current][depth] }
  /// The screen beneath the open pages.
  var root: any Screen { stacks[current][0] }
  /// The screen that going back would show.
  var beneath: (any Screen)? { hasOpenPage ? stacks[current][depth - 1] : nil }
  var place: Place { Place(stack: current, depth: depth) }
  var hasOpenPage: Bool { depth > 0 }
  var hasDashboard: Bool { stacks.count > Tab.allCases.count }

  func root(of tab: Tab) -> any Screen { stacks[tab.index][0] }

  /// The tabs go on loading behind one another, but not behind the dashboard.
  func jobs(_ context: Context) -> [any Job] {
    var jobs: [any Job] = []
    for stack in stacks[active] {
      for screen in stack { jobs += screen.jobs(context) }
    }
    return jobs
  }

  mutating func deliver(_ result: JobResult, _ context: inout Context) {
    for stack in active {
      for page in stacks[stack].indices { stacks[stack][page].deliver(result, &context) }
    }
  }

  /// Changes the screen that shows in place, so that its lists are not copied.
  @discardableResult
  mutating func withScreen<Result>(_ body: (inout any Screen) -> Result) -> Result { body(&stacks[current][depth]) }

  mutating func show(_ chosen: Tab) {
    tab = chosen
    showsDashboard = false
  }

  /// A page that is opened from the dashboard shows in the full app, on its first tab.
  mutating func open(_ page: any Screen) {
    if showsDashboard {
      show(Tab.allCases[0])
      closePages()
    }
    stacks[current].append(page)
  }

  /// Gives a tab a new screen, beneath any pages that are open on it.
  mutating func replaceRoot(of tab: Tab, with screen: any Screen) { stacks[tab.index][0] = screen }

  mutating func closePages() { stacks[current].removeLast(depth) }

  mutating func goBack() {
    if hasOpenPage {
      stacks[current].removeLast()
    } else {
      returnToDashboard()
    }
  }

  mutating func returnToDashboard() { showsDashboard = hasDashboard }

  private var current: Int { showsDashboard ? stacks.count - 1 : tab.index }
  private var depth: Int { stacks[current].count - 1 }
  private var active: Range<Int> { showsDashboard ? current..<stacks.count : Tab.allCases.indices }
}
