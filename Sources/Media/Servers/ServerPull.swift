import Catalog
import Library
import Platform

/// One look at a media server. It asks for all of it, or else in as few requests as it can for what is new.
final class ServerPull {
  private static let longPage: Int = 500
  private static let shortPage: Int = 30
  /// A look that finds nothing makes no more requests than this.
  private static let mostIdleRequests: Int = 3
  /// For this long, each look asks after the later parts of the last film that was left between them.
  private static let waitForParts: TimeInterval = 2 * 86_400
  private static let historyTotal: String = "history"

  private let server: any MediaServer
  private let library: LibraryStore
  private(set) var bookmark: ServerBookmark
  private(set) var items: [ServerItem] = []
  /// The states that those of `items` had which are not new.
  private(set) var earlier: [String: ServerItemState] = [:]
  /// The rows of its history that have not been dealt with.
  private(set) var plays: [ServerPlay] = []
  /// Whether `items` are all that it has.
  private(set) var isWhole: Bool = false
  private var met: Set<String> = []

  private var name: String { server.account.name }

  init(from server: any MediaServer, library: LibraryStore, bookmark: ServerBookmark) {
    self.server = server
    self.library = library
    self.bookmark = bookmark
  }

  /// Without those of home videos.
  var playsOfFilmsAndShows: [ServerPlay] {
    let leftOut: [String] = bookmark.survey?.sectionsLeftOut ?? []
    return plays.filter { !leftOut.contains($0.section ?? "") }
  }

  private var awaitedFilm: String? {
    let since: Date = library.now() - Self.waitForParts
    return items.first { ServerWitness.awaitsParts($0, after: earlier[$0.id]) && $0.lastPlayed ?? since > since }?.id
  }

  func run(wantsAll: Bool) async throws {
    var isEnough = false
    do {
      if !wantsAll { isEnough = try await pullNews() }
    } catch let error as ServerError where error.reason == .notFound {
      // One of its sections has been deleted, which a new survey shows.
    }
    if !isEnough { try await pullAll() }
    let played: [String] = playsOfFilmsAndShows.map(\.item.id).filter { !$0.isEmpty && !met.contains($0) }
    try await take(server.items(withIDs: played.uniqued(by: \.self)))
    try await nameShows()
    let awaited: String? = awaitedFilm
    for index in items.indices where items[index].lacksParts {
      guard isOfInterest(items[index]) || items[index].id == awaited else { continue }
      items[index] = try await server.completing(items[index])
    }
    // What a rewatch looks like depends on the server's version, which may have changed since the survey.
    let hasRewatch: Bool = items.contains { item in
      item.finishes == nil && item.isWatched && earlier[item.id]?.isWatched == true
        && !ServerWitness.isUnchanged(item, from: earlier[item.id])
    }
    if isEnough && hasRewatch && bookmark.survey?.keepsMarkOnStart == false {
      bookmark.survey = try await server.survey()
    }
  }

  private func pullAll() async throws {
    let survey: ServerSurvey = try await server.survey()
    bookmark.survey = survey
    bookmark.totals = [:]
    items = []
    met = []
    // The history comes first, so that each item's count includes its rows.
    try await pullHistory(wantsAll: true)
    earlier = try await library.states(of: nil, onServer: name)
    isWhole = true
    for section in survey.sections {
      let first: Int = items.count
      var totals: Set<Int?> = []
      try await read(section, .all, count: Self.longPage, knowsStates: true) { page in
        totals.insert(page.total)
        return true
      }
      // If it changed meanwhile, an item may have slipped between two pages.
      if totals.count > 1 { isWhole = false }
      bookmark.totals[Self.key(.all, section)] = totals.only ?? nil
      bookmark.totals[Self.key(.watched, section)] = items[first...].count(where: \.isWatched)
    }
    if isWhole { bookmark.listed = library.now() }
  }

  /// False if there are changes that only a whole listing can show.
  private func pullNews() async throws -> Bool {
    guard let survey = bookmark.survey else { return false }
    let sections: [ServerSection] = survey.sections
    var requests: Int = Self.mostIdleRequests
    if bookmark.hasHistory {
      try await pullHistory(wantsAll: false)
      requests -= 1
      let known: [String] = sections.map(\.id) + survey.sectionsLeftOut
      guard plays.compactMap(\.section).allSatisfy(known.contains) else { return false }
    }
    // The history tells of every section's plays, so the sections can take turns.
    let due: [ServerSection] = sections.indices.prefix(requests).map { sections[(bookmark.turn + $0) % sections.count] }
    bookmark.turn = (bookmark.turn + due.count) % max(1, sections.count)
    let hasSpare: Bool = requests >= 3 * due.count
    for section in due {
      guard try await pullNews(of: section, hasSpare: hasSpare) else { return false }
    }
    return true
  }

