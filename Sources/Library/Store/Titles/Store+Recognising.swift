import Catalog

/// Finds what is saved by its ids, and settles the ids and facts of a title that is new.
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

  /// A local id says only a name and a year, so it gives way where a row's other ids know better.
  func withoutMisleadingLocalID(_ given: [TitleID]) throws -> [TitleID] {
    let firm: [TitleID] = given.withoutLocal
    guard let mark = firm.last?.text, firm.count < given.count else { return given }
    let owner: Entry? = try entry(withAnyOf: firm)
    if let owner, owner.title(provenBy: firm) != nil {
      return try given.filter { id in
        try !id.isLocal || lead(withID: id) == nil && !Identity.areDifferent([id], owner.ids)
      }
    }
    return try given.map { id in
      guard id.isLocal, let holder = try entry(withAnyOf: [id]), Identity.areDifferent(holder.provenIDs, firm),
        let own = id.itemID
      else { return id }
      return TitleID(own.twin(toldApartBy: mark))
    }
  }

  /// Keeps a row's item as facts if it has more than its title record holds, unless the kept facts are as good.
  func keepFactsIfBetter(of row: ImportRow, ids: [TitleID]) throws {
    var bare = Item(id: row.item.id, name: row.item.name, year: row.item.year)
    bare.aliases = row.item.aliases
    bare.originalName = row.item.originalName
    bare.byline = row.item.byline
    bare.isAmbiguous = row.item.isAmbiguous
    guard row.item != bare, ids.contains(TitleID(row.item.id)) else { return }
    if let kept = try facts(withAnyOf: ids), kept.item.standing >= row.item.standing { return }
    try keepFacts(of: row.item)
    try relist(titlesWith: ids)
  }
}
