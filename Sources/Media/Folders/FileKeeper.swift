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

    package init(adding: [String] = []) { self.adding = adding }
  }

  package struct ScanReport: Sendable {
    package var folders: [String] = []
    package var tally: ScanTally = .init()
    /// Each is a sentence about something that was left out.
    package var problems: [String] = []
    /// The folders that were too large to be looked through.
    package var refused: [String] = []
    /// Words for the user if the shelf had to be made anew.
    package var loss: String?
  }

  package let library: LibraryStore
  package let matcher: ShelfMatcher
  /// As it was at the start.
  package let config: Config
  package let environment: [String: String]

  package init(library: LibraryStore, catalog: CatalogClient, config: Config, environment: [String: String]) {
    self.library = library
    self.config = config
    self.environment = environment
    matcher = ShelfMatcher(
      library: library, lookup: catalog.setup.isOffline || catalog.setup.source == .starter ? nil : catalog,
      source: "\(catalog.setup.source) \(catalog.hasTMDB)", pause: catalog.setup.time.sleep)
  }

  private var latestYear: Int { Day(localAt: library.now()).year + 1 }

  /// Looks through the folders, and asks no service.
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

  /// A scan that nobody asked for. Nil with settings that name no folder, such as a dashboard's own, which must not
  /// empty the shelf.
  @discardableResult
  package func catchUp() async throws -> ScanReport? {
    guard try !currentConfig().folders.isEmpty else { return nil }
    return try await scan()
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

  /// The same copies as they are now. A file that was renamed or plugged in since the last scan is found again.
  package func locate(_ copies: [OwnedCopy]) async throws -> [OwnedCopy] {
    guard let first = copies.first, first.isAway || !first.videos.allSatisfy({ Files.isRegularFile($0.path) }) else {
      return copies
    }
    try await catchUp()
    var found: [OwnedCopy] = []
    for key in copies.compactMap(\.videos.first?.key) {
      guard let file = try await library.answer(FileQuery(.key(key))), file.video.isInFolders else { break }
      found.append(file.copy)
    }
    return found
  }

  /// Another Blossom may have added a folder, which this one must not take to be gone.
  private func currentConfig() throws(SettingsError) -> Config {
    guard let path = config.path else { return config }
    return Config(file: try SettingsFile(path: path, mustExist: false))
  }

  private func walkAndWrite(_ request: ScanRequest) async throws -> ScanReport {
    var settings: Config = try currentConfig()
    var additions: [(folder: String, edit: SettingEdit)] = []
    for folder in request.adding {
      guard let edit = try settings.edit(adding: folder, environment: environment) else { continue }
      additions.append((folder, edit))
      settings.folders.append(folder)
    }
    let roots: [String] = settings.folderPaths(environment: environment)
    let known: [String: FolderScan.Known] = try await library.knownFolders()
    // A drive that hangs must hold up none of Swift's few shared threads.
    let (scan, found): (FolderScan, ScanReport) = await withCheckedContinuation { continuation in
      Threads.start { [latestYear] in
        let walk = FolderWalk(
          roots: roots, known: known, latestYear: latestYear, forgetsOffline: request.forgetsOffline)
        let report = ScanReport(folders: roots, problems: walk.problems.uniqued(by: \.self), refused: walk.refused)
        continuation.resume(returning: (walk.scan, report))
      }
    }
    var report: ScanReport = found
    let edits: [SettingEdit] = additions.filter { !found.refused.contains($0.folder) }.map(\.edit)
    if !edits.isEmpty, !request.isRehearsal, let path = settings.path { _ = try SettingsFile.edit(path, with: edits) }
    report.tally = try await library.take(scan)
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
    let beside: FolderContents? = try? FolderContents(of: folder) {
      VideoFiles.isVideo($0) || VideoFiles.isInfoFile($0)
    }
    let files: [(name: String, facts: FileFacts)] = beside?.files ?? [(path.fileName, facts)]
    let videos: [FoundVideo] = FolderReader(latestYear: latestYear).read(files, in: folder, root: folder).videos
    guard let video = videos.first(where: { $0.name == path.fileName }) else { return nil }
    return try await library.answer(FileQuery(.key(library.addVisitor(video, inFolder: folder))))
  }
}
