import Catalog
import Settings
import Terminal

/// What is still to come, soonest first: everything, or only the user's own releases and episodes.
struct UpcomingScreen: Screen {
  private var everything: ComingList
  private var mine: ComingList = .init(among: nil)
  private var showsMine: Bool = false

  init(_ context: Context) { everything = ComingList(among: PagedList(.upcoming, context)) }

  private(set) var list: ComingList {
    get { showsMine ? mine : everything }
    set {
      if showsMine { mine = newValue } else { everything = newValue }
    }
  }

  var changesAtMidnight: Bool { true }
  var provenance: [Provenance] { list.provenance.map { [$0] } ?? [] }
  var markScope: MarkScope? { .cards(list.isUsers ? "mine" : "everything") }
  var focusedList: (any CardList)? { list }
  var pick: Pick? { list.pick }

  var unseenEpisode: Episode? {
    guard let coming = list.selected, case .episode(let episode) = coming.event, !coming.isWatched else { return nil }
    return episode
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    everything.subscriptions(at: \Self.everything, context) + mine.subscriptions(at: \Self.mine, context)
  }

  func hints(_ context: Context) -> [Hint] {
    var hints: [Hint] = []
    if list.progress.hasFailed || list.libraryFailure != nil { hints.append(.retry) }
    if list.selected != nil { hints.append(Hint([.down, .up], "move")) }
    hints.append(.details)
    if offersMine(context) { hints.append(Hint(.showWatched, showsMine ? "everything" : "mine")) }
    hints += showsMine ? [Hint(.watched), Hint(.log)] : [Hint(.download)]
    return hints + [Hint(.play), Hint(.find)]
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .showWatched, .nextScope, .previousScope: return { screen, _ in screen.show(mine: !screen.showsMine) }
    case .refresh:
      return { screen, context in
        screen.list.refresh(fromStart: false)
        context.reload()
      }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  mutating func arrive(_ context: inout Context) { list.arrive() }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    if case .choice(let index) = spot { show(mine: index == 1) }
    guard case .card(_, let index) = spot else { return false }
    return list.position.select(index)
  }

  mutating func settle(_ context: inout Context) {
    var list = list
    let lines = lines(context)
    list.noteSelection(isFocused: true, context)
    list.position.settle(count: list.count, columns: 1, lines: lines)
    list.load(near: list.position.first + lines - 1, visible: lines, context)
    self.list = list
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    drawHeading(on: &canvas, in: context.body.line(0).inset(x: 2), context)
    let listed = listArea(context)
    CalendarView(in: listed, context).draw(list, on: &canvas)
    if showsMine && list.count == 0 && list.progress == .complete {
      let advice = Words.howToFollow(key: context.keys[.download])
      canvas.message(list.emptyMessage, advice, symbol: .nothing, in: context.body.dropping(top: 1))
    } else if list.count == 0 || listed != context.body {
      list.drawEmptyState(on: &canvas, in: context.body.dropping(top: list.count == 0 ? 1 : listed.height))
    }
  }

  private func offersMine(_ context: Context) -> Bool { showsMine || (context.library.status?.total ?? 0) > 0 }

  private func lines(_ context: Context) -> Int { CalendarView(in: listArea(context), context).lines }

  /// If the source fails, the user's own entries still show, above the reason.
  private func listArea(_ context: Context) -> Rect {
    guard list.count > 0, list.releases?.count == 0, list.progress.hasFailed else { return context.body }
    return context.body.dropping(bottom: min(5, context.body.height / 2))
  }

  private func drawHeading(on canvas: inout Canvas, in line: Rect, _ context: Context) {
    let theme = canvas.theme
    let place = Words.place(list.position.index, of: list.count, isComplete: list.progress == .complete)
    canvas.text(place, in: line, theme.muted, .trailing)
    var rest = line.dropping(right: place.count)
    let end: Int =
      if offersMine(context) {
        canvas.choices([everything.heading, "Mine"], chosen: showsMine ? 1 : 0, style: theme.selected, in: rest)
      } else {
        canvas.text(everything.heading, in: rest, theme.strong)
      }
    rest = rest.dropping(left: end - rest.x)
    if list.libraryFailure != nil {
      canvas.text("  " + Words.savedTitlesUnread, in: rest, theme.warning)
    } else {
      list.releases?.drawHeading(on: &canvas, in: rest, isFocused: false, isNamed: false)
    }
  }

  private mutating func show(mine: Bool) {
    showsMine = mine
    list.arrive()
  }

  private mutating func move(_ action: Action, _ context: Context) {
    let count = list.count
    let lines = lines(context)
    list.position.move(action, count: count, columns: 1, lines: lines)
  }
}
