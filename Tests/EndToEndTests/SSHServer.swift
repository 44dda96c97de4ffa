import Glibc
import TestSupport
import Testing

/// A real sshd on loopback, which lets one user in and runs a script for them.
final class SSHServer: Sendable {
  /// The options with which that user's ssh reaches it, under the name `server`.
  let options: String
  private let program: Program

  init(for user: User, running script: String) async throws {
    let port = try LoopbackServer.freePort()
    try await user.lines("for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done")
    try user.home.write("[127.0.0.1]:\(port) " + user.home.read("host.pub"), to: "known")
    try user.home.write(script, to: "remote")
    try user.home.write(
      """
      ListenAddress 127.0.0.1:\(port)
      HostKey \(user.home["host"])
      AuthorizedKeysFile \(user.home["user.pub"])
      AuthenticationMethods publickey
      ForceCommand /bin/sh \(user.home["remote"])
      PermitUserRC no
      PidFile none
      StrictModes no
      """, to: "sshd_config")
    try user.home.write(
      """
      Host server
      HostName 127.0.0.1
      Port \(port)
      IdentityFile \(user.home["user"])
      IdentitiesOnly yes
      UserKnownHostsFile \(user.home["known"])
      """, to: "ssh_config")
    options = "-F \(user.home["ssh_config"])"
    // Run by root, sshd needs this folder, which its service makes on a machine that starts one.
    if getuid() == 0 { mkdir("/run/sshd", 0o755) }
    let program = try user.start(["/usr/sbin/sshd", "-D", "-e", "-f", user.home["sshd_config"]])
    self.program = program
    try await waitUntil("sshd listens: \(program.errors)") { program.errors.contains("listening") }
  }

  deinit { program.send(.kill) }

  func stop() async {
    program.send(.kill)
    await program.finish()
  }
}

extension User {
  /// As `env` takes them.
  var variables: String { environment.map { "\($0)='\($1)'" }.joined(separator: " ") }
}
