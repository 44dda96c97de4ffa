import Catalog
import Library
import Platform
import Settings

/// The running app's side of the library: it makes the user's changes in order, and hears of everyone's.
@MainActor final class LibraryController {
  /// How long quitting waits in silence, how long it waits in all, and how long for the pictures of a new title.
  private static let silentWait: Duration = .milliseconds(300)
  private static let longestWaitInSeconds: Int = 30
  private static let pictureWait: Duration = .seconds(1)
  /// A refresh writes dozens of times a second. Reading the library and drawing after each write would delay keys.
  private static let pauseWhileRefreshing: Duration = .milliseconds(250)

  /// Nil when offline.
  let schedule: RefreshSchedule?
  /// The changes that are not on disk yet. The first is being made.
  private(set) var queue: [Change] = []
  private let backend: Backend
  private let backups: BackupSchedule
  private let refresher: Refresher?
  private let post: @Sendable (Event) -> Void
  private var unsaved: UnsavedChanges = .init()
  /// Whether the change that is being made waits for a show's episodes.
  private let isFetching: Locked<Bool> = .init(false)
  private var isQuitting: Bool = false
  private var writing: Task<Void, Never>?
  private var watching: Task<Void, Never>?
  private var fillings: [ItemID: Task<Void, Never>] = [:]

  /// `services` gives the user's, as they then are.
  init(
    backend: Backend, services: @escaping @MainActor () -> [String] = { [] }, post: @escaping @Sendable (Event) -> Void
  ) {
    self.backend = backend
    self.post = post
    backups = BackupSchedule(time: backend.time, library: backend.library) { post(.backupFailed(warning: $0)) }
    guard !backend.catalog.setup.isOffline else {
      refresher = nil
      schedule = nil
      return
    }
    let refresher = Refresher(library: backend.library, catalog: backend.catalog)
    self.refresher = refresher
    let newsroom: LibraryStore = backend.library.twin()
    let refresh: @Sendable () async -> Refresher.Outcome = {
      let outcome: Refresher.Outcome = await refresher.run()
      // The screens read the same store, and say what is wrong with it.
      do { try await newsroom.noteNews(services: services()) } catch { return .interrupted }
      return outcome
    }
    schedule = RefreshSchedule(time: backend.time, refresh: refresh, report: { post(.refreshing($0)) })
  }

  var taskCount: Int { queue.count + fillings.count + backups.taskCount + (schedule?.taskCount ?? 0) }

  func watch(onChange: @escaping @Sendable () async -> Void) {
    watching = Task.detached { [backend, post, schedule] in
      for await _ in backend.library.changes() {
        // The receipt of the user's own change has made the screens read again already.
        if await backend.library.hasChangedSinceReceipt() { post(.libraryChanged) }
        await schedule?.noteLibraryChange()
        await onChange()
        guard await schedule?.isRunning == true else { continue }
        // This fails only when it is cancelled, which ends the loop too.
        try? await backend.catalog.setup.time.sleep(Self.pauseWhileRefreshing)
      }
    }
  }

  func apply(_ change: Change) {
    queue.append(change)
    if writing == nil { writing = Task { await write() } }
  }

  func fillInFirst(_ ids: [ItemID]) { refresher?.putFirst(ids) }

  /// For a change that was made elsewhere in this process, as the logging of a play is.
  func noteChange(adding items: [Item]) {
    backups.noteChange()
    fillIn(items)
  }

  /// Waits for the changes that are still queued, and briefly for the pictures of what was just saved.
  func finish(host: any Host) async throws(UnsavedChanges) {
    isQuitting = true
    watching?.cancel()
    schedule?.stop()
    if let writing { await wait(for: writing, host: host) }
    backups.stop()
    if !unsaved.isEmpty { throw unsaved }
    await backend.time.wait(for: Array(fillings.values), cancellingAfter: Self.pictureWait)
  }

  private func write() async {
    var lastFailure: StoreError?
    var lastRefusal: Receipt?
    while let change = queue.first {
      let result: Result<Receipt, StoreError>
      let isStepInHistory: Bool = change.isStepFromLast
      // An undo that was meant for a change which then failed, or was refused, would take back some other change.
      if Task.isCancelled || isStepInHistory, let lastFailure {
        result = .failure(lastFailure)
      } else if isStepInHistory, let refused = lastRefusal.take() {
        result = .success(refused)
      } else {
        result = await make(change)
        if case .success(let receipt) = result { lastRefusal = receipt.refusal == nil ? nil : receipt }
      }
      queue.removeFirst()
      unsaved.note(change, result, isOnScreen: !isQuitting)
      post(.changeFinished(change, result))
      switch result {
      case .success(let receipt):
        if receipt.number != nil { backups.noteChange() }
        fillIn(change.itemsItMayAdd)
      case .failure(let error): lastFailure = error
      }
    }
    writing = nil
  }

  private func make(_ change: Change) async -> Result<Receipt, StoreError> {
    defer { isFetching.withLock { $0 = false } }
    return await Result { () async throws(StoreError) in
      try await backend.library.apply(change, fetchingWith: backend.catalog) { [isFetching, post] in
        isFetching.withLock { $0 = true }
        post(.fetchingEpisodes)
      }
    }
  }

  private func fillIn(_ items: [Item]) {
    schedule?.noteLibraryChange()
    // Several at once are left to the schedule, which keeps to the services' rates.
    guard let refresher, items.count == 1, let id = items.first?.id, fillings[id] == nil else { return }
    fillings[id] = Task {
      await refresher.complete(id)
      fillings[id] = nil
    }
  }

  /// All the queued changes share one deadline.
  private func wait(for writing: Task<Void, Never>, host: any Host) async {
    host.catchInterrupts { writing.cancel() }
    let deadline = Task<Void, any Error> {
      try await backend.time.sleep(Self.silentWait)
      guard !queue.isEmpty else { return }
      host.warn(Words.waiting(for: queue, isFetching: isFetching.withLock { $0 }))
      host.warn(Words.howToGiveUp(afterSeconds: Self.longestWaitInSeconds))
      try await backend.time.sleep(.seconds(Self.longestWaitInSeconds))
      writing.cancel()
    }
    await writing.value
    deadline.cancel()
  }
}
