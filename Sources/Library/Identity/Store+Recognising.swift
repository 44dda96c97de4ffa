import Catalog
import Platform

/// Finds what is saved, by ids or by name.
extension Store {
  /// The lead title of the entry that has this id.
  func lead(withID id: TitleID) throws -> RecordID? {
    try database.integer("SELECT lead FROM title_ids WHERE id = ? AND lead IS NOT NULL LIMIT 1", id.key)
      .map(RecordID.init)
  }

  /// The lead title of the entry that has the first of these ids that any has.
  func lead(withAnyOf ids: [TitleID]) throws -> RecordID? {
    for id in ids {
      if let lead = try lead(withID: id) { return lead }
    }
    return nil
  }

  func entry(withAnyOf ids: [TitleID]) throws -> Entry? { try lead(withAnyOf: ids).flatMap(entry(holding:)) }

  /// The entry that a service's item stands for: the one with its id, or else its namesake from another source.
  ///
  /// An imported row is never taken for an item by its name alone, since nobody has checked that it has no twin.
  func lead(recognising item: Item) throws -> RecordID? {
    if let lead = try lead(withAnyOf: item.titleIDs) { return lead }
    guard item.standing > .placeholder, let namesake = try namesake(of: item, ids: item.titleIDs),
      namesake.standing > .placeholder
    else { return nil }
    return namesake.lead
  }

  func entry(recognising item: Item) throws -> Entry? { try lead(recognising: item).flatMap(entry(holding:)) }

  /// The one entry of this kind, name and year that is not proven to be another. Nil if there are several.
  func namesake(of item: Item, ids: [TitleID]) throws -> ListedEntry? {
    guard item.kind.isTitle, item.isAmbiguous != true else { return nil }
    let crowd: Int = 8
    let keys: [Int] = try database.integers(
      "SELECT key FROM listing INDEXED BY listing_by_name WHERE sort_name = ? AND year IS ? AND kind = ? LIMIT ?",
      item.name.folded, item.year, item.kind.rawValue, crowd
    )
    guard keys.count < crowd else { return nil }
    return try only(of: keys, notDifferentFrom: ids)
  }

  /// The only film or show with this name, whatever its year.
  func onlyTitle(named name: String, ids: [TitleID]) throws -> ListedEntry? {
    let keys: [Int] = try database.integers(
      "SELECT key FROM listing WHERE sort_name = ? AND kind IN ('movie', 'tv') LIMIT 2", name.folded
    )
    guard keys.count == 1 else { return nil }
    return try only(of: keys, notDifferentFrom: ids)
  }

  /// The one title in doubt that has the item's name, and about its year.
  func titleInDoubt(like item: Item, apartFrom title: RecordID) throws -> Item? {
    guard item.kind.isTitle else { return nil }
    let keys: [Int] = try database.integers(
      """
      SELECT key FROM listing WHERE doubt IS NOT NULL AND sort_name IN (?1, ?2) AND lead != ?3
        AND (year IS NULL OR ?4 IS NULL OR year BETWEEN ?4 - 2 AND ?4 + 2) LIMIT 2
      """, item.name.folded, (item.originalName ?? item.name).folded, title.number, item.year
    )
    guard let key = keys.only, let listed = try listedEntry(at: key), !listed.ids.overlaps(item.titleIDs) else {
      return nil
    }
    return listed.item
  }

  /// The id for a new title: `wanted` or else the one that follows from its ids, unless a living title has that.
  func unusedTitleID(for ids: [TitleID], wanted: RecordID? = nil) throws -> RecordID {
    var id: RecordID = wanted ?? RecordID(forTitleWith: ids)
    while try title(id) != nil { id = RecordID(for: "title after \(id.number)") }
    return id
  }

  private func only(of keys: [Int], notDifferentFrom ids: [TitleID]) throws -> ListedEntry? {
    let candidates: [ListedEntry] = try keys.compactMap(listedEntry(at:)).filter { !Identity.areDifferent($0.ids, ids) }
    guard let only = candidates.only, only.item.isAmbiguous != true else { return nil }
    return only
  }
}
