import Platform

/// The keys and names of one list, in order. It is kept until the store changes, so typing reads only what it shows.
struct NameList {
  private static let keySize: Int = MemoryLayout<Int>.size

  let filter: Filter
  /// The store's count of its changes, when this was read.
  let revision: Int?
  /// For each row, its key, its folded names and a zero.
  private var rows: Bytes = []
  private var nameStarts: [Int] = []

  init(filter: Filter, revision: Int?) {
    self.filter = filter
    self.revision = revision
  }

  mutating func append(key: Int, name: UnsafeRawBufferPointer, otherNames: UnsafeRawBufferPointer) {
    withUnsafeBytes(of: key) { rows.append(contentsOf: $0) }
    nameStarts.append(rows.count)
    rows.append(contentsOf: name)
    if !otherNames.isEmpty {
      rows.append(UInt8(ascii: " "))
      rows.append(contentsOf: otherNames)
    }
    rows.append(0)
  }

  /// Those whose names hold every word of the text.
  func keys(named text: String) -> [Int] {
    var found: [Int] = nameStarts
    for word in text.folded.singleLine.utf8.split(separator: UInt8(ascii: " ")) {
      found = rows.textStarts(found, holding: String(decoding: word, as: UTF8.self))
    }
    return rows.withUnsafeBytes { bytes in
      found.map { bytes.loadUnaligned(fromByteOffset: $0 - Self.keySize, as: Int.self) }
    }
  }
}
