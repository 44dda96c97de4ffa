import Catalog
import Platform

package enum ImportProgress: Equatable, Sendable {
  case writing(done: Int, total: Int)
  case matching(done: Int, total: Int)
  /// Finding the shows of episodes that have only ids.
  case placing(done: Int, total: Int)
  /// Fetching the shows' episodes, to see which the viewings are of.
  case fetchingEpisodes(done: Int, total: Int)
}

/// Brings a batch's titles into the library as one change, and then asks the services about those that need it.
package struct Importer: Sendable {
  package typealias ProgressHandler = @Sendable (ImportProgress) -> Void

  /// What has been written so far.
  private struct Written: Sendable {
    /// As the batch named it.
    let source: String
    var writers: [RowWriter] = []
    /// In the history. There are two only if another change came between the rows and the loose episodes.
    var changes: [Int] = []

    func isUndone(in store: Store) throws -> Bool {
      try changes.first.flatMap(store.change(numbered:))?.isUndone ?? false
    }
  }

  private let library: LibraryStore
  private let lookup: (any TitleLookup)?
  private let pause: @Sendable (Duration) async throws -> Void

  /// With no `lookup`, rows are kept under their own names for the refresher to match.
  package init(
    library: LibraryStore, lookup: (any TitleLookup)?,
    pause: @escaping @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }
  ) {
    self.library = library
    self.lookup = lookup
    self.pause = pause
  }

  package func run(_ given: consuming ImportBatch, dryRun: Bool, progress: @escaping ProgressHandler)
    async throws(ImportError) -> ImportReport
  {
    var batch = given
    let loose = LooseEpisodePlacing(batch)
    var questions: PacedQuestions? = lookup.map { PacedQuestions($0, pause: pause) }
    // These episodes have no row to wait in. If the others were saved first, an interruption would lose them.
    let found: LooseEpisodePlacing.Outcome
    do { found = try await loose.placeByIDs(asking: &questions, progress: progress) } catch { throw .interrupted }
    for row in found.rows { batch.add(row) }
    var report: ImportReport = batch.report
    report.notes += batch.notesOnRows
    report.skipped += found.skipped
    report.rows -= found.skipped.count
    guard !batch.isEmpty else {
      if let failure = questions?.failure { report.notes.append(failure.description) }
      return report
    }
    var location: StoreLocation = library.location
    if dryRun { location.isRehearsal = true }
    // A connection of its own, whose large cache goes when the import ends.
    let target = LibraryStore(location, now: library.now)
    let summary: String = batch.summary ?? "Imported \(counted(report.rows, "row")) from \(batch.source.singleLine)"
    var written = try await write(batch, as: summary, to: target, progress: progress)
    let undoAdvice: String? = batch.undoAdvice
    let backup: StoreFile.Occasion = batch.backupOccasion
    // A dry run keeps nothing for later.
    let mayLeaveRest: Bool = !dryRun && lookup?.isSlow(for: .movie) == true
    // Matching can take an hour, and needs none of the rows.
    batch = ImportBatch()
    do {
      try await target.use { try $0.backUpIfPossible(backup) }
      let matching = ImportMatching(
        library: target, mayLeaveRest: mayLeaveRest, needed: loose.rowIDs, progress: progress)
      try await match(written, by: matching, asking: &questions)
      let placed: LooseEpisodePlacing.Outcome = try await loose.placeByRows(in: target, asking: &questions)
      written = try await write(placed, after: written, as: summary, to: target)
      try await fetchEpisodes(
        of: written, in: target, mayLeaveRest: mayLeaveRest, asking: &questions, progress: progress)
      for (title, leftOut) in written.writers.flatMap(\.leftOut) {
        try await target.write(.otherChange) {
          try $0.learn($0.editsThatOutlastDeletions(inEntryOf: title, leftOut: leftOut))
        }
      }
      report.notes += written.writers.flatMap(\.remarks.notes) + placed.notes
      // Unless this import is one change in the history, an undo would take back something else.
      if let undoAdvice, !dryRun, written.changes.count == 1 { report.notes.append(undoAdvice) }
      if try await target.read(written.isUndone) ?? false { throw ImportError.undone }
      return try await finish(report, of: written, in: target, failure: questions?.failure, backup: backup)
    } catch {
      throw error as? ImportError ?? .unfinished(error as? StoreError)
    }
  }

  /// All the rows go in one transaction, so a failure leaves the library exactly as it was.
  private func write(
    _ imported: ImportBatch, as summary: String, to target: LibraryStore, progress: @escaping ProgressHandler
  )
    async throws(ImportError) -> Written
  {
    let rowCount = imported.rows.count
    do {
      return try await target.use { file in
        if try file.exists() { try file.backUpIfPossible(imported.backupOccasion) }
        return try file.write(.otherChange) { store in
          try store.database.enlargeCache()
          let recorder = ChangeRecorder(store)
          recorder.author = imported.author
          var writer = RowWriter()
          try store.expecting(titles: rowCount) {
            try writer.write(imported, with: recorder) { progress(.writing(done: $0, total: rowCount)) }
          }
          try recorder.apply(imported.dismissals.map(\.record.addition))
          _ = try recorder.finish(summary)
          return Written(source: imported.source, writers: [writer], changes: [recorder.key].compactMap(\.self))
        }
      }
    } catch {
      throw .store(error)
    }
  }

  /// `questions` remembers whether the services have failed.
  private func match(_ written: Written, by matching: ImportMatching, asking questions: inout PacedQuestions?)
    async throws
  {
    guard var asking = questions else { return }
    for writer in written.writers { try await matching.match(writer, asking: &asking) }
    questions = asking
  }

  private func fetchEpisodes(
    of written: Written, in target: LibraryStore, mayLeaveRest: Bool, asking questions: inout PacedQuestions?,
    progress: ProgressHandler
  ) async throws {
    var shows: [RecordID] = written.writers.flatMap(\.shows).uniqued(by: \.self)
    if mayLeaveRest { shows = Array(shows.prefix(ImportMatching.mostWhenSlow / 2)) }
    var done = 0
    try await questions?.ask(about: shows) { title -> PacedQuestions.Question<EpisodeFetch.Answer?>? in
      guard let fetch = try await target.read({ try EpisodeFetch(forEntryOf: title, reusing: true, in: $0) }) else {
        return nil
      }
      return PacedQuestions.Question(kind: .tv) { matcher throws(CatalogError) in try await fetch.ask(with: &matcher) }
    } take: { title, answer in
      done += 1
      progress(.fetchingEpisodes(done: done, total: shows.count))
      if let answer = answer ?? nil { try await target.write(.otherChange) { try $0.take(answer, forEntryOf: title) } }
      return true
    }
  }

  private func write(
    _ placed: LooseEpisodePlacing.Outcome, after earlier: Written, as summary: String, to target: LibraryStore
  )
    async throws -> Written
  {
    guard !placed.rows.isEmpty else { return earlier }
    return try await target.write(.otherChange) { store in
      // If the user has undone the import meanwhile, the rest of it is not wanted either.
      if try earlier.isUndone(in: store) { return earlier }
      let recorder = try ChangeRecorder(store, continuing: earlier.changes.last)
      let writer: RowWriter = try placed.write(from: earlier.source, with: recorder)
      _ = try recorder.finish(summary)
      let changes: [Int] = earlier.changes + [recorder.key].compactMap(\.self)
      return Written(source: earlier.source, writers: earlier.writers + [writer], changes: changes.uniqued(by: \.self))
    }
  }

  private func finish(
    _ started: ImportReport, of written: Written, in target: LibraryStore, failure: CatalogError?,
    backup: StoreFile.Occasion
  )
    async throws -> ImportReport
  {
    var report: ImportReport =
      try await target.read { store in
        var report = started
        try report.count(written.writers, changes: written.changes, in: store)
        return report
      } ?? started
    if let failure { report.notes.append(failure.description) }
    let warning: String? = try await target.use { file in
      try file.backUpIfPossible(backup)
      return file.takeBackupWarning()
    }
    if let warning { report.notes.append(warning) }
    return report
  }
}

