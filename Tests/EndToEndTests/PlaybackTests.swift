import Glibc
import Platform
import TestSupport
import Testing

/// The real mpv, and the real sshd.
@Suite(.serialized)
struct PlaybackTests {
  private func user(row: String) throws -> User {
    try User(config: #"{"rows": ["\#(row)"], "images": "none", "player": ["mpv", "--ao=null", "--ytdl=no"]}"#)
  }

  private func playFirstPreview(in pane: Pane) async throws {
    try await pane.see("Amber Tune")
    try await pane.press("p")
    // Only mpv can know the length.
    try await pane.see("10:00", "courtesy of iTunes")
  }

  @Test func aSecondPreviewStopsTheFirstAndQuittingStopsBoth() async throws {
    let user = try user(row: "songs")
    let pane = try await Pane(user)
    try await pane.enter("blossom")
    try await playFirstPreview(in: pane)
    try await pane.press("Right", "p")
    try await waitUntil("the second is streamed") { !user.services.calls(to: "/previews/1.wav").isEmpty }
    #expect(user.processes(named: "mpv").map { $0.arguments.hasSuffix("/previews/1.wav") } == [true])
    try await pane.quit()
    #expect(user.processes(named: "mpv").isEmpty)
  }

  @Test(arguments: [SIGKILL, SIGTERM]) func noPlayerOutlivesBlossom(signal: Int32) async throws {
    let user = try user(row: "songs")
    let pane = try await Pane(user)
    try await pane.enter("blossom")
    try await playFirstPreview(in: pane)
    #expect(user.processes(named: "mpv").count == 1)
    try user.send(signal, to: "blossom")
    try await waitUntil("mpv has gone") { user.processes(named: "mpv").isEmpty }
    try await pane.see("ended with")
  }

  @Test func withNoDisplayAClipPlaysInTheTerminalAndTheScreenComesBack() async throws {
    let user = try user(row: "playlist:\(FakeServices.playlist)")
    let pane = try await Pane(user)
    try await pane.enter("blossom")
    try await pane.see("Ferry Films", "Brisk Clip")
    try await pane.press("p")
    try await pane.wait(for: "the clip") { $0.contains("▄▄▄▄") && !$0.contains("Ferry Films") }
    #expect(!user.services.calls(to: "/watch?v=video000000").isEmpty)
    try await pane.press("q")
    try await pane.see("Ferry Films", "Brisk Clip")
    #expect(user.processes(named: "mpv").isEmpty)
    try await pane.quit()
  }

  @Test func aDroppedSSHConnectionLeavesNoProcess() async throws {
    let (user, port) = (try user(row: "songs"), try LoopbackServer.freePort())
    try await user.lines("for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done")
    try user.home.write("[127.0.0.1]:\(port) " + user.home.read("host.pub"), to: "known")
    let variables = user.environment.map { "\($0)='\($1)'" }.joined(separator: " ")
    try user.home.write(
      "cd \(user.home.path) && exec env -i TERM=$TERM SSH_TTY=$SSH_TTY \(variables) blossom", to: "remote")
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
    // Run by root, sshd needs this folder, which its service makes on a machine that starts one.
    if getuid() == 0 { mkdir("/run/sshd", 0o755) }
    let sshd = try user.start(["/usr/sbin/sshd", "-D", "-e", "-f", user.home["sshd_config"]])
    defer { sshd.send(.kill) }
    try await waitUntil("sshd listens: \(sshd.errors)") { sshd.errors.contains("listening") }

    let pane = try await Pane(user)
    try await pane.enter(
      "ssh -t -F none -i user -o IdentitiesOnly=yes -o UserKnownHostsFile=known -p \(port) 127.0.0.1")
    try await playFirstPreview(in: pane)
    #expect(user.processes(named: "blossom").count == 1 && user.processes(named: "mpv").count == 1)
    try user.send(SIGKILL, to: "ssh")
    try await waitUntil("nothing is left") {
      user.processes(named: "blossom").isEmpty && user.processes(named: "mpv").isEmpty
    }
    withExtendedLifetime(pane) {}
  }
}
