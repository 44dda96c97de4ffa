import Library
import Platform

/// The changes of the last 30 days, each of which can be undone or redone by itself.
struct ChangesScreen: Screen {
  /// Nil until they have been read.
  private(set) var changes: [PastChange]?
  private(set) var query: LiveQuery<ChangesQuery> = .init()
  private(set) var position: ListPosition = .init()

  var changesAtMidnight: Bool { true }
  var count: Int { changes?.count ?? 0 }
  var selected: PastChange? { changes?[safe: position.index] }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    query.subscriptions(at: \.query) { screen, changes, _ in screen.receive(changes) }
  }

  func handler(for action: Action) -> Handler? {
    if action.isMove {
      return { screen, context in
        screen.position.move(action, count: screen.count, columns: 1, lines: screen.listArea(context).height)
      }
    }
    if action == .refresh { return { _, context in context.reload() } }
    guard let selected else { return nil }
    let direction: HistoryStep.Direction
    switch action {
    case .open: direction = selected.nextStep
    case .undo: direction = .undo
    case .redo: direction = .redo
    default: return nil
    }
    return { _, context in context.take(direction, number: selected.number) }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(_, let index) = spot else { return false }
    position.index = index
    // A second click would undo the change, which is too much for a slip of the hand.
    return false
  }

  mutating func settle(_ context: inout Context) {
    query.ask(ChangesQuery(), context)
    position.settle(count: count, columns: 1, lines: max(1, listArea(context).height))
  }

  /// Keeps the same change selected when new ones come in above it.
  private mutating func receive(_ new: [PastChange]) {
    let number = selected?.number
    changes = new
    if let index = new.firstIndex(where: { $0.number == number }) { position.index = index }
  }
}

extension PastChange {
  var nextStep: HistoryStep.Direction {
    if isUndone { .redo } else { .undo }
  }
}
