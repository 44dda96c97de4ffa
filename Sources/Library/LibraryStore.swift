import Catalog
import Platform

/// The user's saved items. Any number of processes may share the file, and a change is on disk when its call returns.
package actor LibraryStore {
  nonisolated let location: StoreLocation
  nonisolated let now: @Sendable () -> Date
  let file: StoreFile
  private let executor: QueueExecutor = QueueExecutor(label: "downloads")

  /// Touches no file. The store is opened on first use, and made on the first change.
  package init(path: String, now: @escaping @Sendable () -> Date = { Date() }) {
    self.init(StoreLocation(path: path), now: now)
  }

  init(_ location: StoreLocation, now: @escaping @Sendable () -> Date) {
    (self.location, self.now) = (location, now)
    file = StoreFile(location, now: now)
  }

  package nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  /// Yields after each change by any Blossom, this one included. Changes that come close together yield once.
  package nonisolated func changes() -> AsyncStream<Void> { FileWatch.changes(of: location.path) }

  // MARK: Reading

  /// An offset past the end gives the last `limit` items.
  package func window(_ query: Filter, offset: Int, limit: Int) throws(StoreError) -> LibraryWindow {
    try file.read { try $0.window(query, offset: offset, limit: limit) } ?? LibraryWindow()
  }

  package func position(of id: ItemID, in query: Filter) throws(StoreError) -> Int? {
    try file.read { store in try store.key(of: id).flatMap(store.keys(for: query).firstIndex) }
  }

  package func count() throws(StoreError) -> Int { try file.read { try $0.count() } ?? 0 }

  /// The marks of those items that are saved, perhaps from another source, under the ids given.
  package func marks(for items: [Item]) throws(StoreError) -> [ItemID: Marks] {
    try file.read { store in
      try items.reduce(into: [:]) { $0[$1.id] = try store.keys(recognising: $1).first.flatMap(store.marks) }
    } ?? [:]
  }

  package func saved(_ id: ItemID) throws(StoreError) -> SavedItem? { try file.read { try $0.entry(id)?.saved } }

  package func detail(of item: Item) throws(StoreError) -> Detail? {
    try file.read { store in try store.keys(recognising: item).first.flatMap(store.detail)?.detail }
  }

  package func picture(_ picture: Picture) throws(StoreError) -> Bytes? { try file.read { try $0.picture(picture) } }

  /// Saved movies and episodes of saved shows that come out on or after a day, soonest first.
  package func upcoming(from day: Day, limit: Int) throws(StoreError) -> [Item] {
    try file.read { try $0.upcoming(from: day, limit: limit) } ?? []
  }

  // MARK: Changing

  /// False if it was there already. It then answers to this item's ids too.
  @discardableResult
  package func save(_ item: Item, detail: Detail? = nil) throws(StoreError) -> Bool {
    try file.write { store in
      let isNew: Bool = try store.add(Entry(item: item, marks: Marks(added: now()))).isNew
      if let detail { try store.refresh(item.id, with: KeptDetail(detail: detail, fetched: now())) }
      return isNew
    }
  }

  @discardableResult
  package func remove(_ id: ItemID) throws(StoreError) -> RemovedItem? {
    guard try saved(id) != nil else { return nil }
    return try file.write { try $0.remove(id) }
  }

  package func restore(_ removed: RemovedItem) throws(StoreError) { try file.write { try $0.restore(removed) } }

  /// Nil marks it unwatched. Saves the item if need be.
  package func setWatched(_ day: Day?, for item: Item) throws(StoreError) {
    try mark(item) { ($0.marks.isWatched, $0.marks.watchedOn, $0.watchAgain) = (day != nil, day, false) }
  }

  /// Saves the item if need be.
  package func setRating(_ rating: Int?, for item: Item) throws(StoreError) {
    try mark(item) { $0.marks.rating = rating?.clamped(1, 10) }
  }

  /// Keeps newer details of a saved item, and merges any other that they show to be the same.
  package func refresh(_ id: ItemID, with detail: Detail) throws(StoreError) {
    guard try saved(id) != nil else { return }
    try file.write(.fetched) { try $0.refresh(id, with: KeptDetail(detail: detail, fetched: now())) }
  }

  private func mark(_ item: Item, change: (inout Entry) -> Void) throws(StoreError) {
    try file.write { store in
      var entry: Entry = try store.add(Entry(item: item, marks: Marks(added: now()))).entry
      change(&entry)
      try store.put(entry)
    }
  }

  // MARK: Recovery

  /// Reads the whole file, and throws if any of it is damaged.
  package func check() throws(StoreError) -> StoreReport {
    let items: Int? = try file.read { store in
      try store.database.checkIntegrity(thoroughly: true)
      try store.forEachEntry { _ in }
      return try store.count()
    }
    return StoreReport(
      items: items ?? 0, schemaVersion: location.schema.version, latestBackup: Backups(location).all.first?.path)
  }

  /// Puts the latest backup that is whole in the store's place, and says what it did.
  package func restoreLatestBackup() throws(StoreError) -> String {
    let (backup, keptPath): (Backups.Backup, String?) = try file.restoreLatestBackup()
    let items: Int = try file.write(.fetched) { store in
      try store.makeAllDue()
      return try store.count()
    }
    let kept: String = keptPath.map { " The file that it replaced is kept as \($0.singleLine)." } ?? ""
    return "Restored \(counted(items, "item")) from the backup of \(backup.day).\(kept) Pictures return once online."
  }
}

extension LibraryStore {
  package func answer<Query: LibraryQuery>(_ query: Query) async throws(StoreError) -> Query.Answer {
    try file.read { .some(try query.read(from: $0)) } ?? query.answerWithoutStore
  }

  package func apply(_ change: Change) async throws(StoreError) -> Receipt {
    switch change {
    case .save(let item, let detail):
      let isNew: Bool = try save(item, detail: detail)
      return Receipt(summary: isNew ? "Saved \(item.name)" : "\(item.name) is already in Downloads", didChange: isNew)
    case .remove(let items):
      for item in items { try remove(item.id) }
      return Receipt(summary: "Deleted \(items.subject)", didChange: true)
    case .toggleWatched(let items):
      let isWatched: Bool = try marks(for: items).values.contains(where: \.isWatched)
      for item in items { try setWatched(isWatched ? nil : Day(localAt: now()), for: item) }
      return Receipt(summary: "Marked \(items.subject) \(isWatched ? "unwatched" : "watched")", didChange: true)
    case .rate(let items, let rating):
      for item in items { try setRating(rating, for: item) }
      return Receipt(summary: "Rated \(items.subject) \(rating ?? 0)/10", didChange: true)
    case .undo, .redo:
      return Receipt(summary: "Nothing to undo", didChange: false)
    }
  }
}
