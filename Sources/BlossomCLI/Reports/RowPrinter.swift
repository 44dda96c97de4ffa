import Catalog
import Library
import Platform

/// Prints one of the user's lists part by part, so that its length makes no difference to the memory that it takes.
struct RowPrinter {
  /// How many titles, or lines of the diary, to read at once.
  static let partSize: Int = 2000

  private let snapshot: Snapshot
  private let asJSON: Bool
  private let limit: Int
  private(set) var count: Int = 0

  init(_ snapshot: Snapshot, asJSON: Bool, limit: Int) {
    self.snapshot = snapshot
    self.asJSON = asJSON
    self.limit = limit
  }

  /// `part` gives the rows of some places of the list, and how many places that has.
  mutating func printAll(_ part: (Range<Int>) throws -> (rows: [ListRow], places: Int)) throws {
    var start: Int = 0
    var places: Int = 1
    while start < places && count < limit {
      let end: Int = start + min(Self.partSize, limit - count)
      let found: (rows: [ListRow], places: Int) = try part(start..<end)
      try print(found.rows)
      places = found.places
      start = end
    }
  }

  mutating func print(_ given: [ListRow]) throws {
    let rows = Array(given.prefix(limit - count))
    guard !rows.isEmpty else { return }
    defer { count += rows.count }
    guard asJSON else { return try ListRow.print(rows, asJSON: false) }
    // Each part is laid out as an array, and loses its brackets and the line break before the last.
    let array: Bytes = try ItemReport.jsonBytes(described(rows))
    try StandardStream.output.write(Bytes((count == 0 ? "[" : ",").utf8) + array[1..<array.count - 2])
  }

  func finish() throws {
    guard asJSON else { return }
    guard count > 0 else { return try ListRow.print([], asJSON: true) }
    try Console.print("\n]")
  }

  private func described(_ rows: [ListRow]) throws -> [ItemReport] {
    let items: [Item] = rows.map(\.item).uniqued(by: \.id)
    let offers: [ItemID: OffersQuery.Offer] = try snapshot.answer(OffersQuery(items.map(\.id)))
    let files: [ItemID: OwnedTitle] = try snapshot.answer(OwnedQuery(items))
    return rows.map { row in
      var report: ItemReport = row.report
      report.note(files[report.id])
      report.minutes = offers[report.id]?.minutes ?? report.minutes
      report.whereToWatch = offers[report.id]?.availability.map(ItemReport.Offers.init)
      return report
    }
  }
}
