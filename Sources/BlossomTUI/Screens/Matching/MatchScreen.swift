import Catalog
import Library
import Platform
import Settings
import Terminal

/// Asks which title a saved one, or some files, really are: a field, and the titles that it finds.
struct MatchScreen: Screen {
  enum Phase {
    case readingLibrary
    case searching(CandidatesJob)
    case found([Candidate])
    case noLiveSource
    /// The title is no longer saved.
    case deleted
    case failed(CatalogError)
  }

  let item: Item
  /// Whether the next title in doubt follows this one.
  let goesOn: Bool
  private(set) var origin: TitleOrigin?
  private(set) var phase: Phase = .readingLibrary
  private(set) var field: TextField = .init()
  private(set) var isTyping: Bool = false
  private(set) var position: ListPosition = .init()
  /// For the directors, which a search does not give. Nil where they could not be had.
  private(set) var details: [ItemID: Detail?] = [:]
  private var query: LiveQuery<OriginQuery> = .init()
  private var lastSearch: CandidatesJob?
  /// Nil where it is about a saved title.
  private var lotsQuery: LotsQuery?
  private var lotsReading: LiveQuery<LotsQuery> = .init()
  private(set) var lots: FoundLots?

  init(_ item: Item, goesOn: Bool) {
    self.item = item
    self.goesOn = goesOn
  }

  init(filesOf item: Item, episode: EpisodeReference?) {
    self.init(item, goesOn: true)
    lotsQuery = LotsQuery(item, episode: episode)
  }

  var candidates: [Candidate] {
    if case .found(let list) = phase { list } else { [] }
  }

