import Catalog
import Glibc
import Platform
import TestSupport
import Testing

/// The real mpv, streaming from a media server.
struct OwnServerTests {
  private static let film = "tmdb:movie:100000"

  private func connect(_ user: User, to server: FakeMediaServer, at origin: String? = nil) throws {
    try SettingsFile(path: user.home["config/blossom/keys.json"], mustExist: true)
      .store(server.account(at: origin ?? user.server.origin))
  }

  private func user(of kind: ServerAccount.Kind, mpv: String = "") async throws -> (User, FakeMediaServer, id: String) {
    let user = try User(viewingWith: mpv)
    let server = FakeMediaServer(kind, on: user.services)
    let id = server.addFilm(0)
    try connect(user, to: server)
    #expect(try await user.lines("blossom refresh 2>&1") == [])
    return (user, server, id)
  }

  @Test(arguments: ServerAccount.Kind.allCases) func connectingReportsAndShowsNoSecret(kind: ServerAccount.Kind)
    async throws
  {
    let user = try User()
    let server = FakeMediaServer(kind, on: user.services)
    server.play(server.addFilm(0), began: Date() - 86_400)
    let line =
      "blossom --log log connect \(kind) \(user.server.origin)/\(kind) && blossom changes --json | jq -r '.[].by'"
    let finished = try await user.run(line + "; blossom doctor; cat log")
    for part in [FakeMediaServer.code, "Added 1 title, 1 viewing", "\nserver\n", "has 1 video", "POST"] {
      #expect(finished.output.contains(part), "\(finished)")
    }
    for secret in [server.state.withLock { $0.token }, FakeMediaServer.plexAccountToken, "quiet-secret"] {
      #expect(!(finished.output + finished.errors).contains(secret))
    }
  }

