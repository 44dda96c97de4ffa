import Catalog
import Platform

/// A known format's table, which keeps track of the columns that were asked for.
final class ExportTable {
  let header: ExportHeader
  /// Just past the header.
  let records: CSVReader
  /// The order to take where the table's own dates do not show one.
  var usualDateOrder: WrittenDate.Order?
  /// The position of each heading that was asked for, which is nil if the table lacks it.
  private var positions: [String: Int?] = [:]
  private(set) lazy var provenDateOrders: Set<WrittenDate.Order> = WrittenDate.orders(
    provenBy: records, in: header.cells.indices.filter { Self.namesDates(header.cells[$0]) })

  init(header: ExportHeader, records: CSVReader) {
    self.header = header
    self.records = records
  }

  var unusedColumns: [String] {
    let used = Set<Int>(positions.values.compactMap(\.self))
    return header.cells.indices.filter { !used.contains($0) }.compactMap { header.cells[$0].nonEmpty }
  }

  /// From now on the column counts as used.
  func position(of heading: String) -> Int? {
    if let known = positions[heading] { return known }
    let position: Int? = header.position(of: heading)
    positions.updateValue(position, forKey: heading)
    return position
  }

  private static func namesDates(_ heading: String) -> Bool {
    let key: String = ExportHeader.key(heading)
    return key.hasSuffix("at") || ["date", "time", "created", "modified", "released"].contains { key.contains($0) }
  }
}
