import Catalog
import Platform

/// One line of a batch: a record as JSON. SQLite writes it and json-c reads it, in a fifth of the time that `Codable`
/// takes.
struct RecordLine {
  private static let ranges: [String: ClosedRange<Int>] = [
    "rating": RatingScale.range, "value": RatingScale.range, "year": -99_999...99_999, "season": 0...Int.max,
    "episode": 0...Int.max, "added": Title.possibleAdded,
  ]

  /// A list has its name, its description and its former names.
  private static let mostText: Int = 3 * ViewingDetails.noteLimit

  /// By the table's name.
  private static let selections: [String: String] = .init(
    uniqueKeysWithValues: RecordTable.all.map { ($0.name, selection(from: $0)) })

  private let json: JSON

  init(_ line: ArraySlice<UInt8>) throws(BatchFault) {
    do { json = try JSON(parsing: Bytes(line), textLength: Self.mostText) } catch { throw .notARecord }
  }

  /// Gives the lines of the title `?1`'s records that changed after `?2`, but not at `?3`, in a batch's order.
  static func selectSQL(from table: RecordTable) -> String { selections[table.name] ?? selection(from: table) }

  /// Refuses what no Blossom would have written.
  func checkedRecord() throws(BatchFault) -> TimedRecord {
    guard let name = json["table"].string, let title = json["title"].exactInteger, let id = json["id"].exactInteger,
      let created = json["created"].exactInteger, json["fields"].isObject,
      json["times"].isObject || !json["times"].exists,
      let isDeleted = json["deleted"].exists ? json["deleted"].flag : false
    else { throw .notARecord }
    guard let table = RecordTable.named(name), table.isUnderTitle || title == id,
      table != TitleList.table || id != TitleList.watchlist.number
    else { throw .invalid("a record of an unknown sort") }
    var times: [String: Int] = [:]
    for (field, time) in json["times"].members { times[field] = time.exactInteger ?? 0 }
    let record = TimedRecord(
      address: RecordAddress(table: table, title: RecordID(title), id: RecordID(id)), created: created,
      isDeleted: isDeleted, values: try checkedValues(in: table), times: times)
    guard created >= 0, record.latestTime < LibraryClock.latestTime, record.lifeTime >= created,
      record.times.allSatisfy({ $0.value > 0 && Self.isTimed($0.key, in: table) })
    else { throw .invalid("a record with an impossible time") }
    return record
  }

  /// Null fields are left out, and so are the words of a record that is deleted.
  private static func selection(from table: RecordTable) -> String {
    let fields: [String] = table.columns.map { column in
      let isLeftOut = if table.keepsPrivate(column) { "\(column) ISNULL OR deleted" } else { "\(column) ISNULL" }
      return #"iif(\#(isLeftOut), '', ',"\#(column)":' || json_quote(\#(column)))"#
    }
    let times = "SELECT json_group_object(field, changed) FROM field_times WHERE id = record.id"
    return #"""
      SELECT '{"table":"\#(table.name)","title":' || \#(table.titleColumn) || ',"id":' || id || ',"created":' || created
        || iif(deleted, ',"deleted":true', '') || coalesce(',"times":' || nullif((\#(times)), '{}'), '')
        || ',"fields":{' || substr(\#(fields.joined(separator: " || ")), 2) || '}}'
      FROM \#(table.name) AS record WHERE \#(table.titleColumn) = ?1 AND +changed > ?2 AND +changed != ?3 ORDER BY id
      """#
  }

  private static func isTimed(_ field: String, in table: RecordTable) -> Bool {
    if field == FieldEdit.deletedColumn || field == TimedRecord.takenBackField { return true }
    return table.columns.contains(field) || Opinion.isMark(field)
  }

  private func checkedValues(in table: RecordTable) throws(BatchFault) -> [StoredValue] {
    var values = [StoredValue](repeating: .null, count: table.columns.count)
    for (column, field) in json["fields"].members {
      guard let index = table.columns.firstIndex(of: column) else { throw .invalid("a record of an unknown sort") }
      guard var value = field.exactInteger?.stored ?? field.string?.stored else { throw .notARecord }
      // Notes are made safe wherever they are shown, but names are trusted to be one plain line.
      if case .text(let text) = value, !TimedRecord.columnsOfFreeText.contains(column),
        text.unicodeScalars.contains(where: \.steersTerminal)
      {
        value = .text(text.singleLine)
      }
      guard table.checks[index](value), Self.isWithinLimits(value, in: column) else {
        throw .invalid("a record with an impossible \(column)")
      }
      values[index] = value
    }
    if let missing = table.requiredColumns.first(where: { values[$0] == .null }) {
      throw .invalid("a record with an impossible \(table.columns[missing])")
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
