import Catalog
import Library
import Media
import Platform
import Settings

/// Runs the one player that there may be.
@MainActor final class Player {
  /// How far a playlist is read ahead of what is played.
  private static let longestQueue: Int = 200

  private let app: App
  private let desktop: Desktop
  private let lendTerminal: (_ isLent: Bool) -> Void
  private let report: @MainActor (PlaybackEvent) -> Void
  private var task: Task<Void, Never>?
  /// One of these two is set while something plays: a stream, or the user's own files.
  private var stream: RunningPlayer?
  private var screening: Screening?

  init(for app: App, lendTerminal: @escaping (Bool) -> Void, report: @escaping @MainActor (PlaybackEvent) -> Void) {
    self.app = app
    self.lendTerminal = lendTerminal
    self.report = report
    desktop = Desktop(environment: app.environment)
  }

  var isScreening: Bool { screening != nil }

  /// Starts once whatever was playing has gone.
  func play(_ request: PlayRequest) {
    stop()
    task = Task { [previous = task] in
      await previous?.value
      report(await run(request))
    }
  }

  func stop() {
    task?.cancel()
    stream?.stop()
    screening?.stop()
  }

  /// Lets a film in a window go on, and be logged, without this process. False if none is playing there.
  func leavePlaying() async -> Bool { await screening?.leavePlaying(options: app.optionsToPassOn) ?? false }

  /// Stops, and waits until the player has gone.
  func shutDown() async {
    stop()
    await task?.value
  }

  /// Returns how it ended.
  private func run(_ request: PlayRequest) async -> PlaybackEvent {
    let command: PlayerCommand
    do {
      command = try PlayerCommand(setting: app.config.player, isAudio: request.item.kind == .song, desktop: desktop)
    } catch {
      guard let path = request.copies.first?.path else { return .declined(request, reason: error.reason) }
      guard error.wantsNoPlayer else { return .failed(request, reason: error.reason) }
      let (reason, place) = Words.whereFileIs(path, desktop: desktop)
      return .elsewhere(request, reason: reason, place: place)
    }
    guard request.copies.isEmpty else {
      return await screen(request, with: command).map { .failed(request, reason: $0) } ?? .ended(request)
    }
    return await stream(request, with: command).map { .declined(request, reason: $0) } ?? .ended(request)
  }

  /// Nil if it played. Otherwise, why not.
  private func screen(_ request: PlayRequest, with command: PlayerCommand) async -> String? {
    guard !Task.isCancelled else { return nil }
    let (news, sink) = AsyncStream<PlayNews>.makeStream()
    let screening = Screening(command, environment: desktop.environment, keeper: app.keeper) { sink.yield($0) }
    self.screening = screening
    let telling = Task<Void, Never> { for await piece in news { report(.news(request, piece)) } }
    // A task of its own, since stopping the film must not cancel the writing of where it was left.
    let playing = Task<String?, Never> { await withTerminal(for: command) { await screening.run(request.copies) } }
    let failure: String? = await playing.value
    self.screening = nil
    sink.finish()
    await telling.value
    return failure
  }

  /// Nil if it played. Otherwise, why not.
  private func stream(_ request: PlayRequest, with command: PlayerCommand) async -> String? {
    let urls: [String] = await queue(for: request).compactMap { WebAddress.checked($0.mediaURL) }
    guard !Task.isCancelled else { return nil }
    guard !urls.isEmpty else { return Words.notAWebLink }
    let ending: Result<ChildProcess.Outcome, SystemError> = await withTerminal(for: command) {
      await Result { () async throws(SystemError) in try await launch(command, urls: urls, for: request) }
    }
    switch ending {
    case .failure(let error): return command.failure(toStart: error)
    case .success(let outcome):
      guard !Task.isCancelled, command.hasFailed(outcome) else { return nil }
      return await command.diagnose(outcome, desktop: desktop, today: Day(localAt: app.catalog.setup.time.now()))
    }
  }

  private func launch(_ command: PlayerCommand, urls: [String], for request: PlayRequest) async throws(SystemError)
    -> ChildProcess.Outcome
  {
    let player = try RunningPlayer(
      command, arguments: command.arguments(urls: urls), environment: desktop.environment, mayOutliveBlossom: false)
    stream = player
    // Without its connection, the stream only lacks its meter.
    let meter = Task<Void, any Error> { try await showProgress(of: player.mpv, for: request) }
    defer {
      meter.cancel()
      stream = nil
    }
    return await player.outcome()
  }

  /// Reports each new second until mpv goes or the task is cancelled.
  private func showProgress(of mpv: MPV?, for request: PlayRequest) async throws {
    guard let mpv else { return }
    var progress = Playback.Progress()
    for await message in try mpv.messages() {
      let before: Playback.Progress = progress
      if case .length(let seconds) = message { progress.length = Int(seconds.rounded()) }
      if case .position(let seconds) = message { progress.elapsed = Int(seconds) }
      if progress != before { report(.progress(request, progress)) }
    }
  }

  private func withTerminal<Value>(for command: PlayerCommand, _ play: () async -> Value) async -> Value {
    guard command.usesTerminal else { return await play() }
    lendTerminal(true)
    defer { lendTerminal(false) }
    return await play()
  }

  private func queue(for request: PlayRequest) async -> [Item] {
    guard let playlist = request.playlist, let start = playlist.items.firstIndex(where: { $0.id == request.item.id })
    else {
      return [request.item]
    }
    // More pages of a search would spend the day's quota.
    if case .search(let text, _, _) = playlist.listing, Link(text) == nil { return Array(playlist.items[start...]) }
    let filled: Pager = await app.catalog.fill(playlist, to: start + Self.longestQueue)
    return Array(filled.items.dropFirst(start).prefix(Self.longestQueue))
  }
}
