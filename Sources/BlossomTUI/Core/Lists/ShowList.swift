import Catalog
import Library
import Platform
import Settings

/// Some of the user's shows, each with its next episode, latest activity first. Up Next also has what is half watched.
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
  /// The shows as they stand on the screen.
  private var order: [EntryKey] = []
  private var lingering: Lingering<EntryKey> = .init()
  private var live: LiveQuery<ShowsQuery> = .init()
  private(set) var countsDays: Bool = false

  init(_ scope: ShowsQuery.Scope, heading: String) {
    self.scope = scope
    self.heading = heading
  }

  var kind: Kind { .tv }
  var count: Int { order.count }
  var remark: String? { terms.problem }
  var isUsers: Bool { true }
  /// Even after a failure, which is told by itself: this row is on Home without being asked for.
  var isHidden: Bool { count == 0 }
  var emptyMessage: String { Words.noEpisodeWaiting }
  var pick: Pick? { show(at: position.index).map { Pick(item: $0.item, part: $0.item.nextPart) } }

  var allCards: AllCards { .shows(ShowsQuery(scope, terms: terms)) }

  var hints: [Hint] {
    guard count > 0 else { return live.failure == nil ? [] : [.retry] }
    let selected: SavedItem? = show(at: position.index)
    if selected?.item.kind == .movie { return [Hint(.watched), .details, Hint(.delete), Hint(.log), Hint(.addToList)] }
    let marking: [Hint] = selected?.marks.show?.next != nil ? [Hint(.watched)] : []
    return marking + [Hint(.open, "episodes"), Hint(.log), Hint(.status), Hint(.addToList)]
  }

  var progress: ListProgress {
    ListProgress(failure: live.failure, isRead: answer != nil, isReading: live.isWaiting)
  }

  func card(at index: Int) -> Card? {
    show(at: index).map { Card(item: $0.item, progress: $0.marks.show, minutes: $0.minutes, services: $0.services) }
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    live.listSubscriptions(at: \Self.live) { list, answer, read, context in
      list.answer = answer
      if let answer { context.library.note(answer.shows.values, listedIn: read.revision) }
      list.arrange()
      return true
    }
  }

  /// It is read again, since an episode may have aired meanwhile.
  mutating func arrive() {
    lingering.hasCaughtUp = false
    live.expire()
    arrange()
  }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    countsDays = context.library.status?.hasShows == true
    let hasLostFocus = lingering.isFocused && !isFocused
    lingering.isFocused = isFocused
    if hasLostFocus || lingering.isOver(at: position) { arrange() }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    if let current = live.currentQuery(context) {
      lingering.hasCaughtUp = true
      let isRead = keys(within: visible).allSatisfy { answer?.shows[$0] != nil || current.wanted.contains($0) }
      if isRead { return live.rest() }
    }
    let query = ShowsQuery(scope, terms: terms, limit: visible + 1, wanted: keys(within: visible + visible / 2))
    live.start(query, context, unlessReading: { _ in true })
  }

  private func show(at index: Int) -> SavedItem? { order[safe: index].flatMap { answer?.shows[$0] } }

  private func keys(within reach: Int) -> [EntryKey] {
    Array(order[(position.index - reach..<position.index + reach + 1).clamped(to: order.indices)])
  }

  private mutating func startAgain() {
    position = ListPosition()
    lingering.hasCaughtUp = false
    live.expire()
    live.rest()
  }

  private mutating func arrange() {
    let latest: [EntryKey] = answer?.order ?? []
    let selected: EntryKey? = if lingering.isAllowed || position.index > 0 { order[safe: position.index] } else { nil }
    var staying: EntryKey?
    if lingering.isAllowed {
      let inScope = Set<EntryKey>(latest)
      let known = Set<EntryKey>(order)
      if let selected, !inScope.contains(selected), answer?.shows[selected] != nil { staying = selected }
      order = latest.filter { !known.contains($0) } + order.filter { inScope.contains($0) || $0 == staying }
    } else {
      order = latest
    }
    if let index = selected.flatMap(order.firstIndex) { position.index = index }
    lingering.held = staying.map { ($0, position.index) }
  }
}
