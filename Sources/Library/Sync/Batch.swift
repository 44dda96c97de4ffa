import Catalog
import Platform

/// The records that changed in one library between two checkpoints, as lines of JSON through gzip.
///
/// A title's records come together, and the titles in rising order. It stays packed, so a whole library takes little
/// room.
struct Batch: Sendable {
  struct Header: Codable, Equatable, Sendable {
    var format: Int = Batch.format
    /// The tokens of the two checkpoints.
    var after: Int = Checkpoint.start.token
    var through: Int = Checkpoint.start.token
    /// How many titles, lists and dismissals its records are about.
    var subjects: Int = 0
    var deletedTitles: Int = 0
    /// Format 1 does not count them.
    var deletedViewings: Int?

    var deletions: Extent { Extent(titles: deletedTitles, viewings: deletedViewings ?? 0) }
  }

  /// All that any format's first line is sure to have.
  private struct Version: Decodable {
    let format: Int
  }

  /// Raise it when a table or a column is added, since an older Blossom would drop those, or when a rule changes.
  static let format: Int = 2

  private static let titlesAtOnce: Int = 100

  let header: Header
  let bytes: Bytes

  var isEmpty: Bool { header.subjects == 0 }

  /// Unpacks it once, to see that it is whole and within the limits of an import.
  init(checking bytes: Bytes) throws {
    var first: Bytes?
    try Self.forEachLine(in: bytes) { line in
      if first == nil { first = Bytes(line) }
    }
    let line: ArraySlice<UInt8> = (first ?? [])[...]
    guard try Self.decode(Version.self, from: line).format <= Self.format else { throw BatchFault.newer }
    header = try Self.decode(Header.self, from: line)
    self.bytes = bytes
  }

  /// `fill` is given a function that takes each record's line.
  init(_ header: Header, fill: ((UnsafeRawBufferPointer) throws -> Void) throws -> Void) throws {
    let gzip = Gzip(.packing)
    var packed: Bytes = []
    var lines: Bytes = try Bytes(JSONEncoder.stable().encode(header)) + [0x0A]
    try fill { line in
      lines += line
      lines.append(0x0A)
      guard lines.count > 1 << 16 else { return }
      try gzip.feed(lines, isLast: false) { packed += $0 }
      lines.removeAll(keepingCapacity: true)
    }
    try gzip.feed(lines, isLast: true) { packed += $0 }
    self.header = header
    bytes = packed
  }

  /// Calls `visit` with the checked records of each title. Another thread reads ahead meanwhile.
  func forEachTitle(_ visit: ([TimedRecord]) throws -> Void) throws {
    guard header.subjects > Self.titlesAtOnce else { return try readTitles(visit) }
    try Handover<[[TimedRecord]]>.run { give in
      var titles: [[TimedRecord]] = []
      try readTitles { records in
        titles.append(records)
        guard titles.count == Self.titlesAtOnce else { return }
        try give(titles)
        titles = []
      }
      try give(titles)
    } take: { titles in
      try titles.forEach(visit)
    }
  }

  private func readTitles(_ visit: ([TimedRecord]) throws -> Void) throws {
    var records: [TimedRecord] = []
    var counts: [String: Int] = [:]
    var isHeader = true
    try Self.forEachLine(in: bytes) { line in
      defer { isHeader = false }
      guard !isHeader else { return }
      var record: TimedRecord = try RecordLine(line).checkedRecord()
      for column in record.table.columns where header.format == 1 {
        record.times[Opinion.markOfAllEarlier(in: column)] = record.times[column]
      }
      counts[record.table.name, default: 0] += 1
      guard counts[record.table.name, default: 0] <= ImportBatch.rowLimit else { throw BatchFault.tooLarge }
      if let last = records.last {
        guard last.address.isBefore(record.address) else { throw BatchFault.invalid("records out of order") }
        if last.address.title != record.address.title {
          try visit(records)
          records = []
        }
      }
      records.append(record)
    }
    if !records.isEmpty { try visit(records) }
  }

  private static func decode<Value: Decodable>(_ type: Value.Type, from line: ArraySlice<UInt8>) throws -> Value {
    do { return try JSONDecoder().decode(type, from: Data(line)) } catch { throw BatchFault.notARecord }
  }

  private static func forEachLine(in packed: Bytes, visit: (ArraySlice<UInt8>) throws -> Void) throws {
    let gzip = Gzip(.unpacking)
    var unfinished: Bytes = []
    var size = 0
    try gzip.feed(packed, isLast: true) { piece in
      size += piece.count
      guard size <= ImportBatch.sizeLimit else { throw BatchFault.tooLarge }
      var rest: ArraySlice<UInt8> = piece
      while let end = rest.firstIndex(of: 0x0A) {
        try visit(unfinished.isEmpty ? rest[..<end] : (unfinished + rest[..<end])[...])
        unfinished = []
        rest = rest[(end + 1)...]
      }
      unfinished += rest
      guard unfinished.count <= Limits.replyBytes else { throw BatchFault.invalid("a line of over 8 MiB") }
    }
    guard gzip.hasEnded, unfinished.isEmpty else { throw BatchFault.notWhole }
  }
}

extension RecordAddress {
  /// A batch's order: by title, then by the table's name, then by id. It also keeps a record from coming twice.
  func isBefore(_ other: RecordAddress) -> Bool {
    (title.number, table.name, id.number) < (other.title.number, other.table.name, other.id.number)
  }
}

/// Why a batch can't be taken in.
enum BatchFault: Error, Equatable {
  case notWhole, newer, tooLarge
  /// It holds this, such as `a record with an impossible rating`.
  case invalid(String)

  static let notARecord: BatchFault = .invalid("a line that is not a record")

  /// The end of a sentence whose subject is the batch, such as `is damaged`.
  var predicate: String {
    switch self {
    case .notWhole: "is damaged"
    case .newer: "was written by a newer Blossom"
    case .tooLarge: "is past the limit of 200 MiB, or of 500,000 records of one sort"
    case .invalid(let what): "holds \(what)"
    }
  }
}
