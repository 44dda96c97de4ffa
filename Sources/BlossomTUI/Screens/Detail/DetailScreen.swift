import Catalog
import Library
import Platform
import Settings

/// One item's page: its picture and text in section 0, a show's episodes, and rows of what it leads to.
struct DetailScreen: Screen {
  static let episodesSection: Int = 1
  static let firstRowSection: Int = 2

  private enum Phase {
    /// The details that the library keeps come first, so that they show without waiting for the network.
    case readingLibrary
    case loading(Freshness)
    case loaded
    case failed(CatalogError)
  }

  struct Related {
    let heading: String
    let items: [Item]

    var kind: Kind { items.first?.kind ?? .movie }
  }

  private let opened: Pick
  /// What was opened, filled in by its details.
  private(set) var item: Item
  private(set) var detail: Detail?
  private var phase: Phase = .readingLibrary
  private var kept: LiveQuery<DetailQuery> = .init()
  private(set) var record: TitleRecord = .init()
  private(set) var collection: CollectionRecord = .init()
  private(set) var episodes: EpisodeList?
  /// The serial number of the record that `episodes` has caught up with.
  private var recordSerial: Int = 0
  private var rows: [Related] = []
  /// By heading, so that a place is kept when newer details change the rows.
  private(set) var positions: [String: ListPosition] = [:]
  private(set) var stack: Stack = .init(focus: 0)
  private(set) var button: ListPosition = .init()
  private(set) var scroll: Int = 0
  private var hasMoved: Bool = false

  init(_ pick: Pick) {
    opened = pick
    item = pick.item
  }

  var pick: Pick? {
    if let row = focusedRow { return row.items[safe: positions[row.heading]?.index ?? 0].map { Pick(item: $0) } }
    var pick = Pick(item: item, part: focusedEpisodes?.part ?? .whole, detail: detail, playlist: opened.playlist)
    pick.subject?.episodes = record.episodes
    return pick
  }

  /// A show's seasons have a row only if its episodes can't be had.
  var related: [Related] { hasEpisodesSection ? rows.filter { $0.kind != .season } : rows }
  var hasEpisodesSection: Bool { item.kind == .tv && (episodes != nil || record.isWaiting) }
  var focusedEpisodes: EpisodeList? { stack.focus == Self.episodesSection ? episodes : nil }
  var changesAtMidnight: Bool { episodes != nil }
  var markScope: MarkScope? { focusedRow == nil ? nil : .cards(item.id) }
  var allCards: AllCards? { focusedRow.map { row in .loaded(row.items.map { Card(item: $0) }, isWhole: true) } }

  var isLoading: Bool {
    switch phase {
    case .readingLibrary, .loading: true
    case .loaded, .failed: false
    }
  }

  /// A failure is not worth a mention when Downloads had the details.
  var failure: CatalogError? {
    if case .failed(let error) = phase, detail == nil { error } else { nil }
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = kept.subscriptions(at: \.kept) { screen, saved, _ in
      if let saved, screen.detail == nil { screen.show(saved) }
    }
    if case .loading(let freshness) = phase {
      all.append(
        Subscription(DetailJob(item: opened.item, freshness: freshness)) { screen, answer, _ in screen.receive(answer) }
      )
    }
    all += collection.subscriptions(at: \Self.collection, context)
    return all + record.subscriptions(at: \Self.record, context)
  }