extension ImportBatch {
  /// A server's news is as small and as frequent as a change by hand, and so needs no backups of its own.
  fileprivate var backupOccasion: StoreFile.Occasion { if author == .server { .daily } else { .now } }
}

/// Why an import did not run to its end. `description` names the cause and the fix.
package enum ImportError: Error, Equatable, CustomStringConvertible {
  /// The task was cancelled before any row was saved.
  case interrupted
  /// No row was saved.
  case store(StoreError)
  /// Every row was saved, and then the store failed or the task was cancelled.
  case unfinished(StoreError?)
  /// The user took the rows back while they were being matched.
  case undone

  package var description: String {
    switch self {
    case .interrupted: "The import was stopped. No row was imported."
    case .undone: "The import was undone before it had finished."
    case .store(let error): "\(error) No row was imported."
    case .unfinished(let error):
      "Every row is saved, but matching stopped\(Self.cause(error)). It goes on while Blossom is open and online."
    }
  }

  /// A store's own sentence would say that nothing was changed.
  private static func cause(_ error: StoreError?) -> String {
    switch error?.reason {
    case nil: ""
    case .full: " because the disk is full"
    case .busy: " because another program is holding Downloads"
    default: " because Downloads could not be written. Run blossom doctor to see why"
    }
  }
}
