import Catalog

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

  /// The id for a new title: `wanted` or else the one that follows from its ids, unless a living title has that.
  func unusedTitleID(for ids: [TitleID], wanted: RecordID? = nil) throws -> RecordID {
    var id: RecordID = wanted ?? RecordID(forTitleWith: ids)
    while try title(id) != nil { id = RecordID(for: "title after \(id.number)") }
    return id
  }
}
