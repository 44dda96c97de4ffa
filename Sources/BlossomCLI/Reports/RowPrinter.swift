import Catalog
import Library
import Platform

/// Prints one of the user's lists part by part, so that its length makes no difference to the memory that it takes.
struct RowPrinter {
  /// Rows, with what their JSON needs of the library.
  private struct Part: Sendable {
    let rows: [ListRow]
    let isFirst: Bool
    var offers: [ItemID: OffersQuery.Offer] = [:]
    var files: [ItemID: OwnedTitle] = [:]
  }

  /// How many titles, or lines of the diary, to read at once.
  static let partSize: Int = 1000

  /// How many more rows the limit allows.
  private(set) var room: Int
  private let give: ([ListRow]) throws -> Void

  /// Returns how many rows `fill` printed. Another thread lays each part out while the next is read.
  static func run(on snapshot: Snapshot, asJSON: Bool, limit: Int, fill: (inout RowPrinter) throws -> Void) throws
    -> Int
  {
    var count: Int = 0
    try Handover<Part>.run { give in
      func take(_ rows: [ListRow]) throws {
        var part = Part(rows: rows, isFirst: count == 0)
        count += rows.count
        if asJSON {
          let items: [Item] = rows.map(\.item).uniqued(by: \.id)
          part.offers = try snapshot.answer(OffersQuery(items.map(\.id)))
          part.files = try snapshot.answer(OwnedQuery(items))
        }
        try give(part)
      }
      try withoutActuallyEscaping(take) { take in
        var printer = RowPrinter(room: limit, give: take)
        try fill(&printer)
      }
    } takeElsewhere: { part in
      if asJSON { try printJSON(of: part) } else { try ListRow.print(part.rows, asJSON: false) }
    }
    if asJSON && count == 0 { try ListRow.print([], asJSON: true) }
    if asJSON && count > 0 { try Console.print("\n]") }
    return count
  }

  /// `part` gives the rows of some places of the list, and how many places that has.
  mutating func printAll(_ part: (Range<Int>) throws -> (rows: [ListRow], places: Int)) throws {
    var start: Int = 0
    var places: Int = 1
    while start < places && room > 0 {
      let end: Int = start + min(Self.partSize, room)
      let found: (rows: [ListRow], places: Int) = try part(start..<end)
      try print(found.rows)
      places = found.places
      start = end
    }
  }

  mutating func print(_ given: [ListRow]) throws {
    let rows: [ListRow] = if given.count > room { Array(given.prefix(room)) } else { given }
    room -= rows.count
    if !rows.isEmpty { try give(rows) }
  }

  /// Each part is laid out as an array, and loses its brackets and the line break before the last.
  private static func printJSON(of part: Part) throws {
    let reports: [ItemReport] = part.rows.map { row in
      var report: ItemReport = row.report
      report.note(part.files[report.id])
      report.minutes = part.offers[report.id]?.minutes ?? report.minutes
      report.whereToWatch = part.offers[report.id]?.availability.map(ItemReport.Offers.init)
      return report
    }
    var array: Bytes = try ItemReport.jsonBytes(reports)
    array.removeLast(2)
    if !part.isFirst { array[0] = UInt8(ascii: ",") }
    try StandardStream.output.write(array)
  }
}
