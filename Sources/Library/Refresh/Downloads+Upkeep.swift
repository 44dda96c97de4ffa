import Catalog
import Platform

/// The store's side of upkeep: what is due, and what came of trying.
extension LibraryStore {
  enum Attempt {
    case done
    /// Tried again after an hour, then ever more rarely, down to once a month.
    case failed
    /// Not the item's fault. It goes to the back of the queue.
    case putOff(TimeInterval)
  }

  func nextDue(includingUnmatched: Bool) throws(StoreError) -> ItemID? {
    try file.read { store in
      let sql: String = "SELECT key FROM items WHERE due <= ? AND unmatched <= ? ORDER BY due LIMIT 1"
      return try store.database.integer(sql, now(), includingUnmatched).map { try store.entry(at: $0).item.id }
    }
  }

  func chore(for id: ItemID) throws(StoreError) -> Chore? { try file.read { try $0.chore(for: id) } }

  /// Gives a saved item the identity that a service knows it by.
  func identify(_ id: ItemID, as match: Item) throws(StoreError) {
    try file.write(.fetched) { store in
      guard var entry = try store.entry(id) else { return }
      entry.item = match.completed(by: entry.item)
      try store.add(entry)
    }
  }

  func noteAmbiguity(of id: ItemID) throws(StoreError) {
    try file.write(.bookkeeping) { store in
      guard var entry = try store.entry(id) else { return }
      entry.item.isAmbiguous = true
      try store.put(entry)
    }
  }

  func keep(_ bytes: Bytes, as picture: Picture, for id: ItemID) throws(StoreError) {
    try file.write(.fetched) { store in
      guard let entry = try store.entry(id) else { return }
      try store.keep(KeptPicture(template: picture.template, fetched: now(), bytes: bytes), for: entry)
    }
  }

  func record(_ attempt: Attempt, for id: ItemID) throws(StoreError) {
    try file.write(.bookkeeping) { store in
      guard let chore = try store.chore(for: id) else { return }
      let (database, key): (Database, Int?) = (store.database, chore.entry.key)
      switch attempt {
      case .done where chore.expiry > now():
        try database.run("UPDATE items SET due = ?, failures = 0 WHERE key = ?", chore.expiry + 1, key)
      case .done, .failed:
        try database.run(
          """
          UPDATE items SET due = ? + min(3600 << (2 * min(failures, 5)), 2592000), failures = failures + 1
          WHERE key = ?
          """, now(), key)
      case .putOff(let delay):
        // Videos, photos and songs each have one service, whose trouble must not hold up the other kinds.
        let kind: String? = chore.item.kind.isTitle ? nil : chore.item.kind.rawValue
        try database.run("UPDATE items SET due = ? WHERE key = ?", now() + delay, key)
        if let kind { try database.run("UPDATE items SET due = ?1 WHERE due < ?1 AND kind = ?2", now() + delay, kind) }
      }
    }
  }
}

extension Store {
  fileprivate func chore(for id: ItemID) throws -> Chore? {
    guard let key = try key(of: id) else { return nil }
    let dates: [(String, Date)] = try database.all("SELECT template, fetched FROM pictures WHERE key = ?", key) {
      ($0.text(0), $0.date(1))
    }
    return try Chore(
      entry: entry(at: key), detail: detail(at: key), pictureDates: Dictionary(dates, uniquingKeysWith: max))
  }
}
