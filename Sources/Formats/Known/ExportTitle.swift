import Catalog
import Library

/// A film or a show as a service's export names it. An id is empty, or zero, where the export lacks it.
struct ExportTitle {
  var kind: Kind
  var name: String
  var year: Int?
  var tmdb: String = ""
  var imdb: String = ""
  var tvdb: String = ""
  /// The service's own id, which keeps namesakes apart where there is no other.
  var own: (source: String, key: String)?

  /// A row that says nothing yet but which title it is.
  func row() throws(SkippedRow) -> ImportRow {
    guard name.utf8.count <= ImportRow.nameLimit else { throw SkippedRow.nameTooLong }
    var ids: [ItemID] = []
    if let number = Self.number(tmdb), let id = ItemID(tmdbNumber: number, kind: kind) { ids.append(id) }
    if let id = ItemID(imported: imdb, kind: kind), id.source == .imdb { ids.append(id) }
    var otherIDs: [TitleID] = []
    if let number = Self.number(tvdb) {
      otherIDs = [TitleID(text: "tvdb:\(kind.rawValue):\(number)")]
      // TV Time's lists have nothing else. A name that is its id's key gives way to the first real one.
      if name.isEmpty && ids.isEmpty {
        let id = ItemID(.local, kind, "tvdb_\(number)")
        var row = ImportRow(item: Item(id: id, name: id.key, year: year), otherIDs: otherIDs)
        row.isWanted = false
        return row
      }
    } else if ids.isEmpty, let own, let number = Self.number(own.key) {
      otherIDs = [TitleID(text: "\(own.source):\(kind.rawValue):\(number)")]
    }
    let split: (name: String, year: Int?) = splittingYear()
    guard let item = Item(importedName: split.name, year: year ?? split.year, kind: kind, ids: ids) else {
      throw SkippedRow.noNameOrID
    }
    var row = ImportRow(item: item, otherIDs: otherIDs)
    row.isWanted = false
    if ids.isEmpty && otherIDs.isEmpty && item.year == nil { row.naming = .bare }
    return row
  }

  func without(_ ids: [TitleID]) -> ExportTitle {
    var title = self
    for id in ids {
      switch String(Substring(id.issuer)) {
      case "tmdb": title.tmdb = ""
      case "imdb": title.imdb = ""
      case "tvdb": title.tvdb = ""
      default: title.own = nil
      }
    }
    return title
  }

  /// TVDB and Netflix tell titles of one name apart as in `Chernobyl (2019)`.
  private func splittingYear() -> (name: String, year: Int?) {
    guard kind == .tv || year == nil, let split = CellValue.nameAndYear(name) else { return (name, nil) }
    return (split.name, split.year)
  }

  static func number(_ text: String) -> String? {
    guard let number = CellValue.wholeNumber(text), number > 0 else { return nil }
    return String(number)
  }
}
