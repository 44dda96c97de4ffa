extension ChangeRecorder {
  /// Makes the records equal to another store's. They are copied as they are stored, so unknown values survive.
  func takeRecords(from other: Store) throws {
    // A backup in format 1 also holds what services said, which is worth having where the cache has nothing.
    try other.database.forEach("SELECT item FROM facts") { row in
      guard let item = CacheCoding.item(from: row.bytes(0)) else { return }
      if try store.facts(withAnyOf: [TitleID(item.id)]) == nil { try store.keepFacts(of: item) }
    }
    for table in RecordTable.all {
      var wanted: Set<RecordID> = []
      try other.database.forEach(table.selectSQL + " ORDER BY created") { row in
        let address: RecordAddress = table.address(in: row)
        wanted.insert(address.id)
        try apply([.add(address, table.columns.indices.map { row.value(Int32($0) + 3) })])
      }
      // A note that a sync has set aside since may be nowhere else.
      guard table != LostNote.table else { continue }
      let present: [RecordAddress] = try store.database.all(table.selectSQL, read: table.address(in:))
      try takeBack(present.filter { !wanted.contains($0.id) }.map { .set(.deleting($0)) })
    }
  }
}
