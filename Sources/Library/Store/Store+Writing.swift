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
      case .correct(let edit): inverse += try set(edit, isLearnt: true, touched: &touched)
      case .confirm(let address, let column): try confirm(column, at: address)
      }
    }
    try relist(touched)
    return inverse
  }

  /// As `apply`, for records that come with their times.
  func put(_ versions: [TimedRecord.Version]) throws -> [FieldEdit] {
    var touched: [RecordID] = []
    let inverse: [FieldEdit] = try versions.flatMap { try put($0, touched: &touched) }
    try relist(touched)
    return inverse
  }

  /// As `apply`, for what a service says of a title. It has no inverse, since the user did not do it.
  func learn(_ edits: [Edit]) throws {
    var touched: [RecordID] = []
    for case .set(let edit) in edits { _ = try set(edit, isLearnt: true, touched: &touched) }
    try relist(touched)
  }

  /// As `apply`, for a new title that shares no id with any other, and its records. That is most rows of an import,
  /// and it spares reading them back to list them.
  func apply(addingLone entry: Entry) throws -> [FieldEdit] {
    var entry: Entry = entry
    let title = entry.lead
    guard let created = try insert(title.storedFields, at: title.address) else { return try apply(entry.addition) }
    var inverse: [FieldEdit] = [.deleting(title.address)]
    var touched: [RecordID] = []
    // The derived rows need the times of creation that the records are given here.
    var viewings: [Viewing] = entry.viewings
    entry.viewings = []
    var areAllNew = true
    for index in viewings.indices {
      let address: RecordAddress = viewings[index].address
      let values: [StoredValue] = viewings[index].storedFields
      if let time = try insert(values, at: address) {
        viewings[index].header.created = time
        inverse.append(.deleting(address))
      } else {
        inverse += try add(values, at: address, touched: &touched)
        areAllNew = false
      }
    }
    for case .add(let address, let values) in entry.recordAdditions {
      inverse += try add(values, at: address, touched: &touched)
    }
    entry.lead.header.created = created
    entry.viewings = if areAllNew { viewings } else { try records(of: title.id) }
    if !entry.namedListEntries.isEmpty { entry.listEntries = try records(of: title.id) }
    try list(entry, isNew: true)
    return inverse
  }

  /// Calls `write` with each of `places`, and times what it writes as if the places had come in rising order.
  func writeOutOfOrder(_ places: [Int], write: (Int) throws -> Void) throws {
    var moved: LibraryClock = try tick()
    let start: Int = min(moved.count, .max - places.count)
    var latest = start
    for place in places {
      moved.count = start + place
      clock = moved
      try write(place)
      latest = max(latest, clock?.count ?? latest)
    }
    moved.count = latest
    clock = moved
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
    let clock: LibraryClock = try tick()
    var row: [StoredValue] = [address.title.stored, address.id.stored, clock.time.stored] + values
    row.append(clock.count.stored)
    guard try database.changeRows(address.table.insertSQL, row) > 0 else { return nil }
    return clock.time
  }

  private func set(_ edit: FieldEdit, isLearnt: Bool = false, touched: inout [RecordID]) throws -> [FieldEdit] {
    let address: RecordAddress = edit.address
    let table: RecordTable = address.table
    guard let earlier = try value(of: edit.column, at: address), earlier != edit.value,
      let record = try timedRecord(at: address)
    else { return [] }
    if table == Title.table { touched += try unlist(address.id) }
    let clock: LibraryClock = try tick()
    try database.run(
      "UPDATE \(table.name) SET \(edit.column) = ?3, changed = ?4 WHERE \(table.addressCondition)",
      address.title.number, address.id.number, edit.value, clock.count)
    if isLearnt {
      try timeLearning(of: edit.column, in: record)
    } else if edit == .deleting(address) {
      try timeDeletion(of: record, by: clock)
    } else {
      try timeEdit(of: edit.column, in: record, by: clock)
    }
    touched.append(address.title)
    return [FieldEdit(address: address, column: edit.column, value: earlier)]
  }

  private func confirm(_ column: String, at address: RecordAddress) throws {
    guard let record = try timedRecord(at: address) else { return }
    let clock: LibraryClock = try tick()
    try database.run(
      "UPDATE \(address.table.name) SET changed = ?3 WHERE \(address.table.addressCondition)", address.title.number,
      address.id.number, clock.count)
    try timeEdit(of: column, in: record, by: clock)
  }

  private func put(_ version: TimedRecord.Version, touched: inout [RecordID]) throws -> [FieldEdit] {
    let record: TimedRecord = version.record
    let old: TimedRecord? = version.old
    let address: RecordAddress = record.address
    if address.table == Title.table, old != nil { touched += try unlist(address.id) }
    let changed = try version.arrival ?? tick().count
    let header: [StoredValue] = [address.title.stored, address.id.stored, record.created.stored]
    try database.changeRows(
      address.table.replaceSQL, header + record.values + [record.isDeleted.stored, changed.stored])
    for (field, time) in record.times where old?.times[field] != time { try setTime(of: field, at: address, to: time) }
    touched.append(address.title)
    return record.inverse(over: old)
  }
}
