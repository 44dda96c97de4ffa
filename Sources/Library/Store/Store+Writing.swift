import Platform

/// The one way to write a record.
extension Store {
  /// Applies edits in order, brings what is derived up to date, and returns their inverse.
  ///
  /// Applying the inverse from its last edit to its first puts every field back. An edit that alters nothing has none.
  func apply(_ edits: [Edit]) throws -> [FieldEdit] {
    var inverse: [FieldEdit] = []
    var touched: [RecordID] = []
    for edit in edits {
      switch edit {
      case .add(let address, let values): inverse += try add(values, at: address, touched: &touched)
      case .set(let edit): inverse += try set(edit, touched: &touched)
      }
    }
    try relist(touched)
    return inverse
  }

  /// As `apply`, for a new title that shares no id with any other, and its records. That is most rows of an import,
  /// and it spares reading them back to list them.
  func apply(addingLone entry: Entry) throws -> [FieldEdit] {
    var entry: Entry = entry
    let title: Title = entry.lead
    guard let created = try insert(title.storedFields, at: title.address) else { return try apply(entry.addition) }
    var inverse: [FieldEdit] = [.deleting(title.address)]
    var touched: [RecordID] = []
    for case .add(let address, let values) in entry.recordAdditions {
      inverse += try add(values, at: address, touched: &touched)
    }
    entry.lead.header.created = created
    // What is derived from these goes by the times that they have just been given.
    if !entry.viewings.isEmpty { entry.viewings = try records(of: title.id) }
    if !entry.namedListEntries.isEmpty { entry.listEntries = try records(of: title.id) }
    try list(entry, isNew: true)
    return inverse
  }

  /// Calls `write` with each of `places`, and times what it writes as if the places had come in rising order.
  func writeOutOfOrder(_ places: [Int], write: (Int) throws -> Void) throws {
    let start: Int = min(try tick(), .max - places.count)
    var latest: Int = start
    for place in places {
      clock = start + place
      try write(place)
      latest = max(latest, clock ?? latest)
    }
    clock = latest
  }

  /// Roughly when the clock showed this time.
  static func moment(ofClock time: Int) -> Date { Date(timeIntervalSince1970: Double(time >> 16) / 1000) }

  /// Ends a transaction that wrote. Until then, the clock is kept in memory.
  func saveClock() throws {
    if let clock { try database.run("UPDATE clock SET time = ?", clock) }
  }

  private func add(_ values: [StoredValue], at address: RecordAddress, touched: inout [RecordID]) throws -> [FieldEdit]
  {
    let table: RecordTable = address.table
    if try insert(values, at: address) != nil {
      touched.append(address.title)
      return [.deleting(address)]
    }
    var inverse: [FieldEdit] = []
    for (column, value) in zip(table.columns + [FieldEdit.deletedColumn], values + [false.stored]) {
      inverse += try set(FieldEdit(address: address, column: column, value: value), touched: &touched)
    }
    return inverse
  }

  /// Returns the time of the record's creation, or nil if it is there already.
  private func insert(_ values: [StoredValue], at address: RecordAddress) throws -> Int? {
    let time: Int = try tick()
    let header: [StoredValue] = [address.title.stored, address.id.stored, time.stored]
    guard try database.changeRows(address.table.insertSQL, header + values) > 0 else { return nil }
    return time
  }

  private func set(_ edit: FieldEdit, touched: inout [RecordID]) throws -> [FieldEdit] {
    let address: RecordAddress = edit.address
    let table: RecordTable = address.table
    let earlier: StoredValue? = try database.all(
      "SELECT \(edit.column) FROM \(table.name) WHERE \(table.addressCondition)", address.title.number,
      address.id.number
    ) { $0.value(0) }.first
    guard let earlier, earlier != edit.value else { return [] }
    if table == Title.table { touched += try unlist(address.id) }
    let time: Int = try tick()
    try database.run(
      "UPDATE \(table.name) SET \(edit.column) = ?3, changed = ?4 WHERE \(table.addressCondition)",
      address.title.number, address.id.number, edit.value, time)
    try database.run("INSERT OR REPLACE INTO field_times VALUES (?, ?, ?)", address.id.number, edit.column, time)
    touched.append(address.title)
    return [FieldEdit(address: address, column: edit.column, value: earlier)]
  }

  /// A hybrid logical clock: milliseconds since 1970 above a 16-bit count. It never goes back, whatever the date does.
  private func tick() throws -> Int {
    let last: Int
    if let clock {
      last = clock
    } else {
      let milliseconds = Int((now().timeIntervalSince1970 * 1000).clamped(0, 1e14))
      last = max(try database.integer("SELECT time FROM clock") ?? 0, milliseconds << 16)
    }
    let next: Int = min(last, .max - 1) + 1
    clock = next
    return next
  }
}
