import Catalog
import Platform

/// Stands for a saved entry for as long as it is saved, or for a title on the shelf.
package struct EntryKey: Hashable, Sendable {
  var lead: RecordID?
  var shelved: Int?
}

/// Some of the saved shows, latest activity first.
package struct ShowsQuery: LibraryQuery {
  package enum Scope: Hashable, Sendable {
    /// Those that are being watched and have an aired episode waiting.
    case upNext
    /// The same, with the films and shows that were left half watched.
    case upNextAndHalfWatched
    case state(ShowState)
  }

  package let scope: Scope
  package let terms: FilterTerms
  /// How many of the first shows to read.
  package let limit: Int
  /// Other shows to read, whether or not they are still in the scope.
  package let wanted: [EntryKey]

  package init(_ scope: Scope, terms: FilterTerms = .init(), limit: Int = .max, wanted: [EntryKey] = []) {
    self.scope = scope
    self.terms = terms
    self.limit = limit
    self.wanted = wanted
  }

  package var readsShelf: Bool { scope == .upNextAndHalfWatched || terms.readsShelf }
  package var answerWithoutStore: ShowsAnswer { ShowsAnswer() }

  package func read(from store: Store) throws -> ShowsAnswer {
    var active: [ActiveTitle] = try shows(in: store)
    if scope == .upNextAndHalfWatched { active = try HalfWatched(in: store, passing: terms).joining(active) }
    var answer = ShowsAnswer(order: active.map(\.key))
    for key in (answer.order.prefix(max(0, limit)) + wanted).uniqued(by: \.self) {
      answer.shows[key] = try key.lead.flatMap(store.listedEntry(ledBy:))?.saved ?? shelved(key, answer.order, store)
    }
    return answer
  }

  /// Nil once the title is listed as a saved show, or it would show twice.
  private func shelved(_ key: EntryKey, _ order: [EntryKey], _ store: Store) throws -> SavedItem? {
    guard let item = try store.onShelf({ try key.shelved.flatMap($0.item(ofTitle:)) }) else { return nil }
    guard let lead = try store.lead(recognising: item) else {
      return SavedItem(unsaved: item, found: store.now(), minutes: nil)
    }
    return if order.contains(EntryKey(lead: lead)) { nil } else { try store.listedEntry(ledBy: lead)?.saved }
  }

  private func shows(in store: Store) throws -> [ActiveTitle] {
    let found: FilterCondition = try store.condition(for: terms, on: "shows")
    let state: ShowState
    var condition = "\(Store.showStateSQL) = ?2"
    switch scope {
    case .upNext, .upNextAndHalfWatched:
      state = .watching
      condition += " AND waiting_from <= ?1"
    case .state(let chosen): state = chosen
    }
    return try store.database.all(
      """
      SELECT lead, active_on, active_clock FROM shows WHERE \(condition) AND \(found.sql)
      ORDER BY active_on DESC, active_clock DESC
      """, values: [store.now(), state.rawValue, found.value]
    ) {
      ActiveTitle(key: EntryKey(lead: $0.recordID(0)), day: $0.text(1), moment: RecordHeader.moment(of: $0.integer(2)))
    }
  }
}

package struct ShowsAnswer: Equatable, Sendable {
  /// All that are in the scope.
  package var order: [EntryKey] = []
  /// Those that were read. One that was deleted is missing.
  package var shows: [EntryKey: SavedItem] = [:]

  /// Those that were read, in order.
  package var items: [SavedItem] { order.compactMap { shows[$0] } }
}

/// Whether a show is being watched whose episodes are still to be fetched, as after a first sync.
package struct AwaitedEpisodesQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: Bool { false }

  package func read(from store: Store) throws -> Bool {
    try store.database.hasRow(
      """
      SELECT 1 FROM shows JOIN listing USING (lead)
      WHERE guide IS NULL AND state = 'watching' AND doubt IS NULL AND failures = 0
      """)
  }
}

/// The next moment at which an episode of a saved show airs, which changes its progress though nothing is written.
package struct NextAiringQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: Date? { nil }

  package func read(from store: Store) throws -> Date? {
    try store.database.first(
      """
      SELECT stale_at FROM shows WHERE stale_at > ?1
      UNION ALL SELECT waiting_from FROM shows WHERE waiting_from > ?1
      ORDER BY 1 LIMIT 1
      """, store.now()
    ) { $0.date(0) }
  }
}
