import Platform
import TestSupport
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// A store in a folder of its own, with a clock that the test moves.
final class TestLibrary: Sendable {
  let folder = "/tmp/blossom-library-\(UUID().uuidString)"
  let clock = Locked(Date(timeIntervalSince1970: 1_700_049_600))
  let store: LibraryStore

  init() { store = LibraryStore(path: folder + "/data/downloads.sqlite", now: { [clock] in clock.withLock { $0 } }) }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  var path: String { store.location.path }
  var now: Date { clock.withLock { $0 } }
  var today: Day { Day(localAt: now) }
  var backups: [Backups.Backup] { Backups(store.location).all }

  func advance(days: Double) { clock.withLock { $0 += days * 86_400 } }

  /// As another process would open it.
  func reopened(schema: Schema = .current, vfs: String? = nil, patience: Duration = .seconds(30)) -> LibraryStore {
    LibraryStore(StoreLocation(path: path, schema: schema, vfs: vfs), now: store.now, patience: patience)
  }

  func contents() throws -> Bytes { try Files.read(path, limit: 1 << 30) }

  /// Changes the file behind Blossom's back.
  func execute(_ sql: String) throws { try Database(path: path).execute(sql) }

  func all() async throws -> [SavedItem] { try await store.answer(WindowQuery(Filter(progress: .all))).items }

  func names(_ filter: Filter = Filter(progress: .all)) async throws -> [String] {
    try await store.answer(WindowQuery(filter)).items.map(\.item.name)
  }

  func ratings() async throws -> [Int] { try await all().map { $0.marks.rating ?? 0 }.sorted() }

  func marks(of item: Item) async throws -> Marks? { try await store.answer(MarksQuery([item]))[item.id] }

  func viewings(of item: Item) async throws -> [String] {
    let entry = try await store.read { try $0.entry(withAnyOf: item.titleIDs) }
    return entry?.distinctViewings.map { $0.day?.description ?? "unknown" } ?? []
  }

  func file(_ bytes: some Sequence<UInt8>, named name: String = "list.csv") throws -> String {
    try Files.replace("\(folder)/\(name)", with: Bytes(bytes))
    return "\(folder)/\(name)"
  }

  @discardableResult
  func importing(
    _ bytes: some Sequence<UInt8>, named name: String = "list.csv", lookup: ScriptedLookup? = nil, dryRun: Bool = false,
    withDeleted: Bool = false
  ) async throws -> ImportReport {
    var options = ImportOptions()
    options.revivesDeleted = withDeleted
    let batch = try ImportBatch(contentsOf: file(bytes, named: name), options: options)
    let importer = Importer(library: store, lookup: lookup, pause: { lookup?.paused($0) })
    return try await importer.run(batch, dryRun: dryRun) { _ in }
  }

  func exported(_ format: ExportFormat) async throws -> (text: String, notes: [String]) {
    let bytes = Locked(Bytes())
    let notes = try await store.export(as: format) { piece in bytes.withLock { $0 += piece } }
    return (String(decoding: bytes.withLock { $0 }, as: UTF8.self), notes)
  }

  /// A picture decodes if it starts as an address does, as those of `ScriptedLookup` do.
  func refresher(_ lookup: ScriptedLookup) -> Refresher {
    Refresher(
      library: store, lookup: lookup, isPicture: { $0.starts(with: "https".utf8) }, pause: { lookup.paused($0) })
  }

  @discardableResult
  func restore(from path: String? = nil) async throws -> RestoreResult {
    try await store.restore(store.planRestore(from: path))
  }
}

extension LibraryStore {
  @discardableResult
  func save(_ item: Item, detail: Detail? = nil) async throws -> Bool { try await apply(.save(item, detail)).didChange }

  func rate(_ item: Item, _ rating: Int?) async throws { try await apply(.rate([item], rating)) }

  @discardableResult
  func toggleWatched(_ item: Item) async throws -> String { try await apply(.toggleWatched([item])).summary }

  func saved(_ id: ItemID) async throws -> SavedItem? { try await answer(SavedItemQuery(id)) }

  func count() async throws -> Int { try await answer(StatusQuery()).total }

  /// Every field of every record that is not deleted, and the tables that are derived from them.
  func snapshot() async throws -> [String] {
    let queries =
      RecordTable.all.map { ($0.selectSQL, $0.columns.count + 3) } + [
        ("SELECT lead, ids, kind, sort_name, year, added, progress, watched_on, rating FROM listing", 9),
        ("SELECT lead, viewings, is_on_lists, doubt FROM listing", 4),
        ("SELECT * FROM shows", 13),
        ("SELECT * FROM diary", 11),
        ("SELECT * FROM members", 3),
        ("SELECT id, title, lead FROM title_ids", 3),
      ]
    let rows = try await read { store in
      try queries.flatMap { sql, columns in
        try store.database.all(sql) { row in (0..<columns).map { row.text(Int32($0)) }.joined(separator: "|") }.sorted()
      }
    }
    return rows ?? []
  }
}

func item(_ id: String, _ name: String, _ year: Int? = nil, _ change: (inout Item) -> Void = { _ in }) -> Item {
  var item = Item(id: ItemID(id) ?? ItemID(.local, .person, "invalid"), name: name, year: year)
  change(&item)
  return item
}

func poster(_ name: String, host: String = "pictures.example") -> Picture {
  Picture("https://\(host)/{w}/\(name).jpg", widths: [185, 342, 780], aspect: 0.67)
}

func storeFailure(_ body: () async throws -> Void) async -> StoreError? {
  do {
    try await body()
    return nil
  } catch ImportError.store(let error) {
    return error
  } catch ImportError.unfinished(let error) {
    return error
  } catch {
    return error as? StoreError
  }
}

extension ImportReport {
  /// The titles that were added and matched, that were there already and that were added unmatched, and the skipped rows.
  var counts: [Int] {
    let matched = min(titles, new + guessed)
    return [matched, new + updated + unchanged + guessed + unmatched - titles, titles - matched, skipped.count]
  }
}
