import Catalog
import Library
import Platform

/// The changes that failed in this run, and were not made again later.
struct UnsavedChanges: Error, CustomStringConvertible {
  private var failures: [(change: Change, error: StoreError)] = []

  var isEmpty: Bool { failures.isEmpty }

  var description: String {
    let lines: [String] = failures.map { "Not saved: \($0.change). \($0.error)" }
    return lines.uniqued { $0 }.joined(separator: "\n")
  }

  mutating func note(_ change: Change, _ result: Result<Receipt, StoreError>) {
    switch result {
    case .success: failures.removeAll { change.makesUp(for: $0.change) }
    case .failure(let error): failures.append((change, error))
    }
  }
}

extension Change {
  /// Whether making this change leaves nothing of an earlier, failed one to be done.
  fileprivate func makesUp(for failed: Change) -> Bool {
    switch (self, failed) {
    case (_, .add(_, nil)): itemsItMayAdd.includeAll(failed.itemsItMayAdd)
    case (.remove(let items), .remove(let earlier)): items.includeAll(earlier)
    case (.toggleWatched(let items), .toggleWatched(let earlier)): items.includeAll(earlier)
    case (.rate(let items, _), .rate(let earlier, _)): items.includeAll(earlier)
    default: self == failed
    }
  }
}

extension [Item] {
  fileprivate func includeAll(_ others: [Item]) -> Bool {
    let ids = Set<ItemID>(flatMap(\.allIDs))
    return others.allSatisfy { !ids.isDisjoint(with: $0.allIDs) }
  }
}
