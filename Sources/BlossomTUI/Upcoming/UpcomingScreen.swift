import Catalog
import Library
import Platform
import Terminal

/// What is still to come, soonest first: the source's releases, and the next episodes of saved shows.
struct UpcomingScreen: Screen {
  private static let savedLimit: Int = 200

  private var releases: PagedList
  private var coming: LiveQuery<ComingQuery> = .init()
  private var saved: [Card] = []
  /// The selected entry, after a change took it out of `saved`. It stays until the selection moves.
  private var lingering: Card?
  /// False until the entries have caught up with what changed while the tab was away.
  private var holdsSelection: Bool = false
  private var entries: [Card] = []
  private var mergedOn: Day?
  private var position: ListPosition = .init()

  init(_ context: Context) { releases = PagedList(.upcoming, context) }

  var changesAtMidnight: Bool { true }
  var provenance: [Provenance] { releases.provenance.map { [$0] } ?? [] }
  var pick: Pick? { selected.map { Pick(item: $0.item) } }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let pages: [Subscription<Self>] = releases.jobs(context).map { job in
      Subscription(forwarding: job) { screen, result, context in
        screen.releases.deliver(result, &context)
        screen.merge(today: context.today)
      }
    }
    return pages + coming.subscriptions(at: \Self.coming) { $0.receive($1, today: $2.today) }
  }

  func hints(_ context: Context) -> [Hint] {
    var hints: [Hint] = []
    if releases.progress.hasFailed || coming.failure != nil { hints.append(.retry) }
    if selected != nil { hints.append(Hint([.down, .up], "move")) }
    return hints + [.details, Hint(.download), Hint(.play), Hint(.find)]
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh:
      return { screen, context in
        screen.releases.refresh(fromStart: false)
        context.reload()
      }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  mutating func arrive(_ context: inout Context) {
    holdsSelection = false
    if lingering.take() != nil { merge(today: context.today) }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(_, let index) = spot else { return false }
    return position.select(index)
  }

  mutating func settle(_ context: inout Context) {
    if let card = lingering, card.item.id != selected?.item.id {
      lingering = nil
      merge(today: context.today)
    }
    if mergedOn != context.today { merge(today: context.today) }
    coming.ask(ComingQuery(from: context.today, limit: Self.savedLimit, isOneATitle: true), context)
    if !coming.isWaiting { holdsSelection = true }
    let lines: Int = UpcomingList(context).lines
    position.settle(count: entries.count, columns: 1, lines: lines)
    let entriesBelow: Int = entries.count - position.first - lines
    releases.load(near: releases.count - entriesBelow - 1, visible: lines, context)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let body: Rect = context.body
    let list = UpcomingList(context)
    drawHeading(on: &canvas, in: body.line(0).inset(x: 2), context)
    guard entries.isEmpty || releases.count == 0 && releases.progress.hasFailed else {
      return list.draw(entries, position, on: &canvas)
    }
    let taken: Int = 1 + min(entries.count * list.step, body.height - 4)
    releases.drawEmptyState(on: &canvas, in: body.dropping(top: taken), keys: context.keys)
    canvas.clipped(to: body.dropping(bottom: body.height - taken)) { list.draw(entries, position, on: &$0) }
  }

  private var selected: Card? { entries[safe: position.index] }

  private func drawHeading(on canvas: inout Canvas, in line: Rect, _ context: Context) {
    var place: String = ""
    if !entries.isEmpty {
      place = Words.place(position.index, of: entries.count, isComplete: releases.progress == .complete)
    }
    canvas.text(place, in: line, canvas.theme.muted, .trailing)
    let rest: Rect = line.dropping(right: place.count)
    if coming.failure == nil {
      releases.drawHeading(on: &canvas, in: rest, isFocused: false, keys: context.keys)
    } else {
      let warning: Canvas.Span = ("  " + Words.savedTitlesUnread, canvas.theme.warning)
      canvas.spans([(releases.heading, canvas.theme.strong), warning], in: rest)
    }
  }

  private mutating func move(_ action: Action, _ context: Context) {
    position.move(action, count: entries.count, columns: 1, lines: UpcomingList(context).lines)
  }

  private mutating func receive(_ answer: [Coming], today: Day) {
    let held: Card? = holdsSelection ? selected : nil
    saved = answer.map(Card.init)
    lingering = nil
    merge(today: today)
    guard let held else { return }
    if index(of: held) == nil {
      lingering = held
      merge(today: today)
    }
    position.index = index(of: held) ?? position.index
  }

  /// A release that was just saved may come back from the library under another of its ids.
  private func index(of card: Card) -> Int? { entries.firstIndex { $0.item.allIDs.contains(card.item.id) } }

  /// Saved entries wait until the source's pages reach their day, so that nothing later slips in above them.
  private mutating func merge(today: Day) {
    func day(of card: Card) -> Day { card.occasion?.day ?? today }
    let held: Card? = position.index > 0 ? selected : nil
    let listed: [Card] = (0..<releases.count).compactMap(releases.card).filter { day(of: $0) > today }
    var mine: [Card] = saved
    if releases.progress != .complete, !releases.progress.hasFailed, let last = listed.last {
      mine.removeAll { day(of: $0) > day(of: last) }
    }
    if let lingering { mine.append(lingering) }
    mine.removeAll { day(of: $0) < today }
    let known = Set<ItemID>(mine.flatMap(\.item.allIDs))
    let others: [Card] = listed.filter { known.isDisjoint(with: $0.item.allIDs) }
    entries = (mine + others).sorted { day(of: $0) < day(of: $1) }
    mergedOn = today
    if let index = held.flatMap(index(of:)) { position.index = index }
  }
}
