import Catalog
import Library
import Platform
import Settings

/// One run of the user's player on their own files, for the app and for `blossom play` alike.
@MainActor package final class Screening {
  private let command: PlayerCommand
  private let environment: [String: String]
  private let keeper: FileKeeper
  private let report: @Sendable (PlayNews) -> Void
  private var player: RunningPlayer?
  /// Only where something is on another machine.
  private var relay: Relay?
  private var following: Task<String?, Never>?
  /// What another player is playing, and since when. The user is asked about it afterwards.
  private var unseen: (key: Int, began: Date)?
  /// It began with a file outside the user's folders, so those count too.
  private var takesAnyFile: Bool = false
  private var isStopped: Bool = false
  private var isHandedOver: Bool = false

  package init(
    _ command: PlayerCommand, environment: [String: String], keeper: FileKeeper,
    report: @escaping @Sendable (PlayNews) -> Void
  ) {
    self.command = command
    self.environment = environment
    self.keeper = keeper
    self.report = report
  }

  /// Plays copies one after another, each from where it was left. Returns why it failed, if it did.
  package func run(_ asked: [OwnedCopy]) async -> String? {
    let copies: [OwnedCopy]
    do { copies = try await keeper.locate(asked) } catch { return "\(error)" }
    let path: String = asked.first?.path.singleLine ?? ""
    guard let first = copies.first else { return "\(path) is no longer there." }
    guard !first.isAway || first.place != .here else { return "\(path) is offline. Plug its drive in, or mount it." }
    if copies.contains(where: { $0.place != .here }) {
      do { relay = try Relay(keeper: keeper) } catch { return "No port could be opened for the player: \(error)." }
    }
    defer { relay?.close() }
    guard command.isMPV else {
      unseen = first.videos.first.map { ($0.key, keeper.library.now()) }
      return await launch(command.arguments(urls: first.videos.map(address)))
    }
    let entries: [PlayerCommand.Entry] = copies.map {
      PlayerCommand.Entry(
        address: EditList.address(of: $0.videos.map(address)), start: $0.resume?.position, isRelayed: $0.place != .here)
    }
    takesAnyFile = first.videos.contains { !$0.isInFolders }
    return await launch(command.arguments(files: entries))
  }

  /// Plays a file that the shelf does not take, such as a trailer.
  package func run(path: String) async -> String? {
    await launch(command.arguments(files: [PlayerCommand.Entry(address: path, start: nil)]))
  }

  package func stop() {
    isStopped = true
    player?.stop()
  }

  /// For a Blossom that is about to end while a window plays. `blossom follow`, with these options, takes over, so that
  /// the film goes on and is logged. False if the player must stop instead.
  package func leavePlaying(options: [String]) async -> Bool {
    guard let player, !command.usesTerminal, !isStopped else { return false }
    guard !isHandedOver else { return true }
    var follower: [String] = [Processes.ownProgram, "follow"]
    if player.mpv == nil {
      await askLater()
      guard relay != nil else { return true }
    } else {
      following?.cancel()
      _ = await following?.value
      follower.append("--mpv-ipc-fd=\(ChildProcess.channelDescriptor)")
    }
    if takesAnyFile { follower.append("--any-file") }
    if let relay { follower.append("--relay=" + relay.secret) }
    do {
      let attachment: ChildProcess.Attachment = relay.map { .inheriting(port: $0.port.descriptor) } ?? .independent
      _ = try ChildProcess(
        follower + options, environment: environment, attachment: attachment, channel: player.mpv?.socket)
    } catch {
      return false
    }
    // The player connects again, and the other Blossom answers.
    relay?.close()
    isHandedOver = true
    return true
  }

  private func address(of video: Video) -> String {
    guard video.place != .here, let relay else { return video.path }
    return relay.address(of: video)
  }

  private func launch(_ arguments: [String]) async -> String? {
    guard !isStopped else { return nil }
    let running: RunningPlayer
    do {
      running = try RunningPlayer(command, arguments: arguments, environment: environment, mayOutliveBlossom: true)
    } catch {
      return command.failure(toStart: error)
    }
    player = running
    following = running.mpv.map { mpv in
      Task.detached { [keeper, report, takesAnyFile, relay] in
        var follower = Follower(mpv, keeper: keeper, takesAnyFile: takesAnyFile, relay: relay, report: report)
        await follower.run()
        return follower.lastError
      }
    }
    let outcome: ChildProcess.Outcome = await running.outcome()
    player = nil
    let error: String? = await following?.value
    if command.hasFailed(outcome) && !isStopped {
      return relay?.failure ?? command.diagnose(outcome, fileError: error)
    }
    await askLater()
    return nil
  }

  private func askLater() async {
    guard let (key, began) = unseen.take() else { return }
    do {
      guard let file = try await keeper.library.answer(FileQuery(.key(key))) else { return }
      await PlayLogger(keeper: keeper, report: report).log(file, began: began, isSeen: false)
    } catch {
      report(.trouble("Nothing is logged. \(error)"))
    }
  }
}
