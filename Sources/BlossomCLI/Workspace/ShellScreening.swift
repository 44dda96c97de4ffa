import Catalog
import Library
import Media
import Platform
import Settings

/// Plays the user's files from a shell, and says afterwards what was logged.
@MainActor struct ShellScreening {
  private static let signals: [Signal] = [.interrupt, .terminate, .hangUp, .suspend]

  let workspace: Workspace

  func play(_ copies: [OwnedCopy]) async throws {
    try await screen(copies.first?.path ?? "") { await $0.run(copies) }
  }

  func play(path: String) async throws { try await screen(path) { await $0.run(path: path) } }

  private func screen(_ path: String, _ run: (Screening) async -> String?) async throws {
    let desktop = Desktop(environment: workspace.environment)
    let command: PlayerCommand
    do { command = try PlayerCommand(setting: workspace.config.player, isAudio: false, desktop: desktop) } catch {
      guard error.wantsNoPlayer else { throw Failure(error.reason) }
      let (reason, place) = Words.whereFileIs(path, desktop: desktop)
      throw Failure("\(reason)\n\(place)")
    }
    // A player that has the terminal would draw over what is printed, so that waits.
    let heard = Locked<[PlayNews]>([])
    let screening = Screening(command, environment: workspace.environment, keeper: workspace.keeper) { news in
      heard.withLock { heard in
        if case .progress = heard.last { heard.removeLast() }
        heard.append(news)
      }
    }
    let watch: ReadWatch? = catchSignals(for: screening, usesTerminal: command.usesTerminal)
    let failure: String? = await run(screening)
    withExtendedLifetime(watch) {}
    for signal in Self.signals { signal.restoreDefaultAction() }
    try await tell(heard.withLock { $0 })
    if let failure { throw Failure(failure) }
  }

  /// Ctrl-C stops the film. Closing the terminal or Ctrl-Z leaves its window playing.
  private func catchSignals(for screening: Screening, usesTerminal: Bool) -> ReadWatch? {
    // If they cannot be caught, they end the process as usual.
    guard let pipe = try? SignalPipe(Self.signals.filter { !usesTerminal || $0 != .suspend }) else { return nil }
    return ReadWatch(pipe.descriptor) {
      let signals: Set<Signal> = pipe.take()
      guard !signals.isDisjoint(with: [.hangUp, .suspend]) else { return screening.stop() }
      Task {
        guard await screening.leavePlaying(options: workspace.optionsToPassOn) else { return screening.stop() }
        Console.warn(Words.playsOn)
        Processes.exit(0)
      }
    }
  }

  private func tell(_ heard: [PlayNews]) async throws {
    var last: ShelvedFile?
    for news in heard {
      switch news {
      case .progress(let file, _, _): last = file
      case .logged(_, let receipt), .moved(let receipt): try Console.print(receipt)
      case .waiting(let play):
        if play.video.key == last?.video.key { last = nil }
        try await ask(about: play)
      case .skipped(let file): Console.warn(file.wordsForSkipping + ".")
      case .trouble(let words): Console.warn(words)
      }
    }
    guard let last, let point = try await workspace.library.answer(FileQuery(.key(last.video.key)))?.copy.resume else {
      return
    }
    try Console.print("Left \(last.name) at \(Words.elapsed(seconds: point.position))")
  }

  private func ask(about play: Play) async throws {
    var correction = "blossom match \(play.video.path.singleLine.forShell) ID"
    if play.video.doubt == .unplaced { correction += " --episode S1E1" }
    guard play.item != nil else {
      return Console.warn("\(play.name) is no known film or episode. It is logged once you say which: \(correction)")
    }
    guard Console.isInteractive else {
      return Console.warn("\(play.name) is not logged yet. Blossom asks about it when you next open it.")
    }
    let didWatch: Bool = Console.confirm(Words.question(about: play))
    guard didWatch || play.question != .guess else {
      return Console.warn("It is logged once you say which title it is: \(correction)")
    }
    let receipt: Receipt = try await workspace.library.apply(.files(.answer(play, didWatch: didWatch)))
    guard didWatch else { return try Console.print(receipt) }
    try await tell(await workspace.library.logWaitingPlays(within: .seconds(5)))
  }
}
