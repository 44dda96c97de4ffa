import Catalog
import Library
import Platform

/// Looks through the user's folders, and tells how they differ from the last scan. It only ever reads.
///
/// Names are read only in a folder whose digest has changed, so a rescan costs little more than listing the files.
struct FolderWalk {
  private struct Stop {
    let path: String
    let depth: Int
    /// That of the folder above. Nil for a link, which is on whichever device it leads to.
    let device: UInt64?
    /// The digest of the `.nfo` files above, since a show's holds for its seasons' folders.
    let infoDigest: Int
  }

  static let depthLimit: Int = 32
  static let fileLimit: Int = 500_000
  /// Raise it after changing how names are read. Every folder is then read again.
  private static let readerVersion: Int = 1
  private static let discFolders: Set<String> = ["bdmv", "video_ts"]

  private(set) var scan: FolderScan = .init()
  /// What the user should know, each as a sentence.
  private(set) var problems: [String] = []
  /// The roots that were too large to be looked through.
  private(set) var refused: [String] = []
  private let known: [String: FolderScan.Known]
  private let reader: FolderReader
  private let fileLimit: Int
  private let forgetsOffline: Bool
  private var visited: Set<FileFacts.Identity> = []
  /// The folders that have videos, or may be unplugged.
  private var found: [String: FolderScan.Known] = [:]
  private var withVideos: [String] = []
  private var outOfReach: [String] = []

  /// With `forgetsOffline`, what is out of reach counts as deleted.
  init(
    roots: [String], known: [String: FolderScan.Known], latestYear: Int, forgetsOffline: Bool = false,
    fileLimit: Int = FolderWalk.fileLimit, tree: any FileTree = LocalTree()
  ) {
    self.known = known
    self.fileLimit = fileLimit
    self.forgetsOffline = forgetsOffline
    reader = FolderReader(latestYear: latestYear, tree: tree)
    for root in roots { walk(root) }
    findLostMounts(among: roots)
    if forgetsOffline { outOfReach = [] }
    compareWithKnown()
  }

  private mutating func walk(_ root: String) {
    let changedBefore: Int = scan.changed.count
    var stops: [Stop] = [Stop(path: root, depth: 0, device: reader.tree.device(above: root), infoDigest: 0)]
    // Links come last, so that a folder which can be reached both ways is known by its own path.
    var links: [Stop] = []
    var files = 0
    var names = 0
    while let stop = stops.popLast() ?? links.popLast() {
      guard let contents = open(stop) else { continue }
      guard visited.insert(contents.identity).inserted else {
        // Its files were counted under another folder of the user's.
        if !contents.isEmpty { files += 1 }
        continue
      }
      files += contents.fileCount
      names += contents.fileCount + contents.folders.count
      guard names <= fileLimit else {
        scan.changed.removeLast(scan.changed.count - changedBefore)
        refused.append(root)
        problems.append("\(root.singleLine) has over \(fileLimit) files, so it was left out. Name folders inside it.")
        return
      }
      let infoDigest: Int = take(contents, at: stop, root: root)
      func inner(_ name: String, device: UInt64?) -> Stop {
        Stop(path: stop.path + "/" + name, depth: stop.depth + 1, device: device, infoDigest: infoDigest)
      }
      stops += contents.folders.map { inner($0, device: contents.identity.device) }
      links += contents.linksToFolders.sorted().map { inner($0, device: nil) }
    }
    // An unmounted drive leaves folders with nothing in them.
    if files == 0 { outOfReach.append(root) }
  }

  private mutating func open(_ stop: Stop) -> FolderContents? {
    if stop.depth > 0 {
      let name: String = stop.path.fileName.lowercased()
      guard !VideoFiles.hiddenFolders.contains(name) else { return nil }
      guard !Self.discFolders.contains(name) else {
        problems.append("\(stop.path.singleLine) is a disc, which Blossom does not play. Make one file of it.")
        return nil
      }
    }
    guard stop.depth <= Self.depthLimit else {
      problems.append("\(stop.path.singleLine) is over \(Self.depthLimit) folders deep, and was left out.")
      return nil
    }
    do {
      return try reader.tree.contents(of: stop.path)
    } catch {
      // A folder inside that has just been deleted is no fault.
      guard error != .noSuchFile || stop.depth == 0 else { return nil }
      outOfReach.append(stop.path)
      problems.append("\(stop.path.singleLine) can't be read: \(error). Any videos that it had are offline.")
      return nil
    }
  }

  /// Returns the digest of the folder's `.nfo` files.
  private mutating func take(_ contents: FolderContents, at stop: Stop, root: String) -> Int {
    for name in contents.garbledNames {
      problems.append("The name of \("\(stop.path)/\(name)".singleLine) is not UTF-8, so it was left out. Rename it.")
    }
    outOfReach += contents.brokenLinks.map { stop.path + "/" + $0 }
    if stop.device == nil && contents.isEmpty { outOfReach.append(stop.path) }
    var digest: Int = Self.readerVersion &+ stop.infoDigest
    var showDigest = 0
    let brokenLinks: [String] = if forgetsOffline { [] } else { contents.brokenLinks.filter(VideoFiles.isVideo) }
    for name in brokenLinks { digest &+= Int(truncatingIfNeeded: name.stableHash) }
    var hasVideos = !brokenLinks.isEmpty
    for (name, facts) in contents.files {
      var generator = SeededGenerator(seed: name.stableHash &+ UInt64(truncatingIfNeeded: facts.size &* 31))
      generator = SeededGenerator(seed: generator.next() ^ UInt64(truncatingIfNeeded: facts.modified))
      let own = Int(truncatingIfNeeded: generator.next())
      digest &+= own
      if name == "tvshow.nfo" { showDigest = own }
      if !hasVideos { hasVideos = !VideoFiles.isInfoFile(name) }
    }
    let isMount: Bool = stop.device.map { $0 != contents.identity.device || contents.isMountPoint } ?? false
    guard hasVideos || isMount else { return showDigest }
    let facts = FolderScan.Known(digest: digest, isMount: isMount)
    found[stop.path] = facts
    if hasVideos { withVideos.append(stop.path) }
    guard known[stop.path] != facts else { return showDigest }
    let read: FolderReader.Outcome = reader.read(contents.files, in: stop.path, root: root)
    problems += read.problems
    scan.changed.append(FolderScan.Folder(path: stop.path, facts: facts, videos: read.videos, brokenLinks: brokenLinks))
    return showDigest
  }

  /// A drive's folder stays behind when it is unmounted, or is removed with it.
  private mutating func findLostMounts(among roots: [String]) {
    for (path, facts) in known where facts.isMount && found[path]?.isMount != true {
      guard roots.contains(where: path.isAtOrBelow), !withVideos.contains(where: { $0.isAtOrBelow(path) }) else {
        continue
      }
      outOfReach.append(path)
    }
  }

  private mutating func compareWithKnown() {
    let unreached = Set<String>(outOfReach)
    for (path, facts) in known where found[path] == nil && !refused.contains(where: path.isAtOrBelow) {
      let foldersUp: [String] = Files.pathsUp(from: path)
      if !foldersUp.contains(where: unreached.contains) {
        scan.gone.append(path)
      } else if !facts.isAway {
        scan.away.append(path)
      }
    }
  }
}