  func action(for action: Action) -> Action {
    guard action == .open, stack.focus == 0 else { return action }
    return Button.all(for: item, isSaved: false)[safe: button.index]?.action ?? .browse
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh:
      return { screen, context in
        screen.phase = .loading(.latest)
        screen.record.retry()
        context.reload()
      }
    case .saveCollection where !collection.unsaved.isEmpty:
      return { screen, context in context.apply(.add(screen.collection.unsaved.map { Addition($0) }, list: nil)) }
    case .saveCollection where detail?.collection != nil: return { _, context in context.say(Words.collectionIsSaved) }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return episodeHandler(for: action)
    }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    hasMoved = true
    if case .choice(let index) = spot {
      episodes?.selectSeason(at: index)
      stack.focus = Self.episodesSection
    }
    guard case .card(let section, let index) = spot else { return false }
    let wasFocused = stack.focus == section
    stack.focus = section
    if section == Self.episodesSection { return episodes?.selectEpisode(at: index) == true && wasFocused }
    guard let row = focusedRow else { return button.select(index) }
    return positions[row.heading, default: ListPosition()].select(index) && wasFocused
  }

  mutating func settle(_ context: inout Context) {
    if detail == nil { kept.ask(DetailQuery(opened.item), context) }
    if case .readingLibrary = phase, !kept.isWaiting { phase = .loading(.recent) }
    if item.isSaveable { record.settle(opened.item, detailed: isLoading ? nil : item, context) }
    collection.settle(detail?.collection, context)
    catchUpWithRecord(context)
    let layout = DetailLayout(self, context)
    scroll = scroll.clamped(0, layout.lastScroll)
    stack.settle(heights: layout.heights, in: context.body)
    episodes?.settle(lines: layout.episodeLines(context))
    for row in related {
      Row(row.kind, context).settle(&positions[row.heading, default: ListPosition()], count: row.items.count)
    }
  }

  var focusedRow: Related? { related[safe: stack.focus - Self.firstRowSection] }

  private mutating func catchUpWithRecord(_ context: Context) {
    guard recordSerial != record.serial, let progress = record.progress else { return }
    recordSerial = record.serial
    guard let before = episodes?.progress else {
      episodes = EpisodeList(progress)
      // A show that is under way is opened for its next episode.
      if !hasMoved && episodes != nil && progress.summary.state == .watching { stack.focus = Self.episodesSection }
      return
    }
    episodes?.update(progress)
    var markedNext = false
    if case .viewing(let subject, _) = context.library.lastChange { markedNext = subject.part == .next }
    let isFollowing = markedNext || stack.focus != Self.episodesSection
    if isFollowing && progress.nextPlace != before.nextPlace { episodes?.goToNext() }
  }

  private mutating func move(_ action: Action, _ context: Context) {
    hasMoved = true
    let layout = DetailLayout(self, context)
    if stack.focus == Self.episodesSection {
      if episodes?.move(action, lines: layout.episodeLines(context)) != true {
        stack.move(action, heights: layout.heights)
      }
      return
    }
    if let row = focusedRow {
      if stack.move(action, heights: layout.heights) { return }
      let cards = Row(row.kind, context)
      cards.move(&positions[row.heading, default: ListPosition()], action, count: row.items.count)
      return
    }
    // The text scrolls to its end before the focus moves on to the rows.
    switch action {
    case .down where scroll < layout.lastScroll: scroll += 1
    case .up, .pageUp, .pageDown, .first, .last:
      scroll = action.scrolling(from: scroll, page: layout.text.height, end: layout.lastScroll)
    case .left, .right: button.move(action, count: Button.all(for: item, isSaved: false).count, columns: 2, lines: 1)
    default: stack.move(action, heights: layout.heights)
    }
  }

  private mutating func receive(_ answer: DetailJob.Answer) {
    switch answer {
    case .success(let fetched):
      if let fetched { show(fetched) }
      phase = .loaded
    case .failure(let error): phase = .failed(error)
    }
  }

  private mutating func show(_ fresh: Detail) {
    let isFirst = detail == nil
    detail = fresh
    item = fresh.item
    // The id that it was opened under stays its own, so that its marks and its place in a playlist are found.
    item.id = opened.item.id
    item.aliases = (opened.item.aliases + fresh.item.allIDs).uniqued { $0 }.filter { $0 != item.id }
    item.picture = item.picture ?? opened.item.picture
    item.overview = item.overview.nonEmpty ?? opened.item.overview
    item.url = item.url ?? opened.item.url
    let parts: String =
      switch item.kind {
      case .person: "Known For"
      case .season: "Episodes"
      default: "Seasons"
      }
    rows = [
      Related(heading: "Trailer", items: fresh.trailer.map { [$0] } ?? []), Related(heading: parts, items: fresh.parts),
      Related(heading: fresh.collection?.name ?? "", items: fresh.collection?.films ?? []),
      Related(heading: "Cast", items: fresh.makersAndCast), Related(heading: "More Like This", items: fresh.similar),
    ].filter { !$0.items.isEmpty }
    // A person or a season is opened for its list.
    if isFirst && !item.kind.isTitle && !rows.isEmpty { stack.focus = Self.firstRowSection }
  }
}

extension Detail {
  /// The director is whom people most often look for, and so comes first.
  fileprivate var makersAndCast: [Item] {
    let role = item.kind == .tv ? "Creator" : "Director"
    let leading: [Item] = cast.filter { makers.contains($0.name) }.map { maker in
      var person = maker
      person.byline = [role, maker.byline].compactMap(\.self).uniqued(by: \.self).joined(separator: ", ")
      return person
    }
    return leading + cast.filter { !makers.contains($0.name) }
  }
}
