import Platform

/// One element of a JSON export's `dismissed`.
struct ExportedDismissal: Codable {
  var ids: [String]
  var name: String?
  var year: Int?

  init(_ dismissal: Dismissal) {
    ids = dismissal.ids.map(\.text)
    name = dismissal.name
    year = dismissal.year
  }

  /// Nil if none of its ids can be read.
  var record: Dismissal? {
    let known = [TitleID](written: ids)
    guard !known.isEmpty else { return nil }
    return Dismissal(ids: known, name: name?.singleLine ?? "", year: year)
  }
}
