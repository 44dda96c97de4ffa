extension RecordTable {
  /// Reads the first two columns of a row that any of the selecting statements gave.
  func address(in row: Database.Row) -> RecordAddress {
    RecordAddress(table: self, title: row.recordID(0), id: row.recordID(1))
  }
}

extension Record {
  /// Reads a row of the table's `selectSQL`.
  init(_ row: Database.Row) {
    self.init(header: RecordHeader(id: row.recordID(1), title: row.recordID(0)))
    header.created = row.integer(2)
    for (column, field) in zip(Int32(3)..., Self.fields) {
      let value: StoredValue = row.value(column)
      if value != .null { field.write(value, &self) }
    }
  }
}
