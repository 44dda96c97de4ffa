/// The table of one type of record, and the statements that read and write it.
///
/// A title's viewings, ratings and list entries are filed under it, so that they lie together on disk.
final class RecordTable: Equatable, Sendable {
  static let all: [RecordTable] = [
    Title.table, TitleList.table, Viewing.table, Rating.table, ListEntry.table, Dismissal.table, LostNote.table,
  ]
  /// The tables whose records are deleted with their title. A lost note outlives it.
  static let filedUnderTitle: [RecordTable] = [Viewing.table, Rating.table, ListEntry.table]

  let name: String
  /// In the order of the record's fields.
  let columns: [String]
  /// For each column, whether its field can hold a value.
  let checks: [@Sendable (StoredValue) -> Bool]
  /// The positions of those that can't be null.
  let requiredColumns: [Int]
  let isUnderTitle: Bool
  /// The column that a record's title is in.
  let titleColumn: String
  /// Finds a record, given its title as `?1` and its id as `?2`.
  let addressCondition: String
  /// Takes the title, the id, `created`, the fields and `changed`.
  let insertSQL: String
  /// Gives the title, the id, the time of creation, and then the fields of the records that are not deleted.
  let selectSQL: String
  /// The same, for the title `?`.
  let selectByTitleSQL: String
  /// The same, for the records that are deleted.
  let selectDeletedSQL: String
  /// As `selectSQL`, with `deleted` after the fields, and with no condition.
  let selectTimedSQL: String
  /// Takes the title, the id, `created`, the fields, `deleted` and `changed`.
  let replaceSQL: String

  init<Kept: Record>(_ name: String, of type: Kept.Type, isUnderTitle: Bool) {
    self.name = name
    self.isUnderTitle = isUnderTitle
    columns = Kept.fields.map(\.column)
    checks = Kept.fields.map(\.holds)
    requiredColumns = Kept.fields.indices.filter { !Kept.fields[$0].holds(.null) }
    let fields: String = columns.joined(separator: ", ")
    let values: String = columns.indices.map { "?\($0 + 4)" }.joined(separator: ", ")
    let keyColumns: String
    let keyValues: String
    if isUnderTitle {
      titleColumn = "title"
      addressCondition = "title = ?1 AND id = ?2"
      keyColumns = "title, id"
      keyValues = "?1, ?2"
    } else {
      titleColumn = "id"
      addressCondition = "id = ?2"
      keyColumns = "id"
      keyValues = "?2"
    }
    insertSQL = """
      INSERT INTO \(name) (\(keyColumns), created, \(fields), changed)
      VALUES (\(keyValues), ?3, \(values), ?) ON CONFLICT DO NOTHING
      """
    let selection = "SELECT \(titleColumn), id, created, \(fields) FROM \(name)"
    selectSQL = "\(selection) WHERE NOT deleted"
    selectDeletedSQL = "\(selection) WHERE deleted"
    selectByTitleSQL = "\(selectSQL) AND \(titleColumn) = ?"
    selectTimedSQL = "SELECT \(titleColumn), id, created, \(fields), deleted FROM \(name)"
    replaceSQL = """
      INSERT OR REPLACE INTO \(name) (\(keyColumns), created, \(fields), deleted, changed)
      VALUES (\(keyValues), ?3, \(values), ?, ?)
      """
  }

  static func named(_ name: String) -> RecordTable? { all.first { $0.name == name } }

  static func == (left: RecordTable, right: RecordTable) -> Bool { left === right }
}
