import Catalog
import Platform
import Terminal

/// What is still to come, soonest first: the source's releases, and the next episodes of saved shows.
struct UpcomingScreen: Screen {
  private var shelf: Shelf
  private var saved: [Item] = []
  /// The job that `saved` answers.
  private var answered: Job?
  private var entries: [Item] = []
  private var mergedOn: Day?
  private var cursor: Cursor = Cursor()

  init(_ context: Context) { shelf = Shelf(.upcoming, context) }

  var changesAtMidnight: Bool { true }
  var shelves: [Shelf] { [shelf] }
  var pick: Pick? { entries[safe: cursor.index].map { Pick(item: $0.withoutOccasion) } }

  func jobs(_ context: Context) -> [Job] {
    guard mergedOn != nil else { return [] }
    let savedJob: Job = .savedUpcoming(from: context.today, version: context.version)
    return [shelf.job, savedJob == answered ? nil : savedJob].compactMap { $0 }
  }

  func hints(_ context: Context) -> [Hint] {
    let retry: [Hint] = shelf.pager.failure == nil ? [] : [Hint(.refresh, "retry")]
    return retry + (pick.map { [Hint([.down, .up], "move"), Hint(.open, "details")] + $0.item.hints } ?? []) + [
      Hint(.find, "search")
    ]
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> Bool {
    guard action == .refresh else {
      return cursor.move(action, count: entries.count, columns: 1, lines: UpcomingList(context).lines)
    }
    shelf.refresh()
    context.effects.append(.retryPictures)
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    if case .card(_, let index) = spot { cursor.select(index) } else { false }
  }

  mutating func receive(_ reply: Reply, _ context: inout Context) {
    switch reply {
    case .savedUpcoming(let job, let items) where job == .savedUpcoming(from: context.today, version: context.version):
      (saved, answered) = (items, job)
    case .page(let request, _), .storedPage(let request, _):
      guard request == shelf.pager.request else { return }
      shelf.receive(reply)
    default: return
    }
    merge(today: context.today)
  }

  mutating func settle(_ context: inout Context) {
    if mergedOn != context.today { merge(today: context.today) }
    let lines: Int = UpcomingList(context).lines
    cursor.settle(count: entries.count, columns: 1, lines: lines)
    let entriesBelow: Int = entries.count - cursor.first - lines
    shelf.loadMore(near: shelf.items.count - entriesBelow - 1)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let body: Rect = context.body
    let count: String =
      entries.isEmpty ? "" : "  \(cursor.index + 1) / \(entries.count)\(shelf.pager.phase == .complete ? "" : "+")"
    canvas.text(count, in: body.line(0).inset(x: 2), canvas.theme.muted, .trailing)
    shelf.drawHeading(
      on: &canvas, in: body.line(0).dropping(left: 2, right: 2 + count.count), isFocused: false, keys: context.keys)
    if entries.isEmpty || shelf.items.isEmpty && shelf.pager.failure != nil {
      let taken: Int = 1 + min(entries.count * UpcomingList(context).step, body.height - 4)
      canvas.emptyState(of: shelf.pager, keys: context.keys, in: body.dropping(top: taken))
      canvas.clipped(to: body.dropping(bottom: body.height - taken)) {
        UpcomingList(context).draw(entries, cursor, on: &$0)
      }
    } else {
      UpcomingList(context).draw(entries, cursor, on: &canvas)
    }
  }

  /// Saved entries wait until the source's pages reach their day, so that nothing later slips in above them.
  private mutating func merge(today: Day) {
    let selected: ItemID? = cursor.index > 0 ? entries[safe: cursor.index]?.id : nil
    let releases: [Item] = shelf.items.filter { $0.date ?? today > today }
    let horizon: Day? = shelf.pager.phase == .complete || shelf.pager.failure != nil ? nil : releases.last?.date
    let mine: [Item] = saved.filter { $0.date ?? today >= today && $0.date ?? today <= horizon ?? $0.date ?? today }
    let known: Set<ItemID> = Set(mine.flatMap(\.allIDs))
    entries = (mine + releases.filter { known.isDisjoint(with: $0.allIDs) }).sorted {
      $0.date ?? today < $1.date ?? today
    }
    mergedOn = today
    if let index = entries.firstIndex(where: { $0.id == selected }) { cursor.index = index }
  }
}
