import Platform
import Testing

@testable import Catalog
@testable import Library

/// A store in a folder of its own, with a clock that the test moves.
final class Shelf: Sendable {
  let folder = "/tmp/blossom-downloads-\(UUID().uuidString)"
  let clock = Locked(Date(timeIntervalSince1970: 1_700_049_600))
  let downloads: LibraryStore

  init() {
    downloads = LibraryStore(path: folder + "/data/downloads.sqlite", now: { [clock] in clock.withLock { $0 } })
  }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  var path: String { downloads.location.path }
  var now: Date { clock.withLock { $0 } }
  var backups: [Backups.Backup] { Backups(downloads.location).all }

  func advance(days: Double) { clock.withLock { $0 += days * 86_400 } }

  /// As another process would open it.
  func reopened(schema: Schema = .current, vfs: String? = nil) -> LibraryStore {
    LibraryStore(StoreLocation(path: path, schema: schema, vfs: vfs), now: downloads.now)
  }

  func contents() throws -> Bytes { try Files.read(path, limit: 1 << 30) }

  func all() async throws -> [SavedItem] {
    try await downloads.window(Filter(progress: .all), offset: 0, limit: .max).items
  }

  func names(_ query: Filter = Filter(progress: .all)) async throws -> [String] {
    try await downloads.window(query, offset: 0, limit: .max).items.map(\.item.name)
  }

  func file(_ bytes: some Sequence<UInt8>, named name: String = "list.csv") throws -> String {
    try Files.replace("\(folder)/\(name)", with: Bytes(bytes))
    return "\(folder)/\(name)"
  }

  @discardableResult
  func importing(
    _ bytes: some Sequence<UInt8>, named name: String = "list.csv", lookup: ScriptedLookup? = nil, dryRun: Bool = false
  ) async throws -> ImportReport {
    let importer = Importer(downloads: downloads, lookup: lookup, pause: { lookup?.paused($0) })
    return try await importer.run(path: file(bytes, named: name), dryRun: dryRun) { _, _ in }
  }

  func exported(_ format: ExportFormat) async throws -> (text: String, notes: [String]) {
    let bytes = Locked(Bytes())
    let notes = try await downloads.export(as: format) { piece in bytes.withLock { $0 += piece } }
    return (String(decoding: bytes.withLock { $0 }, as: UTF8.self), notes)
  }

  func upkeep(_ lookup: ScriptedLookup) -> Upkeep {
    Upkeep(downloads: downloads, lookup: lookup, pause: { lookup.paused($0) })
  }

  static func item(_ id: String, _ name: String, _ year: Int? = nil, _ change: (inout Item) -> Void = { _ in }) -> Item
  {
    var item = Item(id: ItemID(id) ?? ItemID(.local, .person, "invalid"), name: name, year: year)
    change(&item)
    return item
  }

  static func poster(_ name: String) -> Picture { Picture("https://pictures.example/\(name).jpg", aspect: 0.67) }

  static func failure(_ body: () async throws -> Void) async -> StoreError? {
    do { try await body() } catch ImportError.store(let error) { return error } catch { return error as? StoreError }
    return nil
  }
}

extension ImportReport {
  /// Added, already there, unmatched and skipped.
  var counts: [Int] { [added, alreadyThere, unmatched, skipped.count] }
}

/// A service that knows a few titles, and notes what it is asked.
final class ScriptedLookup: TitleLookup {
  struct State {
    var titles: [Item]
    var isLive = true
    var failure: CatalogError.Reason?
    var pictureFailure: CatalogError.Reason?
    var requests: [String] = []
    var waited = Duration.zero
  }

  let state: Locked<State>
  let titleSpacing = Duration.milliseconds(600)

  init(_ titles: [Item]) { state = Locked(State(titles: titles)) }

  func takeRequests() -> [String] {
    state.withLock { state in
      defer { state.requests = [] }
      return state.requests
    }
  }

  func paused(_ duration: Duration) { state.withLock { $0.waited += duration } }

  func titles(withIMDbID id: String, kind: Kind?) async throws(CatalogError) -> [Item]? {
    try ask("find \(id)")?.filter { $0.allIDs.contains { $0.key == id } && $0.kind == kind ?? $0.kind }
  }

  func titles(named name: String, kind: Kind, year: Int?) async throws(CatalogError) -> [Item]? {
    try ask("search \(name)")?.filter { $0.kind == kind && (year == nil || $0.year == year) }
  }

  func detail(of item: Item) async throws(CatalogError) -> Detail {
    guard let titles = try ask("detail \(item.name)") else { return Detail(item) }
    guard let found = titles.first(where: { item.allIDs.contains($0.id) }) else { throw error(.notFound) }
    var detail = Detail(found)
    detail.tagline = "About \(found.name)"
    return detail
  }

  func pictureToKeep(_ picture: Picture) async throws(CatalogError) -> Bytes {
    _ = try ask("picture")
    if let reason = state.withLock({ $0.pictureFailure }) { throw error(reason) }
    return Bytes(picture.template.utf8)
  }

  private func ask(_ request: String) throws(CatalogError) -> [Item]? {
    let current = state.withLock { state in
      state.requests.append(request)
      return state
    }
    if let reason = current.failure { throw error(reason) }
    return current.isLive ? current.titles : nil
  }

  private func error(_ reason: CatalogError.Reason) -> CatalogError { CatalogError(reason, Service(name: "Films")) }
}
