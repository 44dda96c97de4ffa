import Catalog
import Library
import Platform
import Settings

/// Keeps the shelf true to the user's folders, and the diary true to what was played. The app, the commands and the
/// player all go through it.
package struct FileKeeper: Sendable {
  package struct ScanRequest: Sendable {
    /// Folders to add to the settings, from the root.
    package let adding: [String]
    /// What is out of reach then counts as deleted.
    package var forgetsOffline: Bool = false
    /// The settings then stay as they are. The library must be a rehearsal too.
    package var isRehearsal: Bool = false
    fileprivate var isOnlyOfCopies: Bool = false

    package init(adding: [String] = []) { self.adding = adding }
  }

  package struct ScanReport: Sendable {
    package var folders: [String]
    package var tally: ScanTally = .init()
    /// Each is a sentence about something that was left out.
    package var problems: [String]
    /// The folders that were too large to be looked through.
    package var refused: [String]
    /// Words for the user if the shelf had to be made anew.
    package var loss: String?

    package init(folders: [String] = [], problems: [String] = [], refused: [String] = []) {
      self.folders = folders
      self.problems = problems
      self.refused = refused
    }

    package mutating func add(_ other: RemotePlaces.Report) {
      folders = (folders + other.folders).uniqued(by: \.self)
      tally.add(other.tally)
      problems += other.troubles + other.problems
      refused += other.refused
    }
  }

  package let library: LibraryStore
  package let matcher: ShelfMatcher
  /// As it was at the start.
  package let config: Config
  package let environment: [String: String]
  /// Nil where no service is to be asked.
  let lookup: (any TitleLookup)?
  package let link: ServerLink
  private let setup: CatalogClient.Setup

  package init(library: LibraryStore, catalog: CatalogClient, config: Config, environment: [String: String]) {
    self.library = library
    self.config = config
    self.environment = environment
    setup = catalog.setup
    lookup = if setup.isOffline || setup.source == .starter { nil } else { catalog }
    link = ServerLink(setup, device: "blossom-" + library.machineMark)
    matcher = ShelfMatcher(
      library: library, lookup: lookup, source: "\(setup.source.rawValue) \(catalog.hasTMDB)", pause: setup.time.sleep)
  }

  /// Whether the settings had a folder or a server at the start.
  package var hasPlaces: Bool { !config.folders.isEmpty || !setup.keys.servers.isEmpty }
  var isOffline: Bool { setup.isOffline }
  var keysPath: String? { setup.keys.path }
  var time: TimeSource { setup.time }
  var latestYear: Int { Day(localAt: library.now()).year + 1 }

  /// Looks through the folders on this machine, and asks no service.
  package func scan(_ request: ScanRequest = ScanRequest()) async throws -> ScanReport {
    do {
      return try await walkAndWrite(request)
    } catch let error as StoreError where error.isOfDamagedShelf && !request.isRehearsal {
      let kept: String = try await library.setShelfAside()
      var report: ScanReport = try await walkAndWrite(request)
      report.loss =
        "The index of your files was damaged, and is made anew without its corrections and resume points. "
        + "It is kept as \(kept.singleLine)."
      return report
    }
  }

  /// A scan that nobody asked for. Settings that name no folder, such as a dashboard's own, must not empty the shelf,
  /// so with those it looks only at Blossom's copies. Nil if there are none.
  @discardableResult
  package func catchUp() async throws -> ScanReport? {
    guard try currentConfig().folders.isEmpty else { return try await scan() }
    guard try await library.keptCopies().contains(where: \.isWhole) else { return nil }
    var request = ScanRequest()
    request.isOnlyOfCopies = true
    return try await scan(request)
  }

  /// Notices a copy that the user has deleted by hand.
  package func catchUpWithCopies() async throws {
    if try await library.keptCopies().contains(where: { $0.isWhole && !Files.exists($0.path) }) { try await catchUp() }
  }

  /// What the file at a path is. A new one is scanned and matched first. One outside the user's folders is nil, unless
  /// it is taken `anywhere`.
  package func file(at path: String, anywhere: Bool) async throws -> ShelvedFile? {
    var file: ShelvedFile? = try await library.answer(FileQuery(.path(path)))
    if file?.video.isInFolders != true {
      guard let facts = FileFacts(path), facts.isRegular else { return file }
      if try isInFolders(path) {
        _ = try await scan()
        file = try await library.answer(FileQuery(.path(path)))
      } else if !anywhere {
        return nil
      } else if file == nil {
        file = try await addVisitor(at: path, facts)
      }
    }
    guard let video = file?.video, video.doubt == .notAsked else { return file }
    try await matcher.run(forVideo: video.key)
    return try await library.answer(FileQuery(.key(video.key)))
  }

  /// The same copies as they are now. A file that was renamed or plugged in since the last scan is found again, and a
  /// server is asked where the first was left.
  package func locate(_ copies: [OwnedCopy]) async throws -> [OwnedCopy] {
    guard let first = copies.first else { return copies }
    if case .server(let name) = first.place, let video = first.videos.first {
      try await ServerKeeper(keeper: self, server: link.server(for: account(named: name))).catchUp(with: video)
      let fresh: OwnedCopy? = try await library.answer(FileQuery(.key(video.key)))?.copy
      return [fresh ?? first] + copies.dropFirst()
    }
    // Only trying a host shows whether it is back.
    guard first.place == .here, first.isAway || !first.videos.allSatisfy({ Files.isRegularFile($0.path) }) else {
      return copies
    }
    let item: Item? = try await library.answer(FileQuery(.key(first.videos.first?.key ?? 0)))?.item
    try await catchUp()
    // A server may still have what has gone from here.
    if let item, let owned = try await library.answer(OwnedQuery([item]))[item.id],
      let other = owned.copies.first(where: { $0.episodes == first.episodes }), other.place != .here
    {
      return try await locate(Array(owned.run(from: other).prefix(copies.count)))
    }
    var found: [OwnedCopy] = []
    for key in copies.compactMap(\.videos.first?.key) {
      guard let file = try await library.answer(FileQuery(.key(key))), file.video.isInFolders else { break }
      found.append(file.copy)
    }
    return found
  }

  /// Another Blossom may have added a folder, which this one must not take to be gone.
  package func currentConfig() throws(SettingsError) -> Config {
    guard let path = config.path else { return config }
    return Config(file: try SettingsFile(path: path, mustExist: false))
  }

  /// Another Blossom may have signed in since this one started.
  package func currentKeys() throws(SettingsError) -> Keys {
    guard let path = keysPath else { return setup.keys }
    return try Keys(file: SettingsFile(path: path, mustExist: false), environment: environment)
  }

  /// Throws unless the server may be asked.
  func account(named name: String) throws -> ServerAccount {
    guard !isOffline else { throw RemoteFailure("This is on \(name), which --offline leaves out.") }
    guard let account = try currentKeys().servers.first(where: { $0.name == name }) else {
      throw RemoteFailure("This is on \(name), which is not in keys.json. To sign in: blossom connect")
    }
    return account
  }

  /// Lets one Blossom at a time do some work. Nil if another is still at it after `patience`.
  func lock(_ work: String, patience: Duration) async throws -> FileLock? {
    let path: String = library.lockPath(for: work)
    do {
      return try await Threads.run { _ in
        try Files.makeFolder(Files.folder(of: path))
        return try FileLock(path, waitingUpTo: patience)
      }
    } catch let error as SystemError where error == .wouldBlock {
      return nil
    } catch {
      throw SettingsError("Can't write \(path.singleLine): \(error).")
    }
  }

  private func walkAndWrite(_ request: ScanRequest) async throws -> ScanReport {
    var settings: Config = try currentConfig()
    var additions: [(folder: String, edit: SettingEdit)] = []
    for folder in request.adding {
      guard let edit = try settings.edit(adding: folder, environment: environment) else { continue }
      additions.append((folder, edit))
      settings.folders.append(folder)
    }
    let own: [String] = settings.folderPaths(environment: environment)
    let copies: [KeptCopy] = try await library.keptCopies().filter(\.isWhole)
    let shelved: [String: FolderScan.Known] = try await library.knownFolders()
    let hosts = Set<VideoPlace>(settings.hostFolders.map(VideoPlace.init(ofPath:)))
    let copyFolders = Set<String>(copies.map { Files.folder(of: $0.path) })
    // A drive that hangs must hold up none of Swift's few shared threads.
    let (scan, found, lost): (FolderScan, ScanReport, [KeptCopy]) = try await Threads.run { [latestYear] _ in
      let lost: [KeptCopy] = copies.filter { $0.hasBeenDeleted || request.forgetsOffline && !Files.exists($0.path) }
      let kept: [String] = copies.filter { !lost.contains($0) }.map { Files.folder(of: $0.path) }
      let known: [String: FolderScan.Known] = shelved.filter { path, _ in
        if request.isOnlyOfCopies { copyFolders.contains(path) } else { VideoPlace(ofPath: path) == .here }
      }
      let walk = FolderWalk(
        roots: own + kept.uniqued(by: \.self), known: known, latestYear: latestYear,
        forgetsOffline: request.forgetsOffline)
      var scan: FolderScan = walk.scan
      scan.gone += shelved.keys.filter { path in
        guard !request.isOnlyOfCopies, case let place = VideoPlace(ofPath: path), case .host = place else {
          return false
        }
        return !hosts.contains(place)
      }
      return (scan, ScanReport(folders: own, problems: walk.problems.uniqued(by: \.self), refused: walk.refused), lost)
    }
    var report: ScanReport = found
    let edits: [SettingEdit] = additions.filter { !found.refused.contains($0.folder) }.map(\.edit)
    if !edits.isEmpty, !request.isRehearsal, let path = settings.path { _ = try SettingsFile.edit(path, with: edits) }
    report.folders += settings.hostFolders
    report.tally = try await library.take(scan)
    for copy in lost { try await library.forget(copy) }
    return report
  }

  private func isInFolders(_ path: String) throws(SettingsError) -> Bool {
    let real: String = Files.realPath(of: path) ?? path
    return try currentConfig().folderPaths(environment: environment).contains {
      path.isAtOrBelow($0) || real.isAtOrBelow(Files.realPath(of: $0) ?? $0)
    }
  }

  private func addVisitor(at path: String, _ facts: FileFacts) async throws(StoreError) -> ShelvedFile? {
    let folder: String = Files.folder(of: path)
    // A folder that can't be listed may still let its file be played.
    let beside: FolderContents? = try? LocalTree().contents(of: folder)
    let files: [(name: String, facts: FileFacts)] = beside?.files ?? [(path.fileName, facts)]
    let videos: [FoundVideo] = FolderReader(latestYear: latestYear).read(files, in: folder, root: folder).videos
    guard let video = videos.first(where: { $0.name == path.fileName }) else { return nil }
    return try await library.answer(FileQuery(.key(library.addVisitor(video, inFolder: folder))))
  }
}