  var selected: Candidate? { candidates[safe: position.index] }
  var pick: Pick? { selected.map { Pick(item: $0.item, detail: details[$0.item.id] ?? nil) } }
  var next: Item? { goesOn ? origin?.next ?? lots?.next : nil }
  var doubt: Doubt? { origin?.saved.marks.doubt ?? lots?.first.doubt }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = query.subscriptions(at: \Self.query) { screen, origin, _ in screen.take(origin) }
    all += lotsReading.subscriptions(at: \Self.lotsReading) { screen, lots, _ in screen.take(lots) }
    if case .searching(let job) = phase {
      all.append(Subscription(job) { screen, answer, _ in screen.receive(answer) })
    }
    let inView: ArraySlice<Candidate> = candidates.dropFirst(position.first).prefix(MatchLayout(context).columns)
    for item in inView.map(\.item) where details[item.id] == nil {
      let job = DetailJob(item: item, freshness: .recent)
      // Without its details, a candidate only lacks its director.
      all.append(Subscription(job) { screen, answer, _ in screen.details[item.id] = .some(try? answer.get()) })
    }
    return all
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .open: { screen, context in screen.choose(&context) }
    case .find: { screen, _ in screen.startTyping() }
    case .up: { screen, context in screen.moveUp(context) }
    case .nextScope where next != nil: { screen, context in screen.finish(&context) }
    case .refresh: { screen, _ in screen.search(screen.lastSearch) }
    case .keep where lotsQuery != nil && doubt == nil: { _, context in context.say(Words.onlyInUnmatched) }
    case .keep: { screen, context in screen.keep(&context) }
    case .match: { _, _ in }
    case _ where action.isMove: { screen, context in screen.move(action, context) }
    default: nil
    }
  }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard isTyping else { return false }
    switch input {
    case .key(.enter):
      search(field.text.trimmed.nonEmpty.map(CandidatesJob.init(typed:)))
      isTyping = false
    case .key(.down), .key(.escape): isTyping = false
    default:
      let outcome: TextField.Outcome = field.take(input)
      if outcome == .tooLong { context.say(Words.queryTooLong) }
      return outcome != .ignored
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    isTyping = spot == .field
    guard case .card(_, let index) = spot else { return false }
    return position.select(index)
  }

  mutating func settle(_ context: inout Context) {
    if let lotsQuery {
      if lots == nil { lotsReading.ask(lotsQuery, context) }
    } else {
      query.ask(OriginQuery(item), context)
    }
    position.settle(count: candidates.count, columns: 1, lines: MatchLayout(context).columns)
  }

  private mutating func take(_ fresh: TitleOrigin?) {
    guard let fresh else {
      phase = .deleted
      return
    }
    origin = fresh
    guard case .readingLibrary = phase else { return }
    search(for: fresh.name, year: fresh.year)
  }

  /// Files whose episodes are in question are of their show already, so that is what is searched for.
  private mutating func take(_ fresh: FoundLots?) {
    guard let lot = fresh?.first else {
      phase = .deleted
      return
    }
    lots = fresh
    let named: Item = if isAboutEpisodes(of: lot) { lot.title ?? lot.reading } else { lot.reading }
    search(for: named.name, year: named.year)
  }

  private func isAboutEpisodes(of lot: VideoLot) -> Bool { lot.doubt == .unplaced || lotsQuery?.episode != nil }

  private mutating func search(for written: String, year: Int?) {
    let name = String(written.prefix(Limits.queryLength - 5))
    field = TextField(name + (year.map { " \($0)" } ?? ""))
    search(CandidatesJob(text: name, year: year))
  }

  private mutating func receive(_ answer: CandidatesJob.Answer) {
    switch answer {
    case .success(let found): phase = found.map { .found($0.filter(\.item.kind.isTitle)) } ?? .noLiveSource
    case .failure(let error): phase = error.reason == .notFound ? .found([]) : .failed(error)
    }
  }

  private mutating func search(_ job: CandidatesJob?) {
    guard let job else { return }
    lastSearch = job
    phase = .searching(job)
    position = ListPosition()
    details = details.filter { $0.value != nil }
  }

  private mutating func startTyping() {
    isTyping = true
    field.selectAll()
  }

  private mutating func moveUp(_ context: Context) {
    if MatchLayout(context).hasPosters || position.index == 0 { startTyping() } else { move(.up, context) }
  }

  /// The candidates stand side by side as posters, and one above another as lines, so both pairs of arrows step.
  private mutating func move(_ action: Action, _ context: Context) {
    position.move(action, count: candidates.count, columns: 1, lines: MatchLayout(context).columns)
  }

  private mutating func choose(_ context: inout Context) {
    guard let pick else { return }
    if let lot = lots?.first { return choose(pick.detail?.item ?? pick.item, for: lot, &context) }
    context.apply(.match(item, to: Addition(pick.detail?.item ?? pick.item, pick.detail)))
    // That is refused, with the reason, and the user must be able to choose again.
    if origin?.hasEpisodes == true && pick.item.kind != .tv { return }
    finish(&context)
  }

  private mutating func choose(_ title: Item, for lot: VideoLot, _ context: inout Context) {
    let isSame = lot.title?.allIDs.contains(where: title.allIDs.contains) == true
    let needsEpisode = title.kind == .tv && (!lot.hasNumbers || isSame && isAboutEpisodes(of: lot))
    if !isSame || !needsEpisode { context.apply(.files(.match(lot, to: title))) }
    if needsEpisode { context.overlay = FieldOverlay(placing: lot) }
    // That is refused, with the reason, and the user must be able to choose again.
    if title.kind != .tv && lot.hasSeveralEpisodes { return }
    finish(&context)
  }

  private mutating func keep(_ context: inout Context) {
    context.apply(lots.map { .files(.keep([$0.first.card])) } ?? .keepAsTheyAre([item]))
    finish(&context)
  }

  private mutating func finish(_ context: inout Context) {
    guard let next else {
      context.closesPage = true
      return
    }
    self = next.isFiles ? MatchScreen(filesOf: next, episode: nil) : MatchScreen(next, goesOn: true)
  }
}
