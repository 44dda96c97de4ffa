import Catalog
import Platform

/// Brings a file's titles into Downloads. Running it again adds nothing, so an interrupted run can be repeated.
package struct Importer: Sendable {
  private let downloads: LibraryStore
  private let lookup: (any TitleLookup)?
  private let pause: @Sendable (Duration) async throws -> Void

  /// With no `lookup`, rows are kept under their own names for upkeep to match.
  package init(
    downloads: LibraryStore, lookup: (any TitleLookup)?,
    pause: @escaping @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }
  ) {
    (self.downloads, self.lookup, self.pause) = (downloads, lookup, pause)
  }

  package func run(
    path: String, dryRun: Bool, progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void
  ) async throws(ImportError) -> ImportReport {
    let file: ImportFile = try ImportFile.parse(Self.contents(of: path), named: path)
    var location: StoreLocation = downloads.location
    location.isRehearsal = dryRun
    do {
      // A connection of its own, whose large cache goes when the import ends.
      return try await save(file, to: LibraryStore(location, now: downloads.now), progress: progress)
    } catch let error as StoreError {
      throw .store(error)
    } catch {
      throw .interrupted
    }
  }

  private static func contents(of path: String) throws(ImportError) -> Bytes {
    do { return try Files.read(path, limit: ImportFile.sizeLimit) } catch {
      throw error.code == EFBIG ? .tooLarge : .cannotRead(path: path, error)
    }
  }

  private func save(_ file: ImportFile, to target: LibraryStore, progress: (Int, Int) -> Void) async throws
    -> ImportReport
  {
    var report: ImportReport = ImportReport(skipped: file.skipped, notes: file.notes)
    let total: Int = file.rows.count
    guard total > 0 else { return report }
    progress(0, total)
    try await target.prepareForImport()
    var matching: ImportMatching = ImportMatching(lookup: lookup, pause: pause)
    // A commit rewrites much of each index, so a fixed number of them keeps the time in step with the rows.
    let batchSize: Int = max(500, total / 10)
    var batch: [ImportRow] = []
    for (index, var row) in file.rows.enumerated() {
      try Task.checkCancellation()
      var didAsk: Bool = false
      if matching.wants(row), try await !target.holdsMatch(for: row) {
        didAsk = true
        row.item = try await matching.match(row)
      }
      batch.append(row)
      guard didAsk || batch.count == batchSize || index == total - 1 else { continue }
      report = try await target.add(batch, countingIn: report)
      batch.removeAll(keepingCapacity: true)
      progress(index + 1, total)
    }
    if let note = matching.note(unmatched: report.unmatched) { report.notes.append(note) }
    return report
  }
}

extension LibraryStore {
  fileprivate func prepareForImport() throws(StoreError) {
    try file.backUp()
    try file.write(.bookkeeping) { try $0.database.execute("PRAGMA cache_size = -32768") }
  }

  fileprivate func holdsMatch(for row: ImportRow) throws(StoreError) -> Bool {
    try file.read { store in
      // By id alone: a saved title of that name may be one of two that the service knows.
      try store.keys(withIDsOf: row.item).contains { try store.entry(at: $0).item.standing == .live }
    } ?? false
  }

  fileprivate func add(_ rows: [ImportRow], countingIn report: ImportReport) throws(StoreError) -> ImportReport {
    // The backup before the import stands for the day's.
    try file.write(.fetched) { store in
      let moment: Date = now()
      return try rows.reduce(into: report) { report, row in
        let (entry, isNew): (Entry, Bool) = try store.add(row, at: moment)
        switch (isNew, entry.item.standing) {
        case (false, _): report.alreadyThere += 1
        case (true, .placeholder): report.unmatched += 1
        case (true, _): report.added += 1
        }
      }
    }
  }
}

extension Store {
  fileprivate func add(_ row: ImportRow, at moment: Date) throws -> (entry: Entry, isNew: Bool) {
    let marks: Marks = Marks(
      added: row.added ?? moment, isWatched: row.isWatched, watchedOn: row.watchedOn, rating: row.rating)
    var newcomer: Entry = Entry(item: row.item, marks: marks, watchAgain: row.watchAgain && row.isWatched)
    if row.isBareName, row.item.id.source == .local, row.item.isAmbiguous != true, try key(of: row.item.id) == nil,
      let only = try onlyTitle(named: row.item.name)
    {
      newcomer.item.aliases.append(only.item.id)
    }
    if let loggedOn = row.loggedOn, row.watchedOn == nil {
      let known: Day? = try keys(recognising: newcomer.item).first.flatMap(self.marks)?.watchedOn
      newcomer.marks.watchedOn = known ?? loggedOn
    }
    return try add(newcomer)
  }
}
