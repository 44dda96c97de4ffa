import Catalog
import Library
import Platform

/// Brings one copy's draft to its end, from wherever it was left, and then gives it its name.
struct CopyTransfer: Sendable {
  /// In bytes. The disk may also be the store's, which must still take a change.
  private static let spareRoom: Int = 32 << 20
  /// So many of a draft's last bytes are fetched again. A server may tell a new file from the old by nothing else.
  private static let comparedBytes: Int = 4096
  private static let reportingStep: Duration = .milliseconds(250)

  private let source: RemoteFile
  private let copy: KeptCopy
  private let library: LibraryStore
  private let progress: @Sendable (_ done: Int, _ size: Int) -> Void

  init(
    of source: RemoteFile, to copy: KeptCopy, library: LibraryStore, progress: @escaping @Sendable (Int, Int) -> Void
  ) {
    self.source = source
    self.copy = copy
    self.library = library
    self.progress = progress
  }

  /// It is noted just before the draft gets its name, and tells that file from any other of the name after a crash.
  static func stamp(ofWhole file: FileFacts) -> String { "whole \(file.size) \(file.modified)" }

  /// False if its draft was deleted meanwhile, which is how it is stopped.
  func run() async throws -> Bool {
    let begun: FileVersion? = copy.sourceSize.map { FileVersion(size: $0, stamp: copy.sourceStamp) }
    let note: @Sendable (FileVersion) throws -> Void = { [library, copy] version in
      try Threads.wait { try await library.noteStart(of: copy, from: version) }
    }
    return try await Threads.run { isWanted in
      let draft = try GrowingFile(copy.draftPath)
      if begun == nil { try draft.removeAll() }
      if let isWhole = try fill(draft, begunFrom: begun, noting: note, while: isWanted) { return isWhole }
      try draft.removeAll()
      return try fill(draft, begunFrom: nil, noting: note, while: isWanted) ?? false
    }
  }

  /// Nil if the source is no longer the one that the draft was begun from.
  private func fill(
    _ draft: GrowingFile, begunFrom begun: FileVersion?, noting note: @escaping (FileVersion) throws -> Void,
    while isWanted: @escaping () -> Bool
  ) throws -> Bool? {
    guard Files.exists(copy.draftPath) else { return false }
    let overlap: Int = min(Self.comparedBytes, draft.size)
    var expected: ArraySlice<UInt8> = try Files.read(copy.draftPath, at: draft.size - overlap, count: overlap)[...]
    var version: FileVersion?
    var fault: (any Error)?
    var isStale = false
    var reported: ContinuousClock.Instant?
    var isDeleted = false
    func goesOn(_ step: () throws -> Void) -> Bool {
      do { try step() } catch { fault = error }
      return fault == nil && !isStale && !isDeleted
    }
    try source.read(from: draft.size - overlap, while: isWanted) { found in
      goesOn {
        version = found
        isStale = overlap > 0 && (found != begun || draft.size > found.size)
        guard !isStale else { return }
        try checkRoom(for: found.size - draft.size, in: draft)
        if found != begun { try note(found) }
      }
    } take: { piece in
      goesOn {
        let skipped: Int = min(expected.count, piece.count)
        isStale = !piece.prefix(skipped).elementsEqual(expected.prefix(skipped))
        guard !isStale else { return }
        expected = expected.dropFirst(skipped)
        try draft.append(UnsafeRawBufferPointer(rebasing: piece[skipped...]))
        guard reported.map({ $0.duration(to: .now) >= Self.reportingStep }) ?? true else { return }
        reported = .now
        isDeleted = !Files.exists(copy.draftPath)
        progress(draft.size, version?.size ?? 0)
      }
    }
    if let fault { throw fault }
    guard isWanted() else { throw CancellationError() }
    guard Files.exists(copy.draftPath) else { return false }
    guard !isStale else { return nil }
    guard draft.size == version?.size else {
      throw RemoteFailure("\(copy.name) was cut off, or is changing at its source. Copying goes on later.")
    }
    if let whole = FileFacts(copy.draftPath) {
      try note(FileVersion(size: whole.size, stamp: Self.stamp(ofWhole: whole)))
    }
    try draft.finish(as: copy.path)
    return true
  }

  private func checkRoom(for bytes: Int, in draft: GrowingFile) throws(RemoteFailure) {
    guard let room = draft.room, room - Self.spareRoom < bytes else { return }
    let folder: String = Files.folder(of: Files.folder(of: copy.path)).singleLine
    throw RemoteFailure(
      "\(copy.name) needs \(Self.words(bytes)), and \(folder) has \(Self.words(room - Self.spareRoom)) to spare. "
        + "It waits until there is room.")
  }

  private static func words(_ bytes: Int) -> String {
    let megabytes: Int = max(0, bytes) / 1_000_000
    return if megabytes < 1000 { "\(megabytes) MB" } else { "\(megabytes / 1000).\(megabytes / 100 % 10) GB" }
  }
}
