import Catalog
import Library
import Platform

/// The running app's side of Downloads: changes in order, marks for what shows, and upkeep in the background.
@MainActor final class Keeper {
  private let worker: Worker
  private let upkeep: Upkeep?
  private let post: @Sendable (Event) -> Void
  private var isLookingUp: Bool = false
  private var lastChange: Task<Void, Never>?
  private var fillings: [Task<Void, Never>] = []
  private var chores: Task<Void, Never>?

  init(worker: Worker, post: @escaping @Sendable (Event) -> Void) {
    (self.worker, self.post) = (worker, post)
    upkeep = worker.catalog.setup.isOffline ? nil : Upkeep(downloads: worker.downloads, lookup: worker.catalog)
  }

  func watch() {
    Task.detached { [worker, post] in
      for await _ in worker.downloads.changes() { post(.reply(.downloadsChanged)) }
    }
  }

  func apply(_ change: DownloadsChange) {
    let applying: Task<Void, Never> = Task.detached { [worker, post, lastChange] in
      await lastChange?.value
      post(await worker.apply(change))
      // The watch on the file may have been refused, so this process's own changes don't rely on it.
      post(.reply(.downloadsChanged))
    }
    lastChange = applying
    guard let item = change.mayAdd, let upkeep else { return }
    let filling: Task<Void, Never> = Task.detached {
      await applying.value
      await upkeep.complete(item.id)
    }
    fillings = fillings.suffix(20) + [filling]
  }

  /// One look-up runs at a time. Its answer makes a frame, which asks again for whatever is still unknown.
  func lookUpMarks(of items: [Item], version: Int) {
    guard !isLookingUp, !items.isEmpty else { return }
    isLookingUp = true
    Task {
      post(await worker.marks(of: items, version: version))
      isLookingUp = false
    }
  }

  /// Call at the start, and when a service has just answered. Upkeep ends by itself when nothing is due.
  func startChores() {
    guard chores == nil, let upkeep else { return }
    chores = Task(priority: .background) {
      await upkeep.run()
      chores = nil
    }
  }

  /// Waits for every change, and briefly for the pictures of what was just saved.
  func finish() async {
    chores?.cancel()
    await lastChange?.value
    let deadline: Task<Void, any Error> = Task { [fillings] in
      try await Task.sleep(for: .seconds(1))
      for filling in fillings { filling.cancel() }
    }
    for filling in fillings { await filling.value }
    deadline.cancel()
  }
}

extension DownloadsChange {
  fileprivate var mayAdd: Item? {
    switch self {
    case .save(let item, _), .watched(let item, _), .rate(let item, _): item
    case .remove, .restore: nil
    }
  }
}
