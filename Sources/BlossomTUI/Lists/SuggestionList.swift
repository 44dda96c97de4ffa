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
  private var failure: StoreError?
  private var shown: [Suggestion] = []
  /// The place of the selected card, if it has left the answer.
  private var lingering: Int?
  private var isFocused: Bool = false
  private var pending: SuggestionsJob?
  private var answered: SuggestionsJob?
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
  var provenance: Provenance? { nil }
  var isUsers: Bool { true }
  var isAllSaved: Bool { false }
  /// Even after a failure, which is told by itself: this row is on Home without being asked for.
  var isHidden: Bool { count == 0 && remark == nil }
  var countsDays: Bool { false }
  var knowsDetails: Bool { columns.canFetchDetails }
  var emptyMessage: String {
    if answer?.hasTaste == true { return Words.nothingHere }
    return Words.howToGetSuggestions(awaitingDetails: answer?.awaitsDetails == true)
  }
  var pick: Pick? { card(at: position.index)?.pick }
  var remark: String? { answer.flatMap { $0.refusal ?? Words.unknown($0.unknown, to: terms) } }
  var hints: [Hint] { count == 0 ? [] : [.details, Hint(.download), Hint(.delete, "dismiss"), Hint(.play)] }

  var progress: ListProgress {
    ListProgress(failure: failure, isRead: answer != nil, isReading: pending != nil)
  }

  func card(at index: Int) -> Card? {
    guard let suggestion = shown[safe: index] else { return nil }
    var card: Card = columns.card(of: suggestion.item)
    card.reason = CardReason(titles: suggestion.because, basis: basis)
    return card
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let facts: [Subscription<Self>] = columns.subscriptions(at: \Self.columns, context)
    guard let job = pending else {
      guard let moment = retries.next else { return facts }
      return facts + [Subscription(Timer.moment(moment)) { list, _, context in list.askAgain(context) }]
    }
    return facts + [Subscription(job) { list, result, context in list.receive(result, of: job, &context) }]
  }

  mutating func arrive() { dropLingering() }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    self.isFocused = isFocused
    if !isFocused || lingering != position.index { dropLingering() }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    let job = SuggestionsJob(terms: terms, revision: context.library.revision)
    // A job that is under way is left to finish, or a stream of changes would let none finish.
    if pending == nil && job != answered { pending = job }
  }

  mutating func settle(in grid: Grid, _ context: Context) {
    columns.want(shown.map(\.item), from: position.first, in: grid, sorting: sorting, context)
  }

  mutating func refresh(fromStart: Bool) { columns.retry() }

  private mutating func askAgain(_ context: Context) {
    pending = SuggestionsJob(terms: terms, revision: context.library.revision)
  }

  private mutating func dropLingering() {
    guard let place = lingering.take(), shown.indices.contains(place) else { return }
    shown.remove(at: place)
    if position.index > place { position.index -= 1 }
  }

  private mutating func receive(_ result: SuggestionsJob.Answer, of job: SuggestionsJob, _ context: inout Context) {
    pending = nil
    answered = job
    switch result {
    case .success(let fresh):
      failure = nil
      answer = fresh
    case .failure(let error):
      failure = error
      answer = nil
      context.report(error)
    }
    retries.note(answer?.failure, at: context.now)
    arrange(after: context.library.lastChange)
  }

  private mutating func arrange(after change: Change?) {
    let selected: Suggestion? = isFocused || position.index > 0 ? shown[safe: position.index] : nil
    shown = answer?.all.sorted(by: sorting) ?? []
    lingering = nil
    guard let selected else { return }
    if let place = shown.firstIndex(where: { $0.item.id == selected.item.id }) {
      position.index = place
      return
    }
    if case .dismiss(let items) = change, items.contains(where: { $0.id == selected.item.id }) { return }
    guard isFocused else { return }
    position.index = min(position.index, shown.count)
    shown.insert(selected, at: position.index)
    lingering = position.index
  }
}

private struct SuggestionsJob: Job {
  typealias Answer = Result<Suggestions, StoreError>

  let terms: FilterTerms
  let revision: Int

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    let suggester = Suggester(library: backend.library, catalog: backend.catalog)
    return await Result { () async throws(StoreError) in try await suggester.suggestions(passing: terms) }
  }
}

extension Words {
  static func heading(for basis: Suggestions.Basis) -> String {
    switch basis {
    case .recommendations: "For You"
    case .genres: "In Genres You Like"
    }
  }
}
