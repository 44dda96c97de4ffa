import Catalog
import Platform

/// Keeps each thing once, whatever ids it arrives under.
extension Store {
  /// The rows that hold one of the item's ids, or else the one row that has its kind, name and year.
  func keys(recognising item: Item) throws -> [Int] {
    let known: [Int] = try keys(withIDsOf: item)
    return known.isEmpty ? try namesake(of: item).map { [$0] } ?? [] : known
  }

  /// Adds an entry, or merges it into those that are there.
  @discardableResult
  func add(_ newcomer: Entry) throws -> (entry: Entry, isNew: Bool) {
    let keys: [Int] = try keys(recognising: newcomer.item)
    guard let first = keys.first else {
      var entry: Entry = newcomer
      if let key = entry.key, try marks(at: key) != nil { entry.key = nil }
      entry.key = try put(entry)
      return (entry, true)
    }
    let before: Entry = try entry(at: first)
    var entry: Entry = try merging(keys.dropFirst(), into: before)
    entry.absorb(newcomer)
    if entry != before || keys.count > 1 { try update(entry, from: before.item) }
    return (entry, false)
  }

  /// Details never replace better ones: a starter title's say nothing new about one that a service has described.
  func refresh(_ id: ItemID, with kept: KeptDetail) throws {
    guard let key = try key(of: id), kept.detail.item.id.source != .local else { return }
    let before: Entry = try entry(at: key)
    guard kept.detail.item.standing >= before.item.standing else { return }
    let item: Item = kept.detail.item.completed(by: before.item)
    var entry: Entry = before
    entry.item = item
    entry = try merging(keys(withIDsOf: item).filter { $0 != key }[...], into: entry)
    if let namesake = try namesake(of: entry.item, besides: key) { entry = try merging([namesake], into: entry) }
    try update(entry, from: before.item, detail: kept)
  }

  func remove(_ id: ItemID) throws -> RemovedItem? {
    guard let key = try key(of: id) else { return nil }
    let removed: RemovedItem = try RemovedItem(
      entry: entry(at: key), detail: detail(at: key), pictures: pictures(at: key))
    try database.run("DELETE FROM entries WHERE key = ?", key)
    return removed
  }

  func restore(_ removed: RemovedItem) throws {
    let entry: Entry = try add(removed.entry).entry
    if let kept = removed.detail, let key = entry.key, try detail(at: key) == nil {
      try put(kept, at: key)
      try put(entry)
    }
    for picture in removed.pictures { try keep(picture, for: entry) }
  }

  /// The only title with this name, of any kind and year.
  func onlyTitle(named name: String) throws -> Entry? {
    let keys: [Int] = try database.all(
      "SELECT key FROM items WHERE sort_name = ? AND kind IN ('movie', 'tv') LIMIT 2", name.folded
    ) { $0.integer(0) }
    return keys.count == 1 ? try entry(at: keys[0]) : nil
  }

  func keys(withIDsOf item: Item) throws -> [Int] {
    try item.allIDs.compactMap(key(of:)).reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
  }

  /// Nil where there are several, since it could be any of them.
  private func namesake(of item: Item, besides own: Int? = nil) throws -> Int? {
    guard item.kind.isTitle, item.isAmbiguous != true else { return nil }
    let crowd: Int = 8
    let keys: [Int] = try database.all(
      "SELECT key FROM items INDEXED BY items_by_name WHERE sort_name = ? AND year IS ? AND kind = ? LIMIT ?",
      item.name.folded, item.year, item.kind.rawValue, crowd
    ) { $0.integer(0) }
    guard keys.count < crowd else { return nil }
    let others: [Item] = try keys.filter { $0 != own }.map { try entry(at: $0).item }
    let candidates: [Item] = others.filter { !$0.conflicts(with: item) && $0.isAmbiguous != true }
    guard candidates.count == 1, own == nil || others.count == 1 else { return nil }
    return try key(of: candidates[0].id)
  }

  /// Deletes the other rows, after handing over their marks and whatever the survivor lacks.
  private func merging(_ others: ArraySlice<Int>, into survivor: Entry) throws -> Entry {
    var merged: Entry = survivor
    for other in others {
      merged.absorb(try entry(at: other))
      for table in ["details", "streams", "pictures"] {
        try database.run("UPDATE OR IGNORE \(table) SET key = ? WHERE key = ?", survivor.key, other)
      }
      try database.run("DELETE FROM entries WHERE key = ?", other)
    }
    return merged
  }

  private func update(_ entry: Entry, from old: Item, detail: KeptDetail? = nil) throws {
    guard let key = entry.key else { return }
    let isUpgraded: Bool = entry.item.id != old.id || entry.item.standing != old.standing
    if let detail {
      try put(detail, at: key)
    } else if isUpgraded {
      try database.run("UPDATE details SET fetched = 0 WHERE key = ?", key)
    }
    try put(entry)
    try database.run(
      "DELETE FROM pictures WHERE key = ? AND template IS NOT ? AND template IS NOT ?", key,
      entry.item.picture?.template, entry.item.largePicture?.template)
    if isUpgraded || detail != nil || entry.item.pictures != old.pictures {
      try database.run("UPDATE items SET due = 0 WHERE key = ?", key)
    }
  }
}
