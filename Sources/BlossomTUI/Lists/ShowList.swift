import Catalog
import Library
import Platform
import Settings

/// Some of the user's shows, each with its next episode, latest activity first.
///
/// Marking an episode makes its show the latest, and may take it out of the list. So while the list has the focus, it
/// keeps the order that it had, and the selected show stays until the selection moves.
struct ShowList: CardList {
  var position: ListPosition = .init()
  let heading: String
  var terms: FilterTerms = .init() {
    didSet {
      if terms != oldValue { startAgain() }
    }
  }

  private let scope: ShowsQuery.Scope
  private var answer: ShowsAnswer?
  private var failure: StoreError?
  /// The shows as they stand on the screen.
  private var order: [EntryKey] = []
  /// The selected show, if it has left the scope.
  private var lingering: EntryKey?
  private var isFocused: Bool = false
  /// False until the list has caught up with what changed while its tab was away.
  private var keepsOrder: Bool = false
  private var pending: LibraryRead<ShowsQuery>?
  /// What the answer was read for. Nil if it is to be read again.
  private var answered: LibraryRead<ShowsQuery>?
  private(set) var countsDays: Bool = false

  init(_ scope: ShowsQuery.Scope, heading: String) {
    self.scope = scope
    self.heading = heading
  }

  var kind: Kind { .tv }
  var count: Int { order.count }
  var provenance: Provenance? { nil }
  var remark: String? { terms.problem }
  var isUsers: Bool { true }
  /// Even after a failure, which is told by itself: this row is on Home without being asked for.
  var isHidden: Bool { count == 0 }
  var emptyMessage: String { Words.noEpisodeWaiting }
  var pick: Pick? { show(at: position.index).map { Pick(item: $0.item, part: .next) } }

  var allCards: AllCards { .shows(ShowsQuery(scope, terms: terms)) }

  var hints: [Hint] {
    guard count > 0 else { return failure == nil ? [] : [.retry] }
    let hasNext: Bool = show(at: position.index)?.marks.show?.next != nil
    let marking: [Hint] = hasNext ? [Hint(.watched)] : []
    return marking + [Hint(.open, "episodes"), Hint(.log), Hint(.status), Hint(.addToList)]
  }

  var progress: ListProgress {
    ListProgress(failure: failure, isRead: answer != nil, isReading: pending != nil)
  }

  func card(at index: Int) -> Card? {
    show(at: index).map { Card(item: $0.item, progress: $0.marks.show, minutes: $0.minutes, services: $0.services) }
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard let read = pending else { return [] }
    return [Subscription(read) { list, result, context in list.receive(result, of: read, &context) }]
  }

  /// It is read again, since an episode may have aired meanwhile.
  mutating func arrive() {
    keepsOrder = false
    answered = nil
    arrange()
  }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    countsDays = context.library.status?.hasShows == true
    let hasLostFocus: Bool = self.isFocused && !isFocused
    self.isFocused = isFocused
    if hasLostFocus || lingering != nil && lingering != order[safe: position.index] { arrange() }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    if let answered, answered.revision == context.library.revision {
      keepsOrder = true
      let isRead: Bool = keys(within: visible).allSatisfy {
        answer?.shows[$0] != nil || answered.query.wanted.contains($0)
      }
      guard !isRead else {
        pending = nil
        return
      }
    }
    // A read that is under way is left to finish, or a stream of changes would let none finish.
    guard pending == nil else { return }
    let query = ShowsQuery(scope, terms: terms, limit: visible + 1, wanted: keys(within: visible + visible / 2))
    pending = LibraryRead(query: query, revision: context.library.revision)
  }

  mutating func refresh(fromStart: Bool) {}

  private func show(at index: Int) -> SavedItem? { order[safe: index].flatMap { answer?.shows[$0] } }

  private func keys(within reach: Int) -> [EntryKey] {
    Array(order[(position.index - reach..<position.index + reach + 1).clamped(to: order.indices)])
  }

  private mutating func startAgain() {
    position = ListPosition()
    keepsOrder = false
    answered = nil
    pending = nil
  }

  private mutating func receive(
    _ result: Result<ShowsAnswer, StoreError>, of read: LibraryRead<ShowsQuery>, _ context: inout Context
  ) {
    pending = nil
    answered = read
    switch result {
    case .success(let fresh):
      failure = nil
      answer = fresh
      context.library.noteListRead(in: read.revision)
      for saved in fresh.shows.values { context.library.marks[saved.item.id] = saved.marks }
    case .failure(let error):
      failure = error
      answer = nil
      context.report(error)
    }
    arrange()
  }

  private mutating func arrange() {
    let latest: [EntryKey] = answer?.order ?? []
    let isHeld: Bool = isFocused && keepsOrder
    let held: EntryKey? = isHeld || position.index > 0 ? order[safe: position.index] : nil
    lingering = nil
    if isHeld {
      let inScope = Set<EntryKey>(latest)
      let known = Set<EntryKey>(order)
      if let held, !inScope.contains(held), answer?.shows[held] != nil { lingering = held }
      order = latest.filter { !known.contains($0) } + order.filter { inScope.contains($0) || $0 == lingering }
    } else {
      order = latest
    }
    if let index = held.flatMap(order.firstIndex) { position.index = index }
  }
}
