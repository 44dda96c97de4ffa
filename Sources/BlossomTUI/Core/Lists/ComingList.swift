import Catalog
import Library
import Platform
import Settings

/// What is still to come, soonest first: of the user's own titles alone, or of those among a source's releases.
struct ComingList: CardList {
  private static let savedLimit: Int = 2000

  var position: ListPosition = .init()
  private(set) var releases: PagedList?
  private(set) var entries: [Coming] = []
  private let title: String?
  private let terms: FilterTerms
  private var query: LiveQuery<ComingQuery> = .init()
  /// Nil until it has been read.
  private var saved: [Coming]?
  private var lingering: Lingering<Coming> = .init()
  private var mergedOn: Day?

  init(among releases: PagedList?, title: String? = nil, terms: FilterTerms = .init()) {
    self.releases = releases
    self.title = title
    self.terms = terms
  }

  var kind: Kind { .movie }
  var heading: String { releases?.heading ?? title ?? Words.comingForMe }
  var count: Int { entries.count }
  var provenance: Provenance? { releases?.provenance }
  var remark: String? { isUsers ? terms.problem : provenance?.remark }
  var isUsers: Bool { releases == nil }
  var knowsDetails: Bool { false }
  var countsDays: Bool { true }
  var emptyMessage: String { isUsers ? Words.nothingComing : Words.nothingHere }
  var selected: Coming? { entries[safe: position.index] }
  var libraryFailure: StoreError? { query.failure }

  var progress: ListProgress {
    releases?.progress ?? ListProgress(failure: libraryFailure, isRead: saved != nil, isReading: true)
  }

  func card(at index: Int) -> Card? { entries[safe: index].map(Card.init) }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let jobs: [any Job] = releases?.jobs(context) ?? []
    let pages: [Subscription<Self>] = jobs.map { job in
      Subscription(forwarding: job) { list, result, context in
        list.releases?.deliver(result, &context)
        list.merge(today: context.today)
      }
    }
    return pages + query.subscriptions(at: \Self.query) { $0.receive($1, today: $2.today) }
  }

  mutating func arrive() { lingering.hasCaughtUp = false }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    lingering.isFocused = isFocused
    if lingering.isOver(at: position) {
      lingering.held = nil
      merge(today: context.today)
    }
    if mergedOn != context.today { merge(today: context.today) }
    query.ask(ComingQuery(from: context.today, limit: Self.savedLimit, isOneATitle: !isUsers, terms: terms), context)
    if !query.isWaiting { lingering.hasCaughtUp = true }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) {
    let ownEntries = count - (releases?.count ?? 0)
    let place = max(index, position.index) - ownEntries
    releases?.position.index = max(0, position.index - ownEntries)
    releases?.load(near: place, visible: visible, context)
  }

  mutating func refresh(fromStart: Bool) { releases?.refresh(fromStart: fromStart) }

  private mutating func receive(_ answer: [Coming], today: Day) {
    let held: Coming? = if lingering.isAllowed { selected } else { nil }
    saved = answer
    lingering.held = held.map { ($0, position.index) }
    merge(today: today)
    if let index = held.flatMap(index(of:)) { position.index = index }
  }

  /// Among releases a title has one entry, which may come back from the library under another of its ids.
  private func index(of entry: Coming) -> Int? {
    if isUsers { return entries.firstIndex { $0.id == entry.id } }
    return entries.firstIndex { $0.item.allIDs.contains(entry.item.id) }
  }

  private mutating func merge(today: Day) {
    let held: Coming? = position.index > 0 ? selected : nil
    let isWhole = releases.map { $0.progress == .complete || $0.progress.hasFailed } ?? true
    entries = Coming.merging(saved ?? [], into: releases?.items ?? [], isWhole: isWhole, today: today)
    mergedOn = today
    if let entry = lingering.held.take()?.card, index(of: entry) == nil, entry.day >= today {
      lingering.hold(entry, at: &position, among: entries.count)
      entries.insert(entry, at: position.index)
    }
    if let index = held.flatMap(index(of:)) { position.index = index }
  }
}
