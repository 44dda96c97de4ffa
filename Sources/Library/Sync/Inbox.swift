import Platform

/// What came of taking batches in.
struct MergeOutcome: Sendable {
  /// `changes` and `tally` include the sync's earlier rounds.
  var changes: NetChanges = .init()
  var tally: SyncTally = .init()
  /// Whether it made changes of its own, which the other library has yet to hear of.
  var hasAnswer: Bool = false
  var arrival: Int?
  /// Its place in the history.
  var change: Int?
  var warnings: [String] = []

  /// The outcome of a further round that brought nothing.
  var carriedOver: MergeOutcome { MergeOutcome(changes: changes, tally: tally, change: change) }
}

enum MergeMode: Sendable {
  /// Changes nothing.
  case preview
  /// Refuses to delete a large part of the library.
  case guarded
  case agreed
}

/// A fault of one among several batches.
struct FaultyBatch: Error {
  let index: Int
  let fault: BatchFault
}

/// Takes what another library sent into this one.
struct Inbox {
  /// Thrown to take a transaction back.
  private struct Previewed: Error {
    let tally: SyncTally
  }

  /// Past this many titles, a larger page cache saves much of the time.
  private static let largeBatch: Int = 1000

  let library: LibraryStore

  func prepareToSync() async throws(StoreError) {
    guard try await library.read({ try Outbox(store: $0).hasChangeIndexes() }) == false else { return }
    try await library.write(.bookkeeping) { try Outbox(store: $0).makeChangeIndexes() }
  }

  /// Takes all the batches in one transaction, in which `noting` then records that they have come.
  func merge(
    _ batches: [Batch], from source: String, _ mode: MergeMode, after earlier: MergeOutcome = MergeOutcome(),
    noting: @escaping @Sendable (Store, _ arrival: Int?) throws -> Void
  ) async throws -> MergeOutcome {
    guard !batches.allSatisfy(\.isEmpty) else {
      if mode != .preview, try await library.hasStore() {
        try await library.write(.bookkeeping) { try noting($0, nil) }
      }
      return earlier.carriedOver
    }
    let purpose: StoreFile.Purpose = mode == .preview ? .otherChange : .usersChange
    let result: Result<MergeOutcome, any Error> = try await library.use { file in
      do {
        var outcome: MergeOutcome = try Self.file(file, for: mode).write(purpose) { store in
          let merge = try Self.merge(batches, in: store, after: earlier)
          let outcome: MergeOutcome = try Self.conclude(merge, from: source, mode)
          try noting(store, merge.arrival)
          return outcome
        }
        if let warning = file.takeBackupWarning() { outcome.warnings.append(warning) }
        return .success(outcome)
      } catch let previewed as Previewed {
        return .success(MergeOutcome(tally: previewed.tally))
      } catch let faulty as FaultyBatch {
        return .failure(faulty)
      } catch let reason as SyncError.Reason {
        return .failure(reason)
      }
    }
    return try result.get()
  }

  private static func merge(_ batches: [Batch], in store: Store, after earlier: MergeOutcome) throws -> Merge {
    let merge = try Merge(in: store, after: earlier)
    if batches.contains(where: { $0.header.subjects > largeBatch }) {
      try store.database.enlargeCache()
    }
    try store.expecting(titles: batches.map(\.header.subjects).max() ?? 0) {
      for (index, batch) in batches.enumerated() {
        do { try merge.take(batch) } catch let fault as BatchFault { throw FaultyBatch(index: index, fault: fault) }
      }
    }
    try merge.repair()
    return merge
  }

  /// Throws if the merge is not to stand.
  private static func conclude(_ merge: Merge, from source: String, _ mode: MergeMode) throws -> MergeOutcome {
    var plan = SyncReport()
    plan.came = try merge.changes.tally(in: merge.store)
    if mode == .preview { throw Previewed(tally: plan.came) }
    if plan.deletesMany && mode != .agreed { throw SyncError.Reason.deletesMany(plan) }
    if !merge.changes.hasSomethingToUndo { try merge.recorder.forget() }
    _ = try merge.recorder.finish("Synced with \(source.singleLine) (\(plan.came))")
    return MergeOutcome(
      changes: merge.changes, tally: plan.came, hasAnswer: merge.hasAnswer, arrival: merge.arrival,
      change: merge.recorder.key, warnings: merge.copies.notes)
  }

  /// A preview must not make the store where there is none yet.
  private static func file(_ file: StoreFile, for mode: MergeMode) throws -> StoreFile {
    guard mode == .preview, try file.read({ _ in true }) == nil else { return file }
    return StoreFile(file.location.rehearsal, now: file.now)
  }
}
