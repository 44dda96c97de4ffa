import Catalog

/// What an import asks of the store about one row.
extension Store {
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
