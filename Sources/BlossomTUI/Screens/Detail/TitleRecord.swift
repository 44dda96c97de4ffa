import Catalog
import Library
import Platform

/// What the user has watched of one title and, for a show, its episodes: the library's, or else a service's.
struct TitleRecord: Subscriber {
  private enum Fetch {
    case unstarted
    case running(EpisodesJob)
    case done(EpisodeGuide?)
    case failed(CatalogError)
  }

  /// Newest first.
  private(set) var viewings: [LoggedViewing] = []
  /// Nil until a show's episodes are known.
  private(set) var progress: ShowProgress?
  /// Goes up whenever `progress` is worked out again.
  private(set) var serial: Int = 0
  private var history: TitleHistory?
  private var query: LiveQuery<HistoryQuery> = .init()
  private var fetch: Fetch = .unstarted

  var seasonRatings: [Int: Int] { history?.seasonRatings ?? [:] }
  var listNotes: [String] { history?.listNotes ?? [] }
  var order: EpisodeOrder? { history?.order }
  var unplacedSeasons: [UnplacedSeason] { history?.unplacedSeasons ?? [] }
  var lostNotes: [String] { history?.lostNotes ?? [] }

  /// Whether the episodes may still come.
  var isWaiting: Bool {
    switch fetch {
    case .unstarted, .running: progress == nil
    case .done(let guide): progress == nil && guide != nil
    case .failed: false
    }
  }

  var failure: CatalogError? {
    if case .failed(let error) = fetch, progress == nil { error } else { nil }
  }

  /// For a change to use, if the library keeps none.
  var episodes: Subject.Episodes {
    guard history?.keepsEpisodes != true, let fetched else { return .unasked }
    return .given(fetched)
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = query.subscriptions(at: \Self.query) { record, history, context in
      record.take(history, now: context.now)
    }
    if case .running(let job) = fetch {
      all.append(Subscription(job) { record, answer, context in record.receive(answer, now: context.now) })
    }
    return all
  }

  /// `detailed` is the item once its details have come or failed. They name its other ids, and the episodes' request
  /// would only ask for them again.
  mutating func settle(_ item: Item, detailed: Item?, _ context: Context) {
    query.ask(HistoryQuery(item, guide: fetched), context)
    guard case .unstarted = fetch, let show = detailed, show.kind == .tv, !query.isWaiting else { return }
    if history?.keepsEpisodes != true { fetch = .running(EpisodesJob(show: show, numbering: history?.numbering)) }
  }

  mutating func retry() {
    if fetched == nil { fetch = .unstarted }
  }

  private var fetched: EpisodeGuide? {
    if case .done(let guide) = fetch { guide } else { nil }
  }

  private mutating func take(_ fresh: TitleHistory?, now: Date) {
    history = fresh
    viewings = fresh?.viewings ?? []
    progress = fresh?.progress?.guide == nil ? fetched.map { ShowProgress($0, now: now) } : fresh?.progress
    serial += 1
  }

  /// The progress waits for the library to be read with these, unless it can't be.
  private mutating func receive(_ answer: EpisodesJob.Answer, now: Date) {
    switch answer {
    case .success(let guide):
      fetch = .done(guide)
      if query.failure != nil { take(nil, now: now) }
    case .failure(let error): fetch = .failed(error)
    }
  }
}