  private func pullNews(of section: ServerSection, hasSpare: Bool) async throws -> Bool {
    let first: Int = items.count
    let known: Int? = bookmark.totals[Self.key(.all, section)]
    let total: Int? = try await read(section, .lastPlayed, count: Self.shortPage) { page in
      page.rows.last.map { $0.lastPlayed != nil && !ServerWitness.isUnchanged($0, from: earlier[$0.id]) } ?? false
    }
    let looksCloser: Bool = hasSpare && awaitedFilm == nil
    if total != known || looksCloser {
      try await read(section, .newest, count: Self.shortPage) { page in
        page.rows.last.map { earlier[$0.id] == nil } ?? false
      }
    }
    let added: Int = items[first...].count { earlier[$0.id] == nil }
    guard total == nil || total == known.map({ $0 + added }) else { return false }
    bookmark.totals[Self.key(.all, section)] = total
    if looksCloser { try await pullOldMarks(of: section, since: first) }
    return true
  }

  /// A mark that was given an old date, or none, is not among the last played.
  private func pullOldMarks(of section: ServerSection, since first: Int) async throws {
    let key: String = Self.key(.watched, section)
    let gained: Int =
      items[first...].count(where: \.isWatched) - items[first...].count { earlier[$0.id]?.isWatched == true }
    let total: Int? = try await server.page(of: section, .watched, from: 0, count: 1).total
    if total != bookmark.totals[key].map({ $0 + gained }) {
      try await read(section, .watched, count: Self.longPage) { _ in true }
    }
    bookmark.totals[key] = total
  }

  private func pullHistory(wantsAll: Bool) async throws {
    let known: Int? = bookmark.totals[Self.historyTotal]
    var keys: Set<String> = []
    var start = 0
    plays = []
    while true {
      let count: Int = if wantsAll || start > 0 { Self.longPage } else { Self.shortPage }
      let answer: ServerPage<ServerPlay>? = try await server.history(from: start, count: count)
      bookmark.hasHistory = answer != nil
      guard let page = answer else { return }
      let fresh: [ServerPlay] = page.rows.filter { keys.insert($0.key).inserted }
      let settled: Set<String> = try await library.settledPlays(among: fresh.map(\.key), onServer: name)
      plays += fresh.filter { !settled.contains($0.key) }
      bookmark.totals[Self.historyTotal] = page.total
      start += page.size
      guard try hasMore(after: page, at: start), !fresh.isEmpty || page.rows.isEmpty else { return }
      // A device that was offline tells of its plays late, and those lie further down.
      let areSomeMissing: Bool = plays.count < (page.total ?? 0) - (known ?? 0)
      guard wantsAll || areSomeMissing || fresh.last.map({ !settled.contains($0.key) }) == true else { return }
    }
  }

  /// Reads pages for as long as `goesOn` says. Returns how many rows the list has.
  @discardableResult
  private func read(
    _ section: ServerSection, _ order: ServerOrder, count: Int, knowsStates: Bool = false,
    while goesOn: (ServerPage<ServerItem>) -> Bool
  ) async throws -> Int? {
    var start = 0
    var lastID: String?
    while true {
      let size: Int = if start == 0 { count } else { Self.longPage }
      let page: ServerPage<ServerItem> = try await server.page(of: section, order, from: start, count: size)
      start += page.size
      let hasMore: Bool = try hasMore(after: page, at: start)
      try await take(page.rows, knowsStates: knowsStates)
      // A server that ignores the start would send its first page for ever.
      guard goesOn(page), hasMore, page.rows.isEmpty || page.rows.last?.id != lastID else { return page.total }
      lastID = page.rows.last?.id
    }
  }

  private func hasMore<Row>(after page: ServerPage<Row>, at start: Int) throws(ServerError) -> Bool {
    guard max(start, page.total ?? 0, items.count) <= FolderWalk.fileLimit else {
      throw ServerError("\(name) has over \(FolderWalk.fileLimit) items, which is more than Blossom takes.")
    }
    return page.size > 0 && start < page.total ?? .max
  }

  private func take(_ rows: [ServerItem], knowsStates: Bool = false) async throws {
    let fresh: [ServerItem] = rows.filter { met.insert($0.id).inserted }
    items += fresh
    guard !knowsStates, !fresh.isEmpty else { return }
    earlier.merge(try await library.states(of: fresh.map(\.id), onServer: name)) { _, new in new }
  }

  /// No further request is spent on an item that has not changed.
  private func isOfInterest(_ item: ServerItem) -> Bool {
    isWhole || !ServerWitness.isUnchanged(item, from: earlier[item.id])
  }

  /// An episode has none of its show's ids.
  private func nameShows() async throws {
    let played = Set<String>(plays.map(\.item.id))
    let needing: [ServerItem] = items.filter { $0.episode != nil && (isOfInterest($0) || played.contains($0.id)) }
    let ids: [String] = (needing + plays.map(\.item)).compactMap(\.episode?.showID).uniqued(by: \.self)
    let shows: [String: ServerTitle] = try await server.shows(withIDs: ids)
    guard !shows.isEmpty else { return }
    for index in items.indices {
      if let show = items[index].episode?.showID.flatMap({ shows[$0] }) { items[index].title = show }
    }
    for index in plays.indices {
      if let show = plays[index].item.episode?.showID.flatMap({ shows[$0] }) { plays[index].item.title = show }
    }
  }

  private static func key(_ order: ServerOrder, _ section: ServerSection) -> String { "\(order) \(section.id)" }
}
