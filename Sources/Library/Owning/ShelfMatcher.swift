import Catalog
import Platform

/// Finds out which titles the shelf's videos are, and then fetches those titles' details and episodes.
package struct ShelfMatcher: Sendable {
  package typealias Progress = @Sendable (_ done: Int, _ total: Int) -> Void

  private struct OpenGroup: Sendable {
    let key: Int
    let row: ImportRow
  }

  private struct OpenTitle: Sendable {
    let key: Int
    let item: Item
  }

  private struct Description: Sendable {
    var detail: Detail?
    var guide: EpisodeGuide?
  }

  /// Answers are written this many at a time, so that they show while the rest are on their way.
  private static let batchSize: Int = 40
  /// When a name that fitted no title is tried again, and when a running show's episodes are fetched again.
  private static let week: TimeInterval = 7 * 86_400
  /// A video that fits no episode may be of one that the source has only just listed.
  private static let waitForEpisodes: TimeInterval = 6 * 3600

  private let library: LibraryStore
  private let lookup: (any TitleLookup)?
  private let source: String
  private let pause: @Sendable (Duration) async throws -> Void

  /// With no `lookup`, it finds only the user's own titles. `source` names the services in use, since others may know
  /// what these did not.
  package init(
    library: LibraryStore, lookup: (any TitleLookup)?, source: String,
    pause: @escaping @Sendable (Duration) async throws -> Void
  ) {
    self.library = library
    self.lookup = lookup
    self.source = source
    self.pause = pause
  }

  /// Works through what is due, for all videos or for one. Returns why the services could not be asked, if so.
  @discardableResult
  package func run(forVideo video: Int? = nil, matching: Progress = { _, _ in }, describing: Progress = { _, _ in })
    async throws -> CatalogError?
  {
    _ = try await match(openGroups(forVideo: video, areNew: true), asking: nil, progress: matching)
    guard let lookup else { return nil }
    let open: [Int] = try await openGroups(forVideo: video, areNew: false)
    var failure: CatalogError? = try await match(open, asking: lookup, progress: matching)
    if failure == nil {
      failure = try await describe(openTitles(forVideo: video), asking: lookup, progress: describing)
    }
    if failure != nil { try await library.writeShelf(.files) { shelf, _ in try shelf.dropWhatTMDBNoLongerAllows() } }
    return failure
  }

  /// Those with one reading come together, and so are asked about once. With `areNew`, only those that have not even
  /// been looked for among the user's own titles.
  private func openGroups(forVideo video: Int?, areNew: Bool) async throws -> [Int] {
    let sql = """
      SELECT key FROM groups
      WHERE chosen_title ISNULL AND title ISNULL AND iif(?4, asked_of = '', asked < ?1 OR asked_of != ?2) AND EXISTS (
        SELECT 1 FROM videos WHERE grp = groups.key AND iif(?3 ISNULL, NOT is_kept AND chosen_title ISNULL, key = ?3))
      ORDER BY ids
      """
    let due: Date = library.now() - Self.week
    return try await library.use { [source] file in
      try file.shelf.read { try $0.database.integers(sql, due, source, video, areNew) } ?? []
    }
  }

  /// Stops at the first failure, which it returns.
  private func match(_ keys: [Int], asking lookup: (any TitleLookup)?, progress: Progress) async throws -> CatalogError?
  {
    let finder = TitleFinder(library: library, lookup: lookup, pause: pause)
    let size: Int = if lookup == nil { max(1, keys.count) } else { Self.batchSize }
    for start in stride(from: 0, to: keys.count, by: size) {
      let batch: [OpenGroup] = try await groups(at: Array(keys[start...].prefix(size)))
      let found: TitleFinder.Findings = try await finder.find(batch.map(\.row)) { done, _ in
        progress(start + done, keys.count)
      }
      try await library.writeShelf(.files) { shelf, store in
        var answered: [Int] = []
        for (group, finding) in zip(batch, found.titles) {
          try shelf.database.run("UPDATE groups SET asked_of = 'library' WHERE key = ? AND asked_of = ''", group.key)
          guard let finding else { continue }
          try keep(finding, for: group, on: shelf)
          answered.append(group.key)
        }
        try store.settle(groups: answered, on: shelf)
      }
      if let failure = found.failure { return failure }
    }
    return nil
  }

  private func groups(at keys: [Int]) async throws -> [OpenGroup] {
    try await library.use { file in
      let found: [OpenGroup]? = try file.shelf.read { shelf in
        try keys.compactMap { key in
          try shelf.database.first("SELECT ids, reading FROM groups WHERE key = ?", key) { stored in
            let ids: [TitleID] = [TitleID](stored: stored.value(0)) ?? []
            return CacheCoding.item(from: stored.bytes(1)).map {
              OpenGroup(key: key, row: ImportRow(video: $0, ids: ids))
            }
          }
        }
      }
      return found ?? []
    }
  }

  private func keep(_ finding: TitleFinder.Finding, for group: OpenGroup, on shelf: Shelf) throws {
    var item: Item? = finding.item
    var doubt: Doubt? = finding.doubt
    // Episodes can't be a film, whatever id their folder has.
    if group.row.item.kind == .tv && item?.kind == .movie {
      item = nil
      doubt = .unknown
    }
    try shelf.database.run(
      "UPDATE groups SET title = ?, doubt = ?, asked = ?, asked_of = ? WHERE key = ?", try item.map(shelf.addTitle),
      doubt?.rawValue, shelf.now(), source, group.key)
  }

  /// Shows come first, since their videos can't be placed without their episodes.
  private func openTitles(forVideo video: Int?) async throws -> [OpenTitle] {
    let sql = """
      SELECT key, item FROM titles
      WHERE (described < ?4 OR kind = 'tv' AND (NOT has_ended OR guide_source ISNULL) AND described < ?1
        OR kind = 'tv' AND EXISTS (
          SELECT 1 FROM videos WHERE title = titles.key AND \(Shelf.inDoubtSQL) AND doubt = 'unplaced'
            AND (titles.described < ?2 OR titles.described < found)))
        AND EXISTS (SELECT 1 FROM videos WHERE title = titles.key AND (?3 ISNULL OR key = ?3))
      ORDER BY kind DESC
      """
    let now = library.now()
    return try await library.use { file in
      let found: [OpenTitle?]? = try file.shelf.read { shelf in
        try shelf.database.all(sql, now - Self.week, now - Self.waitForEpisodes, video, now - Holdings.usualLifetime) {
          row in
          CacheCoding.item(from: row.bytes(1)).map { OpenTitle(key: row.integer(0), item: $0) }
        }
      }
      return found?.compactMap(\.self) ?? []
    }
  }

  private func describe(_ titles: [OpenTitle], asking lookup: any TitleLookup, progress: Progress) async throws
    -> CatalogError?
  {
    var questions = PacedQuestions(lookup, pause: pause)
    var answers: [(key: Int, description: Description)] = []
    var done = 0
    try await questions.ask(about: titles) { title in
      PacedQuestions.Question(kind: title.item.kind) { matcher throws(CatalogError) in
        try await Self.description(of: title.item, asking: &matcher)
      }
    } take: { title, description in
      done += 1
      progress(done, titles.count)
      if let description { answers.append((title.key, description)) }
      if answers.count >= Self.batchSize {
        try await keep(answers)
        answers = []
      }
      return true
    }
    try await keep(answers)
    return questions.failure
  }

  /// A title that the services no longer know stays as it is.
  private static func description(of item: Item, asking matcher: inout TitleMatcher) async throws(CatalogError)
    -> Description
  {
    var description = Description()
    do {
      matcher.spacing.count(item.kind)
      let detail: Detail = try await matcher.lookup.detail(of: item)
      description.detail = detail
      guard item.kind == .tv else { return description }
      matcher.spacing.count(.tv)
      description.guide = try await matcher.lookup.episodes(of: detail.item, numbering: nil)
    } catch {
      guard error.reason == .notFound else { throw error }
    }
    return description
  }

  private func keep(_ answers: [(key: Int, description: Description)]) async throws {
    guard !answers.isEmpty else { return }
    try await library.writeShelf(.files) { shelf, store in
      for (key, description) in answers {
        if let detail = description.detail { try shelf.describe(title: key, with: detail) }
        if let guide = description.guide, !guide.episodes.isEmpty { try shelf.keep(guide, ofTitle: key) }
        try shelf.database.run("UPDATE titles SET described = ? WHERE key = ?", shelf.now(), key)
        try store.settle(
          groups: shelf.database.integers("SELECT DISTINCT grp FROM videos WHERE title = ?", key), on: shelf)
      }
    }
  }
}

extension ImportRow {
  /// What a video's path says of its title, as the matcher takes it.
  package init(video reading: Item, ids: [TitleID]) {
    self.init(item: reading, otherIDs: ids.without(reading.titleIDs))
    if reading.year != nil {
      naming = .withYear
    } else {
      // A remake is often kept under its bare name, so the one saved film of that name proves nothing.
      naming = if reading.kind == .tv { .bare } else { .shared }
    }
  }
}
