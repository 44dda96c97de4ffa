import Catalog
import Library
import Platform
import Settings

/// Keeps up with the user's folders over ssh and their media servers. Each is asked by itself, so that one which is down
/// holds up no other.
package struct RemotePlaces: Sendable {
  package enum Depth: Sendable {
    /// Only what no Blossom has looked at lately.
    case ifDue
    case news
    /// A server is listed from end to end.
    case whole
  }

  package struct Report: Sendable {
    /// Those that were added to the settings.
    package var folders: [String] = []
    package var tally: ScanTally = .init()
    /// Each is a sentence about something that was left out.
    package var problems: [String] = []
    package var refused: [String] = []
    /// Why places could not be reached, and which of those reasons have not been told before.
    package var troubles: [String] = []
    package var newTroubles: [String] = []
    package var loggings: [ServerLogging] = []

    package mutating func add(_ other: Report) {
      folders += other.folders
      tally.add(other.tally)
      problems += other.problems
      refused += other.refused
      troubles += other.troubles
      newTroubles += other.newTroubles
      loggings += other.loggings
    }
  }

  /// In seconds. Listing a host's folders keeps its drives awake.
  private static let serverRest: TimeInterval = 25
  private static let hostRest: TimeInterval = 900
  /// How long a look that was asked for waits for another Blossom's.
  private static let patience: Duration = .seconds(30)

  private let keeper: FileKeeper
  /// What is out of reach then counts as deleted.
  package var forgetsOffline: Bool = false
  package var progress: Importer.ProgressHandler = { _ in }

  private var library: LibraryStore { keeper.library }

  package init(_ keeper: FileKeeper) { self.keeper = keeper }

  /// As the settings have them now.
  package func all() throws(SettingsError) -> [VideoPlace] {
    let hosts: [VideoPlace] = try keeper.currentConfig().hostFolders.map(VideoPlace.init(ofPath:))
    return try hosts.uniqued(by: \.self) + keeper.currentKeys().servers.map { .server($0.name) }
  }

  /// Nil looks at them all.
  package func look(at places: [VideoPlace]? = nil, _ depth: Depth) async throws -> Report {
    try await withThrowingTaskGroup(of: Report.self) { group in
      for place in try places ?? all() { group.addTask { try await look(at: place, depth) } }
      return try await group.reduce(into: Report()) { $0.add($1) }
    }
  }

  package func look(at place: VideoPlace, _ depth: Depth) async throws -> Report {
    guard !keeper.isOffline else { return Report() }
    guard let lock = try await keeper.lock(place.prefix, patience: depth == .ifDue ? .zero : Self.patience) else {
      let name: String = place.name ?? ""
      return Report(problems: [
        "Another Blossom is busy with \(name), so what is new there comes when that has finished."
      ])
    }
    defer { lock.release() }
    let account: ServerAccount? = try keeper.currentKeys().servers.first { place == .server($0.name) }
    var bookmark: ServerBookmark = try await bookmark(of: place, account)
    let rest: TimeInterval = if account == nil && bookmark.trouble == nil { Self.hostRest } else { Self.serverRest }
    if depth == .ifDue, let asked = bookmark.asked, (0..<rest).contains(library.now().timeIntervalSince(asked)) {
      return Report(troubles: [bookmark.trouble].compactMap(\.self))
    }
    var report = Report()
    let earlierTrouble: String? = bookmark.trouble
    do {
      if let account {
        let server = ServerKeeper(keeper: keeper, server: keeper.link.server(for: account))
        let outcome = try await server.look(after: bookmark, wantsAll: depth == .whole, progress: progress)
        if forgetsOffline { try await setAside(place, where: \.isAway) }
        return Report(tally: outcome.tally, loggings: [outcome.logging].compactMap(\.self))
      }
      guard case .host = place else { return report }
      report = try await scan(keeper.currentConfig().hostFolders.filter { VideoPlace(ofPath: $0) == place }, in: place)
      bookmark.trouble = nil
    } catch let error where error is ServerError || error is RemoteFailure {
      try Task.checkCancellation()
      try await setAside(place) { _ in true }
      // What was forgotten comes back only with a whole listing.
      if forgetsOffline { bookmark.listed = nil }
      bookmark.trouble = "\(error)"
      report.troubles = ["\(error)"]
      // An outage is told once, however its symptoms vary. A sign-in that has ended is news even so.
      let needsUser: Bool = (error as? ServerError)?.reason == .status(401) && earlierTrouble != bookmark.trouble
      if earlierTrouble == nil || needsUser { report.newTroubles = report.troubles }
    }
    bookmark.asked = library.now()
    try await library.take(ServerUpdate(), bookmark, fromServer: Self.key(of: place))
    return report
  }

  /// Adds a folder such as `nas:media` to the settings, if it is there and not too large. Returns its whole path.
  package func add(_ typed: String, isRehearsal: Bool = false) async throws -> (folder: String, report: Report) {
    let (name, given): (String, String) = try Config.hostAndPath(in: typed)
    guard !keeper.isOffline else { throw RemoteFailure("A folder on \(name) needs the network. Leave out --offline.") }
    let place = VideoPlace.host(name)
    let host = SSHHost(name, environment: keeper.environment)
    let folder: String = place.prefix + (try await Threads.run { try host.wholePath(of: given, while: $0) })
    let settings: Config = try keeper.currentConfig()
    let edit: SettingEdit? = try settings.edit(addingOnHost: folder)
    let roots: [String] =
      settings.hostFolders.filter { VideoPlace(ofPath: $0) == place } + (edit == nil ? [] : [folder])
    let (scan, found): (FolderScan, Report) = try await walk(roots, in: place)
    // In the settings first, or another Blossom's scan could take its videos for ones that were dropped.
    if let edit, !found.refused.contains(folder), !isRehearsal, let path = settings.path {
      _ = try SettingsFile.edit(path, with: [edit])
    }
    var report: Report = found
    report.tally = try await library.take(scan)
    if edit != nil { report.folders = [folder] }
    var bookmark = ServerBookmark(account: "")
    bookmark.asked = library.now()
    try await library.take(ServerUpdate(), bookmark, fromServer: Self.key(of: place))
    return (folder, report)
  }

  /// Takes off the shelf the servers that keys.json no longer has.
  package func dropFormerServers() async throws -> ScanTally {
    let present: [VideoPlace] = try all()
    var tally = ScanTally()
    for name in try await library.serverBookmarks().keys where !name.hasSuffix(":") && !present.contains(.server(name))
    {
      tally.add(try await drop(.server(name)))
    }
    return tally
  }

  @discardableResult
  func drop(_ place: VideoPlace) async throws -> ScanTally {
    var scan = FolderScan()
    scan.gone = Array(try await library.knownFolders(in: place).keys)
    try await library.forgetServer(named: Self.key(of: place), isSameUser: true)
    return try await library.take(scan)
  }

  /// A host has a bookmark too, for when it was asked and why that failed.
  private static func key(of place: VideoPlace) -> String {
    if case .server(let name) = place { name } else { place.prefix }
  }

  private func bookmark(of place: VideoPlace, _ account: ServerAccount?) async throws -> ServerBookmark {
    let whose: String = account.map { "\($0.kind) \($0.user)" } ?? ""
    let known: ServerBookmark? = try await library.serverBookmarks()[Self.key(of: place)]
    if let known, known.account == whose { return known }
    if known != nil { try await library.forgetServer(named: Self.key(of: place), isSameUser: false) }
    return ServerBookmark(account: whose)
  }

  private func setAside(_ place: VideoPlace, where isOutOfReach: (FolderScan.Known) -> Bool) async throws {
    let folders: [String: FolderScan.Known] = try await library.knownFolders(in: place).filter {
      isOutOfReach($0.value)
    }
    var scan = FolderScan()
    if forgetsOffline {
      scan.gone = Array(folders.keys)
    } else {
      scan.away = folders.filter { !$0.value.isAway }.map(\.key)
    }
    _ = try await library.take(scan)
  }

  private func scan(_ roots: [String], in place: VideoPlace) async throws -> Report {
    let (scan, found): (FolderScan, Report) = try await walk(roots, in: place)
    var report: Report = found
    report.tally = try await library.take(scan)
    return report
  }

  private func walk(_ folders: [String], in place: VideoPlace) async throws -> (FolderScan, Report) {
    guard case .host(let name) = place else { return (FolderScan(), Report()) }
    let host = SSHHost(name, environment: keeper.environment)
    let roots: [String] = folders.map(place.ownPath)
    let shelved: [String: FolderScan.Known] = try await library.knownFolders(in: place)
    let known = Dictionary(shelved.map { (place.ownPath($0.key), $0.value) }) { first, _ in first }
    return try await Threads.run { [latestYear = keeper.latestYear, forgetsOffline] isWanted in
      let tree = try HostTree(of: roots, on: host, fileLimit: FolderWalk.fileLimit, while: isWanted)
      func walked() -> FolderWalk {
        FolderWalk(roots: roots, known: known, latestYear: latestYear, forgetsOffline: forgetsOffline, tree: tree)
      }
      // Only a walk shows which `.nfo` files count, and an empty one sends it on to the next that might.
      var walk: FolderWalk = walked()
      if !tree.wanted.isEmpty {
        try tree.fetchWhatIsWanted(limit: InfoFile.sizeLimit, while: isWanted)
        walk = walked()
      }
      var scan: FolderScan = walk.scan
      scan.move(to: place)
      let problems: [String] = (tree.problems + walk.problems).uniqued(by: \.self).map { "On \(name): \($0)" }
      return (scan, Report(problems: problems, refused: walk.refused.map { place.prefix + $0 }))
    }
  }
}

extension RemotePlaces.Report {
  package static var empty: Self { Self() }
}
