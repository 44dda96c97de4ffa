import Catalog
import Platform

/// Works through what is due: what is on screen first, several titles at once, and at the services' own pace.
struct RefreshLanes {
  private struct Finished: Sendable {
    let pass: RefreshPass
    /// The wait that its requests have earned, beyond the one that was kept for it.
    let owed: Duration
    /// Set if its pictures are still to come.
    let again: DueEntry?
  }

  /// Enough to keep TMDB's pace with three requests in a row for each title, at a latency of 100 ms.
  private static let mostAtOnce: Int = 12

  private(set) var pass: RefreshPass
  private let refresher: Refresher
  private var waiting: ArraySlice<DueEntry> = []
  private var visited: Set<RecordID> = []
  /// What was on screen when that was last looked at.
  private var urgent: [ItemID] = []
  private var owed: Duration = .zero
  /// Those that have had a turn without their pictures.
  private var described: Set<RecordID> = []

  init(_ refresher: Refresher) {
    self.refresher = refresher
    pass = RefreshPass(refresher)
  }

  /// Throws only if the store fails or the task is cancelled.
  mutating func run() async throws {
    try await withThrowingTaskGroup(of: Finished.self) { group in
      var running: Int = 0
      while true {
        try Task.checkCancellation()
        // One title goes alone until a server has answered, so that an outage costs one request.
        let room: Int = if pass.isAnswering { Self.mostAtOnce } else { 1 }
        guard running < room, let entry = try await next(mayLookAgain: running == 0) else {
          guard let finished = try await group.next() else { return }
          running -= 1
          take(finished)
          continue
        }
        if owed > .zero { try await refresher.pause(owed) }
        owed = .zero
        guard !refresher.lookup.isSlow(for: entry.kind) else {
          try await refreshAlone(entry)
          continue
        }
        owed = refresher.lookup.spacing(for: entry.kind)
        running += 1
        // Neither the others nor Up Next need wait for its pictures, which it then takes another turn for.
        let isFirstOfTwo: Bool =
          (!pass.isAnswering && described.isEmpty || entry.awaitsEpisodes) && described.insert(entry.lead).inserted
        group.addTask { [shared = pass, kept = owed] in
          var own: RefreshPass = shared
          let needsAnother: Bool = try await own.refresh(entry.lead, pictures: isFirstOfTwo ? .laterIfAllIsWell : .now)
          let earned: Duration = own.takeWait()
          return Finished(pass: own, owed: max(.zero, earned - kept), again: needsAnother ? entry : nil)
        }
      }
    }
  }

  private mutating func take(_ finished: Finished) {
    pass.learn(from: finished.pass)
    owed += finished.owed
    guard let entry = finished.again else { return }
    visited.remove(entry.lead)
    let next: Int? = waiting.firstIndex { !$0.awaitsEpisodes && !visited.contains($0.lead) }
    waiting.insert(entry, at: next ?? waiting.endIndex)
  }

  /// Twice the least wait leaves half of a small allowance to the user.
  private mutating func refreshAlone(_ entry: DueEntry) async throws {
    try await pass.refresh(entry.lead)
    let wait: Duration = pass.takeWait() * 2
    if wait > .zero { try await refresher.pause(wait) }
  }

  private mutating func next(mayLookAgain: Bool) async throws -> DueEntry? {
    if let entry = try await nextWaiting() { return entry }
    guard mayLookAgain else { return nil }
    // More may have fallen due meanwhile, as when another process imports a file.
    waiting = ArraySlice(try await refresher.library.read { try $0.dueEntries() } ?? [])
    urgent = []
    return try await nextWaiting()
  }

  private mutating func nextWaiting() async throws -> DueEntry? {
    guard !waiting.isEmpty else { return nil }
    let shown: [ItemID] = refresher.onScreen.withLock { $0 }
    if shown != urgent {
      urgent = shown
      let due: [DueEntry]? = try await refresher.library.read { try shown.compactMap($0.dueEntry(withID:)) }
      waiting.insert(contentsOf: due ?? [], at: waiting.startIndex)
    }
    while let entry = waiting.popFirst() {
      if visited.insert(entry.lead).inserted && pass.canServe(entry) { return entry }
    }
    return nil
  }
}
