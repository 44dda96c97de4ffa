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
    let sql: String = """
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

  /// The only film or show with the item's name, whatever its year.
  func onlyTitle(named item: Item, ids: [TitleID]) throws -> ListedEntry? {
    let all: [ListedEntry] = try namesakes(of: item, .nameAlone)
    guard all.count == 1 else { return nil }
    return Identity.only(of: all, thatMayHave: ids)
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
