import Catalog
import Platform

package enum ImportProgress: Equatable, Sendable {
  case writing(done: Int, total: Int)
  case matching(done: Int, total: Int)
}

/// Brings a file's titles into the library as one change, and then asks the services about those that need it.
package struct Importer: Sendable {
  package typealias ProgressHandler = @Sendable (ImportProgress) -> Void

  private let library: LibraryStore
  private let lookup: (any TitleLookup)?
  private let pause: @Sendable (Duration) async throws -> Void

  /// With no `lookup`, rows are kept under their own names for the refresher to match.
  package init(
    downloads: LibraryStore, lookup: (any TitleLookup)?,
    pause: @escaping @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }
  ) {
    library = downloads
    self.lookup = lookup
    self.pause = pause
  }

  package func run(path: String, options: ImportOptions = .init(), dryRun: Bool, progress: @escaping ProgressHandler)
    async throws(ImportError)
    -> ImportReport
  {
    var file: ImportFile = try ImportFile.read(path, options: options)
    let rowCount: Int = file.rows.count
    file.mergeRows()
    var report = ImportReport(alreadyThere: rowCount - file.rows.count, skipped: file.skipped, notes: file.notes)
    guard !file.rows.isEmpty || !file.lists.isEmpty else { return report }
    var location: StoreLocation = library.location
    location.isRehearsal = dryRun
    // A connection of its own, whose large cache goes when the import ends.
    let target = LibraryStore(location, now: library.now)
    let name: String = path == "/dev/stdin" ? "standard input" : String(path.split(separator: "/").last ?? "")
    let summary: String = "Imported \(counted(rowCount, "row")) from \(name.singleLine)"
    let written: RowWriter = try await write(file, as: summary, to: target, progress: progress)
    file.rows = []
    report.notes += written.notes
    do {
      try await target.use { try $0.backUpIfPossible(.now) }
      var matching = ImportMatching(target, lookup: lookup, pause: pause)
      try await matching.match(written, progress: progress)
      try await count(written, in: target, into: &report)
      if let note = matching.note(unmatched: report.unmatched) { report.notes.append(note) }
      let warning: String? = try await target.use { file in
        try file.backUpIfPossible(.now)
        return file.takeBackupWarning()
      }
      if let warning { report.notes.append(warning) }
    } catch {
      throw .unfinished(error as? StoreError)
    }
    return report
  }

  /// All the rows go in one transaction, so a failure leaves the library exactly as it was.
  private func write(
    _ imported: ImportFile, as summary: String, to target: LibraryStore, progress: @escaping ProgressHandler
  )
    async throws(ImportError) -> RowWriter
  {
    let rowCount: Int = imported.rows.count
    do {
      return try await target.use { file in
        if try file.exists() { try file.backUpIfPossible(.now) }
        return try file.write(.otherChange) { store in
          try store.database.execute("PRAGMA cache_size = -35840")
          let recorder = ChangeRecorder(store)
          var writer = RowWriter()
          func writeRows() throws {
            try writer.write(imported, with: recorder) { progress(.writing(done: $0, total: rowCount)) }
          }
          if try rowCount > max(1000, store.count()) {
            try store.rebuildingOrders(after: writeRows)
          } else {
            try writeRows()
          }
          _ = try recorder.finish(summary)
          return writer
        }
      }
    } catch {
      throw .store(error)
    }
  }

  /// A new title that turned out to be part of an older entry was there already.
  private func count(_ written: RowWriter, in target: LibraryStore, into report: inout ImportReport) async throws {
    let new = Set(written.newTitles.map(\.id))
    let standings: [Item.Standing] = try await target.read { try $0.standings(ofEntriesLedBy: new) } ?? []
    report.unmatched = standings.count { $0 == .placeholder }
    report.added = standings.count - report.unmatched
    report.alreadyThere += written.knownTitles.count + written.newTitles.count - standings.count
  }
}
