import Catalog
import Library
import Platform

/// One element of a JSON export's `dismissed`.
struct ExportedDismissal: Codable {
  var ids: [String]
  var name: String?
  var year: Int?

  init(_ dismissal: ImportedDismissal) {
    ids = dismissal.ids.map(\.text)
    name = dismissal.name
    year = dismissal.year
  }

  /// Nil if none of its ids can be read.
  var imported: ImportedDismissal? {
    let known = [TitleID](written: ids)
    guard !known.isEmpty else { return nil }
    // The name only helps to recognise the title, so a part of it will do.
    let start = String((name ?? "").prefix(ImportRow.nameLimit))
    return ImportedDismissal(ids: known, name: start.singleLine, year: year.flatMap(Item.possibleYear))
  }
}
