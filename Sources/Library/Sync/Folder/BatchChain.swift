/// One machine's files, each going on from the one before. Together they hold its library up to `end`.
struct BatchChain {
  /// Past this many files, the next one takes in the small ones before it.
  private static let longest: Int = 32

  private(set) var files: [BatchFile] = []
  private(set) var end: Checkpoint = .start

  /// The chain among these files that reaches furthest into the store's past. It ends where a file is missing.
  init(among candidates: [BatchFile], in store: Store) throws {
    var chains: [Int: [BatchFile]] = [Checkpoint.start.token: []]
    var waiting: [Int] = [Checkpoint.start.token]
    while !waiting.isEmpty {
      let token: Int = waiting.removeFirst()
      for file in candidates where file.after == token && chains[file.through] == nil {
        chains[file.through] = chains[token, default: []] + [file]
        waiting.append(file.through)
      }
    }
    end = try store.checkpoint(among: chains.keys.sorted())
    files = chains[end.token, default: []]
  }

  /// Drops the files that the next one is to replace, if there are too many. A file stays while it is larger than all
  /// those after it together, so a whole library is seldom written again.
  mutating func shorten(in store: Store) throws {
    guard files.count >= Self.longest else { return }
    var kept = 0
    while kept < Self.longest / 2 {
      let laterSize: Int = files[(kept + 1)...].reduce(0) { $0 + $1.size }
      guard files[kept].size > laterSize else { break }
      kept += 1
    }
    try keepFirst(kept, in: store)
  }

  /// Drops the files that may hold a record which was made at this time.
  mutating func dropFiles(since time: Int, in store: Store) throws {
    let earlier: ArraySlice<BatchFile> = try files.prefix { file in
      try store.startOfWrite(token: file.through) ?? .max < LibraryClock.earliestDoubt(of: time)
    }
    try keepFirst(earlier.count, in: store)
  }

  private mutating func keepFirst(_ count: Int, in store: Store) throws {
    end = try store.checkpoint(among: files.prefix(count).map(\.through))
    if let last = files.firstIndex(where: { $0.through == end.token }) {
      files = Array(files[...last])
    } else {
      files = []
    }
  }
}
