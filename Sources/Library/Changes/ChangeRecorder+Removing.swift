import Catalog
import Platform

/// The changes that delete titles, or only take them off To Watch.
///
/// Both go by id alone, so that removing what is already gone never takes its namesake.
extension ChangeRecorder {
  func remove(_ items: [Item]) throws -> Receipt {
    var removed: [Item] = []
    var losses = Losses()
    for item in items {
      guard let entry = try store.entry(withAnyOf: item.titleIDs) else { continue }
      try apply(entry.deletion)
      removed.append(item)
      losses.add(entry)
    }
    guard !removed.isEmpty else { return Change.remove(items).receiptWithoutEffect }
    return try finish("Deleted \(removed.subject)\(losses.words)")
  }

  func takeOffToWatch(_ items: [Item]) throws -> Receipt {
    var kept: [Item] = []
    var deleted: [Item] = []
    for item in items {
      guard let entry = try store.entry(withAnyOf: item.titleIDs), try isListedInToWatch(entry) else { continue }
      if entry.hasHistory {
        try apply(entry.takingOffWatchlist)
        kept.append(item)
      } else {
        try apply(entry.deletion)
        deleted.append(item)
      }
    }
    guard !kept.isEmpty else {
      guard !deleted.isEmpty else { return Change.takeOffToWatch(items).receiptWithoutEffect }
      return try finish("Deleted \(deleted.subject)")
    }
    var summary: String = "Took \(kept.subject) off To Watch (still in Everything)"
    if !deleted.isEmpty { summary += ", and deleted \(deleted.subject)" }
    return try finish(summary)
  }

  private func isListedInToWatch(_ entry: Entry) throws -> Bool {
    let stored: Int? = try store.database.integer("SELECT progress FROM listing WHERE lead = ?", entry.lead.id.number)
    guard let state = stored.flatMap(Entry.WatchState.init) else { throw StoreError.Reason.damaged }
    return state.isToWatch
  }
}
