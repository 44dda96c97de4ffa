import Catalog
import Library
import Platform
import Settings

/// Makes and deletes copies of videos that are on other machines. It deletes nothing else.
package struct Copier: Sendable {
  package struct Progress: Equatable, Sendable {
    package let copy: KeptCopy
    /// In bytes.
    package let done: Int
    package let size: Int
    /// How many more are to follow.
    package let waiting: Int

    package var percent: Int { Int(100 * Double(done) / Double(max(1, size))) }
  }

  package enum News: Sendable {
    case progress(Progress)
    case copied(KeptCopy)
    /// A sentence. The copy is tried again later, unless it says otherwise.
    case trouble(String, isNew: Bool)
  }

  private let keeper: FileKeeper
  private var library: LibraryStore { keeper.library }

  package init(_ keeper: FileKeeper) { self.keeper = keeper }

  /// Puts a film's or an episode's files in the queue. Returns its name.
  @discardableResult
  package func add(_ copy: OwnedCopy, of item: Item) async throws -> String {
    let name: String = [item.name, copy.label].compactMap(\.self).joined(separator: " ").singleLine
    guard !copy.isGuess else { throw RemoteFailure("\(name) is only a guess. Check it in Unmatched first.") }
    guard !keeper.isOffline else { throw RemoteFailure("Copying needs the network. Leave out --offline.") }
    let folder: String = try keeper.currentConfig().copiesFolder(environment: keeper.environment)
    let all: [KeptCopy] = try await library.keptCopies()
    let own: [KeptCopy] = all.filter { kept in copy.videos.contains { $0.key == kept.source } }
    if let away = own.first(where: { $0.isWhole && !Files.exists($0.path) }) { throw Self.offline(away) }
    let taken = Set<String>(all.map(\.path))
    let paths: [String] = CopyNames.paths(for: copy, of: item, in: folder) { path in
      !own.contains { $0.path == path } && (taken.contains(path) || Files.exists(path))
    }
    for (video, path) in zip(copy.videos, paths) {
      try await library.addCopy(of: video, holding: copy.episodes, at: path, named: name)
    }
    return name
  }

  /// Works through the queue. Unless it `insists`, it leaves that to another Blossom which is at it, and passes over what
  /// is offline.
  package func run(insists: Bool = false, report: @escaping @Sendable (News) -> Void) async throws {
    guard !keeper.isOffline, try await library.keptCopies().contains(where: { !$0.isWhole }) else { return }
    guard let lock = try await keeper.lock("copying", patience: insists ? .seconds(86_400) : .zero) else { return }
    defer { lock.release() }
    var failed: Set<Int> = []
    while case let queue = try await library.keptCopies().filter({ !$0.isWhole && !failed.contains($0.key) }),
      let copy = queue.first
    {
      // That its server is down has been said.
      if !insists, try await library.answer(FileQuery(.key(copy.source)))?.video.isAway == true {
        failed.insert(copy.key)
        continue
      }
      do {
        if try await make(copy, waiting: queue.count - 1, report: report) { report(.copied(copy)) }
      } catch let error where !(error is StoreError) {
        try Task.checkCancellation()
        failed.insert(copy.key)
        let trouble: String = if error is SystemError { words(for: error, writing: copy) } else { "\(error)" }
        // The room that is left changes all the time, which is no news.
        report(.trouble(trouble, isNew: try await library.note(trouble: trouble.filter { !$0.isNumber }, of: copy)))
      }
    }
  }

  /// Stops those that are under way, and deletes those that are whole.
  package func delete(_ copies: [KeptCopy]) async throws {
    var refusal: RemoteFailure?
    // A screen's copy of them may be from before one was finished.
    let current: [KeptCopy] = try await library.keptCopies().filter { copies.map(\.key).contains($0.key) }
    for copy in current {
      do { try await remove(copy) } catch let failure as RemoteFailure { refusal = refusal ?? failure }
    }
    try await keeper.catchUp()
    // A folder that holds anything else stays.
    for copy in current { try? Files.removeEmptyFolder(Files.folder(of: copy.path)) }
    if let refusal { throw refusal }
  }

  private func remove(_ copy: KeptCopy) async throws {
    var path: String = copy.path
    if !copy.isWhole {
      try await library.forget(copy)
      path = copy.draftPath
    } else if let facts = FileFacts(copy.path) {
      guard facts.size == copy.sourceSize, facts.modified == copy.modified else {
        throw RemoteFailure("\(copy.path.singleLine) has changed since Blossom made it, so delete it yourself.")
      }
    } else if !copy.hasBeenDeleted {
      throw Self.offline(copy)
    }
    do { try Files.removeFile(path) } catch {
      guard error == .noSuchFile else { throw RemoteFailure("Can't delete \(path.singleLine): \(error).") }
    }
  }

  /// False if it has not been made after all.
  private func make(_ copy: KeptCopy, waiting: Int, report: @escaping @Sendable (News) -> Void) async throws -> Bool {
    // It may have been given its name just before a crash.
    let isInPlace: Bool = FileFacts(copy.path).map(CopyTransfer.stamp(ofWhole:)) == copy.sourceStamp
    if !isInPlace {
      guard let source = try await library.answer(FileQuery(.key(copy.source)))?.video, source.isInFolders else {
        try await delete([copy])
        throw RemoteFailure("\(copy.name) is no longer where it was being copied from, so that has been given up.")
      }
      guard !Files.exists(copy.path) else { return try await stepAside(copy) }
      let transfer = CopyTransfer(of: try RemoteFile(source, keeper: keeper), to: copy, library: library) {
        done, size in
        report(.progress(Progress(copy: copy, done: done, size: size, waiting: waiting)))
      }
      guard try await transfer.run() else {
        try await library.forget(copy)
        return false
      }
    }
    guard let file = FileFacts(copy.path) else { throw SystemError.noSuchFile }
    try await library.noteEnd(of: copy, as: file)
    try await keeper.catchUp()
    return true
  }

  /// Someone has put a file where the copy was to go. It gets another name, and comes round again.
  private func stepAside(_ copy: KeptCopy) async throws -> Bool {
    let taken = Set<String>(try await library.keptCopies().map(\.path))
    try await library.move(copy, to: CopyNames.path(beside: copy.path) { taken.contains($0) || Files.exists($0) })
    if Files.exists(copy.draftPath) { try Files.removeFile(copy.draftPath) }
    return false
  }

  private static func offline(_ copy: KeptCopy) -> RemoteFailure {
    RemoteFailure("\(copy.path.singleLine) is offline. Plug its drive in, or run blossom scan --forget.")
  }

  private func words(for error: any Error, writing copy: KeptCopy) -> String {
    "\(copy.name) can't be written to \(Files.folder(of: copy.path).singleLine): \(error). It waits until it can."
  }
}

extension KeptCopy {
  /// Whether its file is gone from a drive that is there.
  var hasBeenDeleted: Bool {
    let folder: String = Files.folder(of: path)
    guard !Files.exists(path) else { return false }
    guard !Files.exists(folder), Files.names(in: Files.folder(of: folder)).isEmpty else { return true }
    // An empty or missing folder may be where a drive is mounted, and is then on another device.
    let above: FileFacts? = Files.pathsUp(from: folder).lazy.compactMap(FileFacts.init).first
    return above.map { Int(truncatingIfNeeded: $0.identity.device) } == device
  }
}
