import Platform

/// A player that has been started and, if it is mpv, the connection to it.
package struct RunningPlayer: Sendable {
  package let mpv: MPV?
  private let child: ChildProcess

  /// A player that has the terminal always ends with Blossom. So does an mpv whose connection nobody takes over.
  package init(_ command: PlayerCommand, arguments: [String], environment: [String: String], mayOutliveBlossom: Bool)
    throws(SystemError)
  {
    let ends: (ours: UnixSocket, theirs: UnixSocket)? = if command.isMPV { try UnixSocket.pair() } else { nil }
    var attachment: ChildProcess.Attachment = if mayOutliveBlossom { .lasting } else { .background }
    if command.usesTerminal { attachment = .terminal }
    var variables: [String: String] = environment
    // Another player may be an mpv underneath, whose script would log what the user is then asked about.
    variables[MPVScript.alreadyFollowed] = "1"
    // A proxy could not reach the relay.
    let exceptions: String? = environment["no_proxy"]?.nonEmpty ?? environment["NO_PROXY"]?.nonEmpty
    if exceptions != "*" { variables["no_proxy"] = exceptions.map { $0 + ",127.0.0.1" } ?? "127.0.0.1" }
    child = try ChildProcess(arguments, environment: variables, attachment: attachment, channel: ends?.theirs)
    mpv = ends.map { MPV($0.ours) }
  }

  package func outcome() async -> ChildProcess.Outcome {
    defer { mpv?.stopListening() }
    return await child.outcome()
  }

  /// Asks it to end, and kills it if it has not after a second.
  package func stop() {
    if let mpv { mpv.quit() } else { child.send(.terminate) }
    Task { [child] in
      // Nothing cancels this wait.
      try? await Task.sleep(for: .seconds(1))
      child.send(.kill)
    }
  }
}
