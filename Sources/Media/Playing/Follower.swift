import Catalog
import Library
import Platform

/// Follows a running mpv through whatever it plays: resumes each of the user's files, keeps its position and logs it.
package struct Follower: Sendable {
  /// The file that is open.
  private struct Current {
    let file: ShelvedFile
    /// One part of several, opened by itself. Its times are not the film's.
    let isLonePart: Bool
    var sitting: Sitting
    var kept: Sitting.Keeping = .leave
    var keptAt: Date = .distantPast
    var shownSecond: Int?
    var reporter: ServerReporter?
  }

  /// The position is written when it has moved this many seconds, and at most once a second.
  private static let keepingStep: Int = 5
  /// A file that is further on than this when it is first seen has been started there on purpose.
  private static let latestToResume: Double = 5

  private let mpv: MPV
  private let keeper: FileKeeper
  private let takesAnyFile: Bool
  private let relay: Relay?
  private let logger: PlayLogger
  private let report: @Sendable (PlayNews) -> Void
  private var path: String?
  private var folder: String = "/"
  private var hasStart: Bool = false
  private var length: Double?
  private var position: Double?
  private var speed: Double = 1
  private var isPaused: Bool = false
  /// False once the open file has been looked up, and while there is none.
  private var isToBeOpened: Bool = true
  private var current: Current?
  private var loggings: [Task<Void, Never>] = []
  private var stoppings: [Task<Void, Never>] = []
  private var hasToldOfFailure: Bool = false
  /// In mpv's words, why the last file that failed did.
  package private(set) var lastError: String?

  /// Without `takesAnyFile`, it keeps to the files in the user's folders.
  package init(
    _ mpv: MPV, keeper: FileKeeper, takesAnyFile: Bool, relay: Relay? = nil,
    report: @escaping @Sendable (PlayNews) -> Void
  ) {
    self.mpv = mpv
    self.keeper = keeper
    self.takesAnyFile = takesAnyFile
    self.relay = relay
    self.report = report
    logger = PlayLogger(keeper: keeper, report: report)
  }

  /// Returns when mpv has gone or the task is cancelled, and all that it played has been written.
  package mutating func run() async {
    do {
      for await message in try mpv.messages() { await take(message) }
    } catch {
      report(.trouble("mpv can't be followed, so nothing is logged: \(error)."))
    }
    await close()
    for task in loggings + stoppings { await task.value }
  }

  private mutating func take(_ message: MPV.Message) async {
    switch message {
    case .folder(let new): folder = new
    case .hasStart(let new): hasStart = new
    case .speed(let new): speed = new
    case .paused(let new):
      isPaused = new
      current?.reporter?.setPaused(new)
    case .length(let new): length = new
    case .seek: current?.sitting.noteSeek()
    case .loaded: isToBeOpened = current == nil
    case .path(let new):
      if new != path && current != nil {
        await close()
        isToBeOpened = true
      }
      path = new
    case .ended(let isAtEnd, let error):
      lastError = error ?? lastError
      if isAtEnd { tellIfNotLogged() }
      await close()
    case .position(let new): position = new
    }
    if isToBeOpened { await open() }
    if case .position(let new) = message { await move(to: new) }
  }

  private mutating func open() async {
    guard let path, let length, let position else { return }
    isToBeOpened = false
    let parts: [String]? = EditList.paths(in: path)
    let first: String = parts?.first ?? path
    let found: ShelvedFile?
    do { found = try await file(at: first) } catch {
      if !Task.isCancelled { report(.trouble("\(first.fileName.singleLine) will not be logged. \(error)")) }
      return
    }
    guard let file = found else { return }
    let isLonePart = parts == nil && file.copy.videos.count > 1
    let resume: ResumePoint? = if isLonePart { nil } else { file.copy.resume }
    let sitting = Sitting(
      length: length, resuming: resume, finished: file.copy.videos.first?.finished, at: keeper.library.now())
    current = Current(file: file, isLonePart: isLonePart, sitting: sitting)
    // The credits of what has just been watched are no new play.
    if !sitting.wasJustWatched || position < Sitting.watchedShare * length {
      let reporter: ServerReporter? = await reporter(for: file, from: resume?.position ?? 0, length: length)
      current?.reporter = reporter
    }
    if let resume, !hasStart, position < Self.latestToResume * max(1, speed), Double(resume.position) < length {
      mpv.seek(to: resume.position)
    }
  }

  private func file(at address: String) async throws -> ShelvedFile? {
    if let key = relay?.videoKey(in: address) { return try await keeper.library.answer(FileQuery(.key(key))) }
    guard let path = Self.localPath(address, in: folder) else { return nil }
    return try await keeper.file(at: path, anywhere: takesAnyFile)
  }

  /// Nil unless the file is a media server's.
  private func reporter(for file: ShelvedFile, from position: Int, length: Double) async -> ServerReporter? {
    guard case .server(let name) = file.video.place, let handle = file.video.handle else { return nil }
    let fail: @Sendable (any Error) -> Void = { [report] error in
      report(.trouble("\(name) was not told how far you are in \(file.name). \(error)"))
    }
    do {
      let server: any MediaServer = keeper.link.server(for: try keeper.account(named: name))
      try await keeper.library.noteOpening(ofVideo: file.video.key)
      var first = PlayingReport(itemID: handle.itemID, position: Double(position), length: length)
      if isPaused { first.state = .paused }
      return ServerReporter(first, isInParts: file.video.part != nil, to: server, time: .system, fail: fail)
    } catch {
      fail(error)
      return nil
    }
  }

  private mutating func move(to position: Double) async {
    guard var open = current else { return }
    let wasWatched: Bool = open.sitting.isWatched
    open.sitting.speed = speed
    open.sitting.length = length ?? open.sitting.length
    open.sitting.move(to: position)
    if Int(position) != open.shownSecond {
      open.shownSecond = Int(position)
      report(.progress(open.file, position: Int(position), length: Int(open.sitting.length.rounded())))
    }
    if let left = open.sitting.positionToReport { open.reporter?.move(to: left) }
    current = open
    if open.sitting.isWatched && !wasWatched { await log(open) }
    await keepPosition(isLast: false)
  }

  private mutating func log(_ open: Current) async {
    let copy: OwnedCopy = open.file.copy
    guard !open.isLonePart || copy.videos.last?.key == open.file.video.key else { return }
    for video in copy.videos where await VideoFiles.isCutShort(video, keeper: keeper) {
      return report(.trouble("\(open.file.name) is not logged, since its file is cut short."))
    }
    let isSeen = copy.isWhole && (open.isLonePart || !open.file.mayLackItsEnd(length: open.sitting.length))
    if isSeen { current?.reporter?.reachEnd() }
    let isDatedByEnd: Bool = open.reporter?.kind == .plex
    let began: Date =
      if isDatedByEnd { open.sitting.beganAsCountedBack(from: keeper.library.now()) } else { open.sitting.began }
    // The player does not wait for a store that is held, and neither do the positions of the next file.
    let logging = Task<Void, Never> { [logger, earlier = loggings.last] in
      await earlier?.value
      await logger.log(open.file, began: began, isSeen: isSeen)
    }
    loggings.append(logging)
  }

  /// For a file that has come to its end.
  private func tellIfNotLogged() {
    guard let open = current, let position = open.sitting.position, !open.sitting.isWatched else { return }
    if open.file.video.place != .here, let failure = relay?.failure {
      report(.trouble("\(open.file.name) broke off, and is not logged. \(failure)"))
      // Or it would go on to the next episode.
      mpv.quit()
    } else if open.sitting.isPlaying && position < Sitting.watchedShare * open.sitting.length {
      report(.trouble("\(open.file.name) is not logged, since its file is cut short."))
    } else if !open.sitting.wasJustWatched && !open.isLonePart && open.file.item != nil {
      report(.skipped(open.file))
    }
  }

  private mutating func close() async {
    await keepPosition(isLast: true)
    if let reporter = current?.reporter { stoppings.append(reporter.stop()) }
    current = nil
    position = nil
    isToBeOpened = false
  }

  /// Screens read the shelf again only for the first and the last of a sitting's positions.
  private mutating func keepPosition(isLast: Bool) async {
    guard let open = current, !open.isLonePart, let key = open.file.copy.videos.first?.key else { return }
    let now = keeper.library.now()
    let keeping: Sitting.Keeping = open.sitting.keeping(at: now)
    guard keeping != .leave, isLast || Self.isDue(keeping, at: now, in: open) else { return }
    current?.kept = keeping
    current?.keptAt = now
    let point: ResumePoint? = if case .keep(let point) = keeping { point } else { nil }
    // A task of its own, so that the last position is still waited for when this one is cancelled.
    let writing = Task<Void, any Error> { [library = keeper.library] in
      try await library.keep(point, forVideo: key, announcing: isLast || open.kept == .leave)
    }
    guard case .failure(let error) = await writing.result, !hasToldOfFailure else { return }
    hasToldOfFailure = true
    report(.trouble("Your place in \(open.file.name) is not being kept. \(error)"))
  }

  private static func isDue(_ keeping: Sitting.Keeping, at now: Date, in open: Current) -> Bool {
    guard case .keep(let new) = keeping, case .keep(let old) = open.kept else { return keeping != open.kept }
    return abs(new.position - old.position) >= keepingStep && abs(now.timeIntervalSince(open.keptAt)) >= 1
  }

  /// Nil for a stream. A file manager gives mpv an address.
  private static func localPath(_ path: String, in folder: String) -> String? {
    if path.hasPrefix("file://") { return URL(string: path)?.path(percentEncoded: false) }
    guard path.hasPrefix("/") || !path.contains("://") else { return nil }
    return path.absolutePath(from: folder)
  }
}