  @Test(arguments: ServerAccount.Kind.allCases)
  func itResumesWhereTheTelevisionStoppedAndCountsOnceOnTwoMachines(kind: ServerAccount.Kind) async throws {
    let (user, server, id) = try await user(of: kind, mpv: "pause")
    let other = try User()
    try connect(other, to: server, at: user.server.origin)
    server.play(id, began: Date() - 100, for: 70)
    let playing = try user.start(["blossom", "play", Self.film])
    try await waitUntil("mpv resumes") { try await user.position() == 70 }
    let token = server.state.withLock { $0.token }
    #expect(user.processes(named: "mpv").map { $0.arguments.contains(token) } == [false])
    try await user.playToTheEnd()
    #expect(await playing.finish().lines == ["Logged Amber Harbour"])
    #expect(server[id]?.isWatched == true)
    #expect(server.state.withLock { $0.reports.last } == "stopped 300")
    let folder = user.home["shared"]
    try Files.makeFolder(folder)
    for user in [other, user, other] { try await user.lines("blossom refresh; blossom sync \(folder)") }
    for user in [other, user] { #expect(try await user.lines("blossom list diary").count == 1) }
  }

  @Test(arguments: ServerAccount.Kind.allCases) func whatIsUndoneDoesNotComeBackFromTheServer(kind: ServerAccount.Kind)
    async throws
  {
    let (user, server, _) = try await user(of: kind)
    try await user.lines(
      "blossom play \(Self.film) && blossom undo && blossom scan && mkdir both && blossom sync ./both")
    #expect(try await user.diary() == [])
    let other = try User(config: #"{"sync": "\#(user.home["both"])"}"#)
    try connect(other, to: server, at: user.server.origin)
    #expect(try await other.lines("blossom refresh 2>&1; blossom list everything") == [])
  }

  @Test(arguments: ServerAccount.Kind.allCases) func aSeekToTheEndMarksNothingThere(kind: ServerAccount.Kind)
    async throws
  {
    let (user, server, id) = try await user(of: kind, mpv: "pause")
    let playing = try user.start(["blossom", "play", Self.film])
    try await user.play(past: 70)
    try await user.tell(#""set", "pause", "yes""#)
    try await user.tell(#""seek", 285, "absolute""#)
    try await user.playToTheEnd()
    await playing.finish()
    #expect(server[id]?.isWatched == false)
    #expect((70..<270).contains(server[id]?.position ?? 0))
    try await user.lines("blossom refresh")
    #expect(try await user.diary() == [])
  }

  @Test func aFilmInPartsPlaysAsOneAndJellyfinIsToldOfEach() async throws {
    let (user, server, id) = try await user(of: .jellyfin)
    let second = server.addPart(to: id)
    #expect(try await user.lines("blossom scan >/dev/null; blossom play \(Self.film)") == ["Logged Amber Harbour"])
    #expect(user.services.calls(to: "/\(second)/stream").count > 0)
    #expect([id, second].map { server[$0]?.isWatched } == [true, true])
    try await user.lines("blossom refresh")
    #expect(try await user.diary() == ["Amber Harbour"])
  }

  @Test func refreshPrintsOnceThatASavedFilmHasCome() async throws {
    let user = try User()
    try await user.lines("blossom add tmdb:movie:100000 tmdb:movie:100001 && blossom refresh")
    let server = FakeMediaServer(.jellyfin, on: user.services)
    server.addFilm(0)
    try connect(user, to: server)
    #expect(try await user.lines("blossom refresh 2>&1") == [])
    server.addFilm(1)
    server.addFilm(2)
    #expect(
      try await user.lines("blossom refresh 2>&1; blossom refresh 2>&1") == ["Brisk Harbour: Its file is now on den"])
    #expect(try await user.lines("blossom list new | cut -f2") == ["Brisk Harbour"])
  }

  @Test func anExpiredTokenSaysWhatToDoOnceFromCron() async throws {
    let (user, server, _) = try await user(of: .jellyfin)
    server.state.withLock { $0.token = "another" }
    #expect(try await user.run("blossom copy \(Self.film)").status == 1)
    #expect(try await user.run("blossom play \(Self.film)").errors.contains("blossom connect jellyfin http"))
    #expect(try await user.lines("blossom refresh 2>&1; blossom refresh 2>&1").count == 1)
    #expect(try await user.run("blossom doctor").output.contains("FAULT Jellyfin"))
  }

  @Test func aDamagedIndexIsMadeAnewAndDoublesNothing() async throws {
    let (user, server, id) = try await user(of: .plex)
    server.play(id, began: Date() - 1000)
    try await user.lines("blossom refresh; yes | head -c 9000 >data/blossom/files.sqlite; blossom scan")
    #expect(try await user.diary() == ["Amber Harbour"])
    #expect(try await user.lines("blossom list owned").count == 1)
  }

  @Test func aDryRunLogsNothing() async throws {
    let (user, server, id) = try await user(of: .plex)
    server.play(id, began: Date() - 1000)
    try await user.lines("blossom scan --dry-run")
    #expect(try await user.diary() == [])
    try await user.lines("blossom scan")
    #expect(try await user.diary() == ["Amber Harbour"])
  }

  @Test func markedTitlesAreCopiedInTheBackgroundAndPlayedFromHere() async throws {
    let (user, server, _) = try await user(of: .plex)
    server.addFilm(1)
    try await user.lines("blossom refresh")
    user.services.hold("/library/parts")
    let pane = try await Pane(user)
    try await pane.enter("blossom --tab downloads")
    try await pane.see("Amber Harbour", "D copy here")
    try await pane.press("A", "D")
    try await pane.see("Copying 2 videos", "↓ waiting")
    try await pane.quit()
    user.services.releaseAll()
    try await pane.enter("blossom --tab downloads")
    try await waitUntil("both are here") { try await user.lines("find Videos -name '[AB]*.mkv'").count == 2 }
    try await pane.see("D delete copy")
    try await pane.press("p")
    try await pane.see("Logged")
    #expect(server.state.withLock { $0.reports } == [])
    try await pane.press("A", "D")
    try await pane.see("Delete 2 copies from this machine?")
    try await pane.press("Enter")
    try await pane.see("Deleted 2 copies")
    #expect(try await user.lines("find Videos/Blossom -mindepth 1") == [])
  }
}
