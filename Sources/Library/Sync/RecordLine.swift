import Platform

/// One line of a batch: a record as JSON.
struct RecordLine: Codable {
  private static let ranges: [String: ClosedRange<Int>] = [
    "rating": RatingScale.range, "value": RatingScale.range, "year": -99_999...99_999, "season": 0...Int.max,
    "episode": 0...Int.max, "added": Title.possibleAdded,
  ]

  let table: String
  let title: Int
  let id: Int
  let created: Int
  let deleted: Bool?
  /// Without those that are null.
  let fields: [String: StoredValue]
  let times: [String: Int]?

  init(_ record: TimedRecord) {
    table = record.table.name
    title = record.address.title.number
    id = record.address.id.number
    created = record.created
    deleted = record.isDeleted ? true : nil
    fields = Dictionary(uniqueKeysWithValues: zip(record.table.columns, record.values).filter { $0.1 != .null })
    times = record.times.isEmpty ? nil : record.times
  }

  /// Refuses what no Blossom would have written.
  func checkedRecord() throws(BatchFault) -> TimedRecord {
    guard let table = RecordTable.named(self.table), table.isUnderTitle || title == id,
      table != TitleList.table || id != TitleList.watchlist.number, fields.keys.allSatisfy(table.columns.contains)
    else { throw .invalid("a record of an unknown sort") }
    let record = TimedRecord(
      address: RecordAddress(table: table, title: RecordID(title), id: RecordID(id)), created: created,
      isDeleted: deleted ?? false, values: try checkedValues(in: table), times: times ?? [:])
    guard created >= 0, record.latestTime < LibraryClock.latestTime, record.lifeTime >= created,
      record.times.allSatisfy({ $0.value > 0 && Self.isTimed($0.key, in: table) })
    else { throw .invalid("a record with an impossible time") }
    return record
  }

  private static func isTimed(_ field: String, in table: RecordTable) -> Bool {
    if field == FieldEdit.deletedColumn || field == TimedRecord.takenBackField { return true }
    return table.columns.contains(field) || Opinion.isMark(field)
  }

  private func checkedValues(in table: RecordTable) throws(BatchFault) -> [StoredValue] {
    var values: [StoredValue] = []
    for (column, holds) in zip(table.columns, table.checks) {
      var value: StoredValue = fields[column] ?? .null
      // Notes are made safe wherever they are shown, but names are trusted to be one plain line.
      if case .text(let text) = value, !TimedRecord.columnsOfFreeText.contains(column),
        text.unicodeScalars.contains(where: \.steersTerminal)
      {
        value = .text(text.singleLine)
      }
      guard holds(value), Self.isWithinLimits(value, in: column) else {
        throw .invalid("a record with an impossible \(column)")
      }
      values.append(value)
    }
    return values
  }

  private static func isWithinLimits(_ value: StoredValue, in column: String) -> Bool {
    switch value {
    case .null: true
    case .integer(let number): ranges[column]?.contains(number) ?? true
    case .text(let text): !text.isTooLongToKeep
    }
  }
}

extension StoredValue: Codable {
  init(from decoder: any Decoder) throws {
    let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    do { self = .text(try container.decode(String.self)) } catch { self = .integer(try container.decode(Int.self)) }
  }

  func encode(to encoder: any Encoder) throws {
    var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
    switch self {
    case .null: try container.encodeNil()
    case .integer(let number): try container.encode(number)
    case .text(let text): try container.encode(text)
    }
  }
}
