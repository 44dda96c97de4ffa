import Platform

/// A row of the user's own data, such as a title, a viewing or a rating. Records are all that a backup holds, and all
/// that a change can touch.
protocol Record: Equatable, Sendable {
  /// The table's columns, apart from those in the header.
  static var fields: [Field<Self>] { get }
  static var table: RecordTable { get }

  var header: RecordHeader { get set }

  /// A record whose fields are still to be filled in.
  init(header: RecordHeader)
}

extension Record {
  var id: RecordID { header.id }

  var address: RecordAddress { RecordAddress(table: Self.table, title: header.title, id: header.id) }

  /// Orders records by when they were created. The id breaks a tie, so the order is the same in every library.
  static func isOlder(_ one: Self, than other: Self) -> Bool {
    (one.header.created, one.id.number) < (other.header.created, other.id.number)
  }
}

/// What every record has.
struct RecordHeader: Equatable, Sendable {
  let id: RecordID
  /// The title that the record is about. A title and a list have their own id here.
  let title: RecordID
  /// The library's clock when the record was first written, and 0 until then.
  var created: Int = 0

  /// Roughly when it was first written.
  var moment: Date { Self.moment(of: created) }

  /// Roughly when the library's clock showed this time.
  static func moment(of time: Int) -> Date { Date(timeIntervalSince1970: Double(time >> 16) / 1000) }
}

/// Where a record is in the store.
struct RecordAddress: Equatable, Sendable {
  let table: RecordTable
  let title: RecordID
  let id: RecordID
}

/// A property of a record, and the column that holds it.
struct Field<Owner>: Sendable {
  let column: String
  let read: @Sendable (Owner) -> StoredValue
  /// Leaves the property as it is if this version cannot read the value.
  let write: @Sendable (StoredValue, inout Owner) -> Void
  /// Whether the property can hold the value just as it is.
  let holds: @Sendable (StoredValue) -> Bool

  init<Value: Storable>(_ column: String, _ property: any WritableKeyPath<Owner, Value> & Sendable) {
    self.column = column
    read = { $0[keyPath: property].stored }
    write = { stored, owner in
      if let value = Value(stored: stored) { owner[keyPath: property] = value }
    }
    holds = { Value(stored: $0)?.stored == $0 }
  }
}
