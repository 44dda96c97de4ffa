import Catalog
import Library
import Platform
import Settings

/// For You. A card that the user saves or marks is no longer a suggestion, but stays until the selection moves.
struct SuggestionList: CardList {
  var position: ListPosition = .init()
  let heading: String

  private let basis: Suggestions.Basis
  private let terms: FilterTerms
  let sorting: Sorting?
  private var answer: Suggestions?
  private var shown: [Suggestion] = []
  private var lingering: Lingering<Suggestion> = .init(hasCaughtUp: true)
  private var live: Live<SuggestionsJob> = .init()
  private var columns: TableFacts
  private var retries: RetrySchedule = .init()

  init(title: String?, terms: FilterTerms, sorting: Sorting?, _ context: Context) {
    basis = Suggestions.Basis(hasTMDB: context.hasTMDB)
    heading = title ?? Words.heading(for: basis)
    self.terms = terms
    self.sorting = sorting
    columns = TableFacts(context)
  }

  var kind: Kind { .movie }
  var count: Int { shown.count }
  var isUsers: Bool { true }
  var isAllSaved: Bool { false }
  /// Even after a failure, which is told by itself: this row is on Home without being asked for.
  var isHidden: Bool { count == 0 && remark == nil }
  var knowsDetails: Bool { columns.canFetchDetails }
  var emptyMessage: String {
    if answer?.hasTaste == true { return Words.nothingHere }
    return Words.howToGetSuggestions(awaitingDetails: answer?.awaitsDetails == true)
  }
  var remark: String? { answer.flatMap { $0.refusal ?? Words.unknown($0.unknown, to: terms) } }
  var hints: [Hint] { count == 0 ? [] : [.details, Hint(.download), Hint(.delete, "dismiss"), Hint(.play)] }

  var progress: ListProgress {
    ListProgress(failure: live.failure, isRead: answer != nil, isReading: live.isWaiting)
  }

  func card(at index: Int) -> Card? {
    guard let suggestion = shown[safe: index] else { return nil }
    var card = columns.card(of: suggestion.item)
    card.reason = CardReason(titles: suggestion.because, basis: basis)
    return card
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = columns.subscriptions(at: \Self.columns, context)
    all += live.listSubscriptions(at: \Self.live) { list, answer, _, context in
      list.answer = answer
      list.retries.note(answer?.failure, at: context.now)
      list.arrange(after: context.library.lastChange)
      return true
    }
    if !live.isWaiting, let moment = retries.next {
      all.append(Subscription(Timer.moment(moment)) { list, _, context in list.askAgain(context) })
    }
    return all
  }

  mutating func arrive() { dropLingering() }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    lingering.isFocused = isFocused
    if lingering.isOver(at: position) { dropLingering() }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) { live.ask(terms, context) }

  mutating func settle(in grid: Grid, _ context: Context) {
    columns.want(shown.map(\.item), from: position.first, in: grid, sorting: sorting, context)
  }

  mutating func refresh(fromStart: Bool) { columns.retry() }

  private mutating func askAgain(_ context: Context) {
    live.expire()
    live.ask(terms, context)
  }

  private mutating func dropLingering() {
    guard let released = lingering.release(from: &position) else { return }
    shown.remove(at: released.index)
  }

  private mutating func arrange(after change: Change?) {
    let selected: Suggestion? = lingering.isFocused || position.index > 0 ? shown[safe: position.index] : nil
    shown = answer?.all.sorted(by: sorting) ?? []
    lingering.held = nil
    guard let selected else { return }
    if let place = shown.firstIndex(where: { $0.item.id == selected.item.id }) {
      position.index = place
      return
    }
    if case .dismiss(let items) = change, items.contains(where: { $0.id == selected.item.id }) { return }
    guard lingering.isAllowed else { return }
    lingering.hold(selected, at: &position, among: shown.count)
    shown.insert(selected, at: position.index)
  }
}

private struct SuggestionsJob: LibraryJob {
  typealias Value = Suggestions
  typealias Answer = Result<Suggestions, StoreError>

  let query: FilterTerms
  let revision: Int

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    let suggester = Suggester(library: backend.library, catalog: backend.catalog)
    return await Result { () async throws(StoreError) in try await suggester.suggestions(passing: query) }
  }
}
