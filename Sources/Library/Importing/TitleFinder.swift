import Catalog
import Platform

/// Tells which titles some rows mean, as an import would, and saves nothing.
package struct TitleFinder: Sendable {
  package struct Finding: Equatable, Sendable {
    /// Nil if no one title fits.
    package let item: Item?
    /// Nil if it is sure.
    package let doubt: Doubt?
  }

  package struct Findings: Sendable {
    /// They follow the rows. Nil where one could not be looked up.
    package let titles: [Finding?]
    /// Why it stopped asking.
    package let failure: CatalogError?
  }

  private let library: LibraryStore
  private let lookup: (any TitleLookup)?
  private let pause: @Sendable (Duration) async throws -> Void

  /// With no `lookup`, it finds only the user's own titles.
  package init(
    library: LibraryStore, lookup: (any TitleLookup)?,
    pause: @escaping @Sendable (Duration) async throws -> Void = TimeSource.system.sleep
  ) {
    self.pause = pause
    self.library = library
    self.lookup = lookup
  }

  /// Rows with the same ids are looked up once. The user's own titles come first.
  package func find(_ rows: [ImportRow], progress: @Sendable (_ done: Int, _ total: Int) -> Void) async throws
    -> Findings
  {
    let distinct: [ImportRow] = rows.uniqued(by: \.provenIDs)
    var found: [[TitleID]: Finding] = try await library.read { try Self.saved(distinct, in: $0) } ?? [:]
    let open: [ImportRow] = distinct.filter { found[$0.provenIDs] == nil }
    var questions: PacedQuestions? = lookup.map { PacedQuestions($0, pause: pause) }
    var done = 0
    try await questions?.ask(about: open) { row in
      PacedQuestions.Question(kind: row.item.kind) { matcher throws(CatalogError) in
        do throws(CatalogError) {
          return try await matcher.match(TitleMatcher.Question(item: row.item, ids: row.provenIDs))
        } catch {
          // An id in a name may be one that the service does not have.
          guard error.reason == .notFound else { throw error }
          return TitleMatcher.Answer.notFound
        }
      }
    } take: { row, answer in
      done += 1
      progress(done, open.count)
      switch answer {
      case .found(let match): found[row.provenIDs] = Finding(item: match.item, doubt: match.doubt)
      case .notFound: found[row.provenIDs] = Finding(item: nil, doubt: .unknown)
      case .ambiguous, .twin: found[row.provenIDs] = Finding(item: nil, doubt: .several)
      case .noLiveSource, nil: break
      }
      return answer != .noLiveSource
    }
    return Findings(titles: rows.map { found[$0.provenIDs] }, failure: questions?.failure)
  }

  private static func saved(_ rows: [ImportRow], in store: Store) throws -> [[TitleID]: Finding] {
    var found: [[TitleID]: Finding] = [:]
    for row in rows {
      let ids: [TitleID] = row.provenIDs
      guard let entry = try store.entry(withAnyOf: ids) ?? store.namesake(of: row, ids: ids),
        let listed = try store.listedEntry(ledBy: entry.lead.id), !listed.item.awaitsMatch,
        listed.item.kind == row.item.kind
      else { continue }
      found[ids] = Finding(item: listed.item, doubt: listed.marks.doubt.flatMap { $0.isGuess ? $0 : nil })
    }
    return found
  }
}

extension TitleFinder.Finding {
  package init(_ file: ShelvedFile) { self.init(item: file.item, doubt: file.video.doubt) }
}
