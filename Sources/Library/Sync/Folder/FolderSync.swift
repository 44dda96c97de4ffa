import Platform

/// Syncs through a folder that something else carries between machines.
///
/// Each machine keeps its whole library there, in files that only it writes or removes, and reads everyone else's.
package struct FolderSync: Sendable {
  /// The files that the library does not hold yet.
  private struct News: Sendable {
    var files: [BatchFile] = []
    var batches: [Batch] = []
    var unfinished: [BatchFile] = []
  }

  /// What to write, and which of the machine's own files that makes needless.
  private struct Plan: Sendable {
    let batch: Batch?
    let tally: SyncTally
    let needless: [BatchFile]
  }

  private struct FaultyFile: Error {
    let file: BatchFile
    let fault: BatchFault
  }

  private static let namesThatSystemsMake: [String] = [
    "lost+found", "System Volume Information", "$RECYCLE.BIN", "desktop.ini", "Thumbs.db", "Icon\r",
  ]

  private let library: LibraryStore
  private let inbox: Inbox
  private let folder: String
  private let machine: String

  package init(library: LibraryStore, folder: String) {
    self.library = library
    inbox = Inbox(library: library)
    self.folder = Files.realPath(of: folder) ?? folder
    machine = BatchFile.machineName(forStoreAt: library.location.path)
  }

  /// Yields when any machine's file lands in the folder.
  package static func arrivals(in folder: String) -> AsyncStream<Void> {
    FileWatch.arrivals(in: folder, endingIn: BatchFile.ending)
  }

  package func run(_ options: SyncOptions) async throws(SyncError) -> SyncReport {
    var report = SyncReport()
    do {
      let names: [String] = try listNames()
      let files: [BatchFile] = names.compactMap(BatchFile.init)
      if files.isEmpty { try checkUse(ofFolderHolding: names, options, in: &report) }
      if !files.contains(where: { $0.machine == machine }) {
        report.remarks.append("Syncing through the folder \(folder.singleLine)")
      }
      let unknown: [BatchFile] = try await findUnknown(among: files)
      if unknown.contains(where: { $0.machine == machine && $0.after == Checkpoint.start.token }) {
        report.remarks.append("The store was upgraded or replaced, so all of it goes out again. Nothing is doubled.")
      }
      if files.isEmpty, try await library.read({ [folder] in try $0.mergedFiles(in: folder).first }) != nil {
        report.warnings.append("\(folder.singleLine) has none of its earlier files. Is its disk mounted?")
      }
      do {
        let news = try readNews(unknown)
        tell(of: news.unfinished, in: &report)
        let outcome: MergeOutcome = try await take(news, of: files, options)
        report.came = outcome.tally
        report.warnings += outcome.warnings
        report.went = try await publish(among: files, leaving: news.unfinished, after: outcome, options)
      } catch let faulty as FaultyFile {
        // Another machine's fault need not hold back this one's changes.
        report.went = try await publish(among: files, leaving: unknown, after: MergeOutcome(), options)
        throw complaint(about: faulty)
      }
      return report
    } catch {
      throw SyncError(error, done: report)
    }
  }

  /// A folder that holds other things may have been named by mistake, and may be shared with other people.
  private func checkUse(ofFolderHolding names: [String], _ options: SyncOptions, in report: inout SyncReport) throws {
    let others: [String] = names.filter { !$0.hasPrefix(".") && !Self.namesThatSystemsMake.contains($0) }
    guard let example = others.first else { return }
    let words = "The folder \(folder.singleLine) holds other things, such as \(example.quoted), and no library."
    if options.isDryRun { return report.remarks.append(words) }
    guard options.mayShareFolder(words) else { throw SyncError.Reason.folderInUse(words) }
  }

  private func listNames() throws(SyncError.Reason) -> [String] {
    do {
      return try Files.listing(of: folder + "/").sorted()
    } catch .noSuchFile {
      throw .other("There is no folder \(folder.singleLine). Mount its disk, or make the folder if it is new.")
    } catch .notAFolder {
      throw .other("\(folder.singleLine) is not a folder. To bring a file in, run: blossom import FILE")
    } catch {
      throw .other("The folder \(folder.singleLine) can't be read: \(error).")
    }
  }

  private func findUnknown(among files: [BatchFile]) async throws -> [BatchFile] {
    try await library.read { [folder] store in
      let merged = Set<String>(try store.mergedFiles(in: folder))
      return try files.filter { try !merged.contains($0.name) && store.checkpoint(among: [$0.through]) == .start }
    } ?? files
  }

  private func readNews(_ files: [BatchFile]) throws -> News {
    var news = News()
    for file in files {
      do {
        guard let batch = try read(file) else { continue }
        news.files.append(file)
        news.batches.append(batch)
      } catch BatchFault.notWhole {
        news.unfinished.append(file)
      } catch let fault as BatchFault {
        throw FaultyFile(file: file, fault: fault)
      }
    }
    return news
  }

  /// Nil if its machine has just removed it.
  private func read(_ file: BatchFile) throws -> Batch? {
    guard file.size <= ImportBatch.sizeLimit else { throw BatchFault.tooLarge }
    guard Files.exists(path(of: file)) else { return nil }
    guard hasItsSize(file) else { throw BatchFault.notWhole }
    do {
      return try Batch(checking: Files.read(path(of: file), limit: file.size))
    } catch let error as SystemError {
      guard error != .noSuchFile else { return nil }
      throw SyncError.Reason.other("\(path(of: file).singleLine) can't be read: \(error).")
    }
  }

  private func take(_ news: News, of files: [BatchFile], _ options: SyncOptions) async throws -> MergeOutcome {
    guard !news.files.isEmpty else { return MergeOutcome() }
    func merge(_ mode: MergeMode) async throws -> MergeOutcome {
      do {
        return try await inbox.merge(news.batches, from: folder, mode) { [folder] store, _ in
          try store.noteMerging(of: news.files.map(\.name), in: folder, whichHolds: files.map(\.name))
        }
      } catch let faulty as FaultyBatch {
        throw FaultyFile(file: news.files[faulty.index], fault: faulty.fault)
      }
    }
    do {
      return try await merge(options.isDryRun ? .preview : .guarded)
    } catch SyncError.Reason.deletesMany(let plan) where options.mayDeleteMany(plan) {
      return try await merge(.agreed)
    }
  }

  /// `unread` are the files that the library does not hold. Returns what went out.
  private func publish(
    among files: [BatchFile], leaving unread: [BatchFile], after outcome: MergeOutcome, _ options: SyncOptions
  ) async throws -> SyncTally {
    if !options.isDryRun { try await inbox.prepareToSync() }
    guard let plan = try await plan(among: files, leaving: unread, after: outcome) else { return SyncTally() }
    if !options.isDryRun { try carryOut(plan) }
    return plan.tally
  }

  /// Nil where there is no store.
  private func plan(among files: [BatchFile], leaving unread: [BatchFile], after outcome: MergeOutcome) async throws
    -> Plan?
  {
    let own: [BatchFile] = files.filter { $0.machine == machine }
    let whole: [BatchFile] = own.filter { hasItsSize($0) && !unread.contains($0) }
    return try await library.read { store in
      var chain = try BatchChain(among: whole, in: store)
      guard try Outbox(store: store).hasChanged(after: chain.end) else {
        return Plan(batch: nil, tally: SyncTally(), needless: [])
      }
      let tally: SyncTally = try Outbox(store: store).tally(after: chain.end, skipping: outcome.arrival)
      // A deleted note must not stay in the earlier files, so the new one replaces those.
      if let time = try Outbox(store: store).oldestRecordWithDeletedWords(after: chain.end) {
        try chain.dropFiles(since: time, in: store)
      }
      try chain.shorten(in: store)
      // The library holds all of these by now, so the new file does too.
      let needless: [BatchFile] = own.filter { !chain.files.contains($0) && !unread.contains($0) }
      return Plan(batch: try Outbox(store: store).batch(after: chain.end), tally: tally, needless: needless)
    }
  }

  private func carryOut(_ plan: Plan) throws(SyncError.Reason) {
    guard let batch = plan.batch else { return }
    let file = BatchFile(
      machine: machine, after: batch.header.after, through: batch.header.through, size: batch.bytes.count)
    do throws(SystemError) {
      try Files.publish(batch.bytes, as: path(of: file))
      for old in plan.needless where old != file {
        do { try Files.removeFile(path(of: old)) } catch .noSuchFile {}
      }
    } catch {
      let fix: String = error.isOutOfSpace ? "Free some space there" : "Check its permissions"
      throw .other("Your changes can't be written to \(folder.singleLine): \(error). \(fix), and sync again.")
    }
  }

  private func path(of file: BatchFile) -> String { "\(folder)/\(file.name)" }

  private func hasItsSize(_ file: BatchFile) -> Bool { Files.facts(of: path(of: file))?.size == file.size }

  private func complaint(about faulty: FaultyFile) -> SyncError.Reason {
    let writer: String = faulty.file.machine.singleLine
    let fix: String =
      if faulty.fault == .newer {
        "Update Blossom on this machine."
      } else {
        "Move it out of the folder. If it comes back, check the date and update Blossom on \(writer)."
      }
    return .other("\(path(of: faulty.file).singleLine) \(faulty.fault.predicate), so nothing came in. \(fix)")
  }

  private func tell(of unfinished: [BatchFile], in report: inout SyncReport) {
    // One that has all its bytes is more likely damaged than still being copied.
    let damaged: BatchFile? = unfinished.first(where: hasItsSize)
    guard let file = damaged ?? unfinished.first else { return }
    let others: String = unfinished.count > 1 ? ", with \(unfinished.count - 1) more" : ""
    let words: String =
      "\(file.name.singleLine) is not whole, and was left for next time\(others). "
      + "If it stays so, delete it: its machine then writes it again."
    if damaged == nil { report.remarks.append(words) } else { report.warnings.append(words) }
  }
}

extension Store {
  fileprivate func mergedFiles(in folder: String) throws -> [String] {
    try database.all("SELECT name FROM merged_files WHERE folder = ?", folder) { $0.text(0) }
  }

  fileprivate func noteMerging(of names: [String], in folder: String, whichHolds present: [String]) throws {
    for gone in Set(try mergedFiles(in: folder)).subtracting(present) {
      try database.run("DELETE FROM merged_files WHERE folder = ? AND name = ?", folder, gone)
    }
    for name in names { try database.run("INSERT OR IGNORE INTO merged_files VALUES (?, ?)", folder, name) }
  }
}
