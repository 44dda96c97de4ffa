import Platform

/// Replies and pictures on disk, one file each, shared between processes without locks.
///
/// Files are replaced in one step and carry their own key and length, so any of them may vanish or be cut short.
package struct DiskCache: Sendable {
  struct Copy: Sendable {
    let body: Bytes
    let date: Date
    /// Tells the service which version this is.
    let tag: String?
  }

  /// YouTube's terms allow 30 days, the shortest of any service.
  private static let maximumAge: TimeInterval = 30 * 86_400
  private static let block: Int = 4096

  private let folder: String
  private let capacity: Int

  package init(folder: String, capacity: Int = 128 << 20) {
    self.folder = folder
    self.capacity = capacity
  }

  func read(_ key: String, now: Date) -> Copy? {
    guard let file = try? Files.read(path(for: key), limit: Limits.pictureBytes + Self.block),
      let end = file.firstIndex(of: 0x0A)
    else { return nil }
    // The first line is the date, the length and the key, parted by spaces, and then perhaps a tab and the tag.
    let parts: [Substring] = String(decoding: file[..<end], as: UTF8.self).split(separator: "\t", maxSplits: 1)
    let header: [Substring] = parts.first?.split(separator: " ", maxSplits: 2) ?? []
    guard header.count == 3, header[2] == key, Int(header[1]) == file.count - end - 1, let seconds = Int(header[0])
    else { return nil }
    let date = Date(timeIntervalSince1970: Double(seconds))
    guard abs(now.timeIntervalSince(date)) < Self.maximumAge else { return nil }
    return Copy(body: Bytes(file[(end + 1)...]), date: min(date, now), tag: parts[safe: 1].map(String.init))
  }

  /// A cache that cannot be written only costs speed, so failures are ignored.
  func write(_ body: Bytes, tag: String? = nil, for key: String, now: Date) {
    let ending: String = tag.map { "\t" + $0 } ?? ""
    let header = Bytes("\(Int(now.timeIntervalSince1970)) \(body.count) \(key)\(ending)\n".utf8)
    try? Files.replace(path(for: key), with: header + body)
    if tally(bytes: header.count + body.count, now: now) { trim(now: now) }
  }

  private func path(for key: String) -> String { "\(folder)/\(String(key.stableHash, radix: 16)).cached" }

  /// Counts what all processes have written since the last trim, one byte a block. True when a trim is due.
  private func tally(bytes: Int, now: Date) -> Bool {
    let path: String = folder + "/tally"
    guard let file = try? AppendOnlyFile(path: path) else { return false }
    let lastWrite: Date = Files.facts(of: path)?.modified ?? now
    try? file.append(Bytes(repeating: 0, count: bytes / Self.block + 1))
    let isNewDay: Bool = Day(localAt: lastWrite) != Day(localAt: now)
    guard isNewDay || file.size > capacity / 8 / Self.block else { return false }
    return (try? file.removeAll()) != nil
  }

  /// Keeps the newest, and leaves room for what is written before the next trim.
  private func trim(now: Date) {
    let files: [(path: String, size: Int, modified: Date)] = Files.names(in: folder).compactMap { name in
      guard name.contains(".cached"), let facts = Files.facts(of: "\(folder)/\(name)") else { return nil }
      return ("\(folder)/\(name)", facts.size, facts.modified)
    }
    var room: Int = capacity - capacity / 8
    for file in files.sorted(by: { $0.modified > $1.modified }) {
      room -= (file.size / Self.block + 1) * Self.block
      if room < 0 || now.timeIntervalSince(file.modified) > Self.maximumAge { try? Files.removeFile(file.path) }
    }
  }
}
