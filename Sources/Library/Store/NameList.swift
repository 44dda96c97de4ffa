import Catalog
import Platform

/// The keys and names of one list, in order. It is kept until the store changes, so typing reads only what it shows.
struct NameList {
  let query: Filter
  /// Changes by other connections, and by this one.
  let revision: [Int?]
  private var rows: [(key: Int, nameStart: Int)] = []
  /// Folded, each ending in a zero.
  private var names: Bytes = []

  init(query: Filter, revision: [Int?]) { (self.query, self.revision) = (query, revision) }

  mutating func append(key: Int, name: UnsafeRawBufferPointer, otherNames: UnsafeRawBufferPointer) {
    rows.append((key, names.count))
    names.append(contentsOf: name)
    if !otherNames.isEmpty { names += Bytes(" ".utf8) + otherNames }
    names.append(0)
  }

  /// Those whose names hold every word of the text.
  func keys(named text: String) -> [Int] {
    var found: [(key: Int, nameStart: Int)] = rows
    for word in text.folded.singleLine.utf8.split(separator: UInt8(ascii: " ")) {
      found = names.withUnsafeBytes { buffer in
        guard let base = buffer.bindMemory(to: CChar.self).baseAddress else { return [] }
        return String(decoding: word, as: UTF8.self).withCString { word in
          found.filter { strstr(base + $0.nameStart, word) != nil }
        }
      }
    }
    return found.map(\.key)
  }
}
