import Catalog
import Platform
import Settings

/// Runs the one player that there may be.
@MainActor final class Player {
  /// How far a playlist is read ahead of what is played.
  private static let longestQueue: Int = 200

  private let setting: [String]?
  private let desktop: Desktop
  private let catalog: CatalogClient
  private let lendTerminal: (_ isLent: Bool) -> Void
  private let report: (PlaybackEvent) -> Void
  private var task: Task<Void, Never>?
  private var running: (child: ChildProcess, connection: MPVConnection?)?

  init(
    setting: [String]?, desktop: Desktop, catalog: CatalogClient, lendTerminal: @escaping (Bool) -> Void,
    report: @escaping (PlaybackEvent) -> Void
  ) {
    self.setting = setting
    self.desktop = desktop
    self.catalog = catalog
    self.lendTerminal = lendTerminal
    self.report = report
  }

  /// Starts once whatever was playing has gone.
  func play(_ request: PlayRequest) {
    stop()
    task = Task { [previous = task] in
      await previous?.value
      let reason: String? = await run(request)
      report(reason.map { .declined(request, reason: $0) } ?? .ended(request))
    }
  }

  func stop() {
    task?.cancel()
    guard let running else { return }
    if running.connection?.quit() != true { running.child.send(.terminate) }
    Task {
      try? await Task.sleep(for: .seconds(1))
      running.child.send(.kill)
    }
  }

  /// Stops, and waits until the player has gone.
  func shutDown() async {
    stop()
    await task?.value
  }

  /// Nil if it played. Otherwise, why not.
  private func run(_ request: PlayRequest) async -> String? {
    let command: PlayerCommand
    do { command = try PlayerCommand(setting: setting, isAudio: request.item.kind == .song, desktop: desktop) } catch {
      return error.reason
    }
    let urls: [String] = await queue(for: request).compactMap { WebAddress.checked($0.mediaURL) }
    guard !Task.isCancelled else { return nil }
    guard !urls.isEmpty else { return Words.notAWebLink }

    let connection: MPVConnection? = command.isMPV ? MPVConnection(environment: desktop.environment) : nil
    let progress: Task<Void, Never> = Task { await connection?.follow { report(.progress(request, $0)) } }
    defer {
      progress.cancel()
      connection?.removeFiles()
    }
    do {
      let outcome: ChildProcess.Outcome = try await launch(command, urls: urls, connection: connection)
      // mpv exits with 4, and others with 130, when the user presses Ctrl-C.
      let interrupted: Int32 = command.isMPV ? 4 : 130
      guard !Task.isCancelled, outcome.status != 0, outcome.status != interrupted else { return nil }
      return await command.diagnose(outcome, desktop: desktop, today: Day(localAt: catalog.setup.time.now()))
    } catch {
      return "\(command.name) could not be started: \(error). Check \"player\" in config.json."
    }
  }

  private func launch(_ command: PlayerCommand, urls: [String], connection: MPVConnection?) async throws(SystemError)
    -> ChildProcess.Outcome
  {
    if command.usesTerminal { lendTerminal(true) }
    defer {
      running = nil
      if command.usesTerminal { lendTerminal(false) }
    }
    let child: ChildProcess = try ChildProcess(
      command.arguments(urls: urls, socket: connection?.path), environment: desktop.environment,
      attachment: command.usesTerminal ? .terminal : .background)
    running = (child, connection)
    return await child.outcome()
  }

  private func queue(for request: PlayRequest) async -> [Item] {
    guard let playlist = request.playlist, let start = playlist.items.firstIndex(where: { $0.id == request.item.id })
    else {
      return [request.item]
    }
    // More pages of a search would spend the day's quota.
    if case .search(let text, _, _) = playlist.listing, Link(text) == nil { return Array(playlist.items[start...]) }
    return Array(
      await catalog.fill(playlist, to: start + Self.longestQueue).items.dropFirst(start).prefix(Self.longestQueue))
  }
}
