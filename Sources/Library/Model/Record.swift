import Platform

/// One small thing that the user said. Records are all that a backup holds, and all that a change can touch.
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
}

/// A record's id, which is the same on every machine.
struct RecordID: Hashable, Comparable, Sendable {
  let number: Int

  init(_ number: Int) { self.number = number }

  /// The id that follows from some content, so that two libraries which learn the same thing make the same record.
  init(for content: String) {
    // Alike texts have alike hashes, which the generator scatters.
    var generator = SeededGenerator(seed: content.stableHash)
    number = Int(truncatingIfNeeded: generator.next())
  }

  /// The number as short text, for use in other ids.
  var base36: String { String(UInt(bitPattern: number), radix: 36) }

  static func < (left: RecordID, right: RecordID) -> Bool { left.number < right.number }

  /// A simulation sets this, so that it draws the same ids each time it is run.
  @TaskLocal static var generator: Locked<SeededGenerator>?

  static func random() -> RecordID {
    RecordID(generator?.withLock { Int.random(in: .min ... .max, using: &$0) } ?? Int.random(in: .min ... .max))
  }
}

/// Where a record is in the store.
struct RecordAddress: Equatable, Sendable {
  let table: RecordTable
  let title: RecordID
  let id: RecordID
}
