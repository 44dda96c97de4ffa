import Catalog
import Platform

/// Finds what is saved under a name. Saving, importing, matching and syncing all ask here.
extension Store {
  /// How closely a namesake must fit, apart from its name.
  enum Likeness {
    /// A title with no year fits only another with none.
    case sameKindAndYear
    /// Within two years, or with no year on either side. Its original name counts too.
    case aboutTheYear
    case nameAlone
  }

  /// With this many namesakes, none is taken to be the one.
  private static let crowd: Int = 8

  /// The films and shows that have an item's name. It stops at a crowd.
  func namesakes(of item: Item, _ likeness: Likeness, apartFrom lead: RecordID? = nil) throws -> [ListedEntry] {
    guard item.kind.isTitle else { return [] }
    let condition: String
    let values: [(any SQLValue)?]
    switch likeness {
    case .sameKindAndYear:
      condition = "sort_name = ?1 AND year IS ?3 AND kind = ?4"
      values = [item.year, item.kind.rawValue]
    case .aboutTheYear:
      condition = "sort_name IN (?1, ?4) AND (year IS NULL OR ?3 IS NULL OR year BETWEEN ?3 - 2 AND ?3 + 2)"
      values = [item.year, (item.originalName ?? item.name).folded]
    case .nameAlone:
      condition = "sort_name = ?1"
      values = []
    }
    let sql = """
      SELECT key FROM listing INDEXED BY listing_by_name
      WHERE \(condition) AND kind IN ('movie', 'tv') AND lead IS NOT ?2 LIMIT \(Self.crowd)
      """
    let keys: [Int] = try database.integers(sql, values: [item.name.folded, lead?.number] + values)
    return try keys.compactMap(listedEntry(at:))
  }

  /// The one entry of this kind, name and year that is not proven to be another. Nil if there are several, or if either
  /// name is known to fit several titles.
  func namesake(of item: Item, ids: [TitleID], apartFrom lead: RecordID? = nil) throws -> ListedEntry? {
    guard item.isAmbiguous != true else { return nil }
    let all: [ListedEntry] = try namesakes(of: item, .sameKindAndYear, apartFrom: lead)
    guard all.count < Self.crowd else { return nil }
    return Identity.only(of: all, thatMayHave: ids)
  }

  /// The saved entry that an imported row is taken for.
  func namesake(of row: ImportRow, ids: [TitleID]) throws -> Entry? {
    guard row.naming != .shared, row.item.isAmbiguous != true else { return nil }
    let isLocal = row.item.id.source == .local
    let isBare = isLocal && row.naming == .bare
    if let found = try entry(named: row.item, ids: ids, inAnyYear: isBare, isKindSure: row.isKindSure) { return found }
    guard isLocal, row.naming != .withYear else { return nil }
    for reading in OtherReading.shortening(row.item) + OtherReading.lengthening(row.item) {
      guard let found = try entry(named: reading.item, ids: ids, inAnyYear: reading.item.year == nil) else { continue }
      // The credit was kept as a note if the same line came before, in a list that showed it to be one.
      let notes: [String] = found.viewings.compactMap(\.note) + found.listEntries.compactMap(\.shownNote)
      if reading.credit == nil || reading.isCredited(in: notes) { return found }
    }
    return nil
  }

  private func entry(named item: Item, ids: [TitleID], inAnyYear: Bool, isKindSure: Bool = false) throws -> Entry? {
    var found: ListedEntry? = try namesake(of: item, ids: ids)
    if found == nil, inAnyYear, let only = try namesakes(of: item, .nameAlone).only {
      // A row that says no more than a name counts as a film, but one that says it is a show is sure of it.
      let mayDiffer: Bool = item.kind != .tv && !isKindSure
      if mayDiffer || only.item.kind == item.kind { found = Identity.only(of: [only], thatMayHave: ids) }
    }
    return try found.flatMap { try entry(holding: $0.lead) }
  }

  /// The one title in doubt that has the item's name, and about its year.
  func titleInDoubt(like item: Item, apartFrom title: RecordID) throws -> Item? {
    let inDoubt: [ListedEntry] = try namesakes(of: item, .aboutTheYear, apartFrom: title).filter {
      $0.marks.doubt != nil
    }
    guard let only = inDoubt.only, !only.ids.overlaps(item.titleIDs) else { return nil }
    return only.item
  }
}
