import Glibc
import Platform
import TestSupport
import Testing

/// The real mpv, and the real sshd.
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
    let user = try user(row: "songs")
    let sshd = try await SSHServer(
      for: user, running: "cd \(user.home.path) && exec env -i TERM=$TERM SSH_TTY=$SSH_TTY \(user.variables) blossom")
    let pane = try await Pane(user)
    try await pane.enter("ssh -t \(sshd.options) server")
    try await playFirstPreview(in: pane)
    #expect(user.processes(named: "blossom").count == 1 && user.processes(named: "mpv").count == 1)
    try user.send(SIGKILL, to: "ssh")
    try await waitUntil("nothing is left") {
      user.processes(named: "blossom").isEmpty && user.processes(named: "mpv").isEmpty
    }
    withExtendedLifetime((pane, sshd)) {}
  }
}
