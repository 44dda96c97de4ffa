import Catalog
import Library
import Platform

/// The changes that failed in this run, and were not made again later.
struct UnsavedChanges: Error, CustomStringConvertible {
  private var failures: [(change: Change, cause: String)] = []

  var isEmpty: Bool { failures.isEmpty }
  var holdsNote: Bool { failures.contains { $0.change.note != nil } }

  var description: String {
    let lines: [String] = failures.map { change, cause in
      let note: String = change.note.map { "\nYour note was:\n\($0.paragraphs)" } ?? ""
      return "Not saved: \(change). \(cause)\(note)"
    }
    return lines.uniqued { $0 }.joined(separator: "\n")
  }

  /// A refusal is kept only if the screen is gone, and so can't tell of it.
  mutating func note(_ change: Change, _ result: Result<Receipt, StoreError>, isOnScreen: Bool) {
    switch result {
    case .success(let receipt):
      guard let refusal = receipt.refusal else { return failures.removeAll { change.makesUp(for: $0.change) } }
      if refusal.isFault && !isOnScreen { failures.append((change, refusal.description)) }
    case .failure(let error): failures.append((change, error.description))
    }
  }
}

extension Change {
  /// Whether making this change leaves nothing of an earlier, failed one to be done.
  fileprivate func makesUp(for failed: Change) -> Bool {
    switch (self, failed) {
    case (_, .add(_, nil)): itemsItMayAdd.includeAll(failed.itemsItMayAdd)
    case (.remove(let items), .remove(let earlier)): items.includeAll(earlier)
    case (.takeOffToWatch(let items), .takeOffToWatch(let earlier)): items.includeAll(earlier)
    case (.viewing(let subject, .toggle), .viewing(let earlier, .toggle)):
      subject.part == earlier.part && [subject.item].includeAll([earlier.item])
    case (.toggleWatched(let items), .toggleWatched(let earlier)): items.includeAll(earlier)
    case (.rate(let items, _), .rate(let earlier, _)): items.includeAll(earlier)
    case (.viewing(let subject, .log), .viewing(let earlier, .log)):
      subject.part == earlier.part && [subject.item].includeAll([earlier.item]) && (note != nil || failed.note == nil)
    case (.editViewings(_, let keys, _, _), .editViewings(_, let earlier, _, _)):
      keys == earlier && (note != nil || failed.note == nil)
    case (.list(let name, .note(let item, _)), .list(let earlierName, .note(let earlier, _))):
      name == earlierName && [item].includeAll([earlier]) && (note != nil || failed.note == nil)
    case (.setStatus(let item, _), .setStatus(let earlier, _)): [item].includeAll([earlier])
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
