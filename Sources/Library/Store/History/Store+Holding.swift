/// Titles and lists hold the records that are filed under them.
extension Store {
  func isDeleted(_ address: RecordAddress) throws -> Bool {
    try value(of: FieldEdit.deletedColumn, at: address) == true.stored
  }

  /// The title that a record is filed under and, for a list's entry, the list.
  func holders(of address: RecordAddress) throws -> [RecordAddress] {
    guard RecordTable.filedUnderTitle.contains(address.table) else { return [] }
    let title = RecordAddress(table: Title.table, title: address.title, id: address.title)
    guard address.table == ListEntry.table, let list = RecordID(stored: try value(of: "list", at: address) ?? .null)
    else { return [title] }
    return [title, RecordAddress(table: TitleList.table, title: list, id: list)]
  }

  /// Whether a title or a list has any record that is not deleted.
  func holdsRecords(_ holder: RecordAddress) throws -> Bool {
    guard holder.table == Title.table else {
      return try database.hasRow("SELECT 1 FROM list_entries WHERE list = ? AND NOT deleted LIMIT 1", holder.id.number)
    }
    return try RecordTable.filedUnderTitle.contains { table in
      try database.hasRow("SELECT 1 FROM \(table.name) WHERE title = ? AND NOT deleted LIMIT 1", holder.id.number)
    }
  }
}

extension RecordTable {
  var holdsRecords: Bool { self == Title.table || self == TitleList.table }
}
