import Catalog
import Glibc
import Platform
import TestSupport
import Testing

/// The real mpv on small clips.
struct OwnFilmsTests {
  private static let film = "Videos/Amber Harbour (2020).mkv"
  private static let filmID = User.filmID
  private static let episodes = ["E01", "E02-E03"].map { "Videos/Amber Street/Amber Street S01\($0).mkv" }

  private func user(_ videos: [String], mpv: String = "", player: String = "mpv") async throws -> User {
    let user = try User(viewingWith: mpv, player: player)
    for (index, video) in videos.enumerated() {
      try Files.replace(user.home[video], with: Media.clip(seconds: 300 + index))
    }
    try await user.lines("blossom scan Videos")
    return user
  }

  @Test func anEveningIsOneKeyAndCanBeRatedAndTakenBack() async throws {
    let user = try await user(Self.episodes + ["Videos/Amber Street/Amber Street S02E01.mkv"])
    try await user.lines("blossom watch tmdb:tv:100000 S1E1 --on yesterday")
    let pane = try await Pane(user)
    try await pane.enter("blossom")
    try await pane.see("Up Next", "▶ S1 E2", "p play")
    try await pane.press("p")
    try await pane.see("Logged Amber Street S1 E2–3 · * to rate · u to undo", "▶ S2 E1")
    try await pane.press("*", "8", "Enter")
    try await pane.see("Edited")
    #expect(try await user.lines("blossom list diary | cut -f6").prefix(2) == ["8", "8"])
    try await waitUntil("mpv has gone") { user.processes(named: "mpv").isEmpty }
    try await pane.see("p play")
    try await pane.press("p")
    try await pane.see("Logged Amber Street S2 E1")
    try await pane.press("u")
    try await pane.see("Undone: Logged Amber Street S2 E1")
    #expect(try await user.diary() == ["Amber Street S1 E3", "Amber Street S1 E2", "Amber Street S1 E1"])
  }

  @Test func aShowPlaysOnAndAFilmsPartsAreOneViewing() async throws {
    let user = try await user(Self.episodes + (1...2).map { "Videos/Amber Harbour (2020) cd\($0).mkv" })
    #expect(
      try await user.lines("blossom play tmdb:tv:100000 --all") == [
        "Logged Amber Street S1 E1", "Logged Amber Street S1 E2–3",
      ])
    #expect(try await user.lines("blossom play \(Self.filmID)") == ["Logged Amber Harbour"])
    #expect(try await user.run("blossom play tmdb:tv:100000").errors.contains("no file of Amber Street S2 E1"))
    #expect(try await user.diary().count == 4)
  }

  @Test(arguments: ["mpv", "blossom"]) func aKillLosesLittleAndTheNextPlayResumes(victim: String) async throws {
    let user = try await user([Self.film], mpv: "pause")
    let first = try user.start(["blossom", "play", Self.filmID])
    try await user.play(past: 100)
    let ids = user.processes(named: victim).filter { victim == "mpv" || $0.arguments.contains("play") }
    kill(try #require(ids.first).id, SIGKILL)
    await first.finish()
    try await waitUntil("mpv has gone") { user.processes(named: "mpv").isEmpty }
    let left = try #require(try await user.resumeAt())
    #expect(try await user.diary().isEmpty)

    let second = try user.start(["blossom", "play", Self.filmID])
    try await waitUntil("mpv resumes") { try await user.position() == left }
    try await user.playToTheEnd()
    #expect(await second.finish().lines == ["Logged Amber Harbour"])
    #expect(try await user.resumeAt() == nil)
  }

  @Test(arguments: ["keep-open=yes", "loop-file=inf"]) func aFileThatNeverEndsIsLoggedOnce(setting: String) async throws
  {
    let user = try await user([Self.film], mpv: setting)
    let playing = try user.start(["blossom", "play", Self.filmID])
    // Listing the diary would log a play that is waiting, and the player would then have nothing to say.
    try await waitUntil("it is logged") { try await !user.lines("blossom changes").isEmpty }
    try await user.tell(#""seek", 0, "absolute""#)
    try await user.tell(#""set", "pause", "no""#)
    try await waitUntil("it has been played again") { try await user.position() ?? 0 > 272 }
    try await user.tell(#""quit""#)
    #expect(await playing.finish().lines == ["Logged Amber Harbour"])
    #expect(try await user.diary() == ["Amber Harbour"])
  }

  @Test func aFileThatMPVLoadsByItselfIsLoggedAsWhatItIs() async throws {
    let user = try await user(Self.episodes)
    let script = """
      local added = false
      mp.register_event("start-file", function()
        if not added then mp.commandv("loadfile", "\(Self.episodes[1])", "append") end
        added = true
      end)
      """
    try user.home.write(script, to: "config/mpv/scripts/next.lua")
    try await user.lines("blossom setup --mpv && blossom play tmdb:tv:100000")
    #expect(try await user.diary() == ["Amber Street S1 E3", "Amber Street S1 E2", "Amber Street S1 E1"])
  }

  @Test func aSeekToTheEndLogsNothing() async throws {
    let user = try await user([Self.film], mpv: "pause")
    let playing = try user.start(["blossom", "play", Self.filmID])
    try await user.play(past: 70)
    try await user.tell(#""set", "pause", "yes""#)
    try await user.tell(#""seek", 285, "absolute""#)
    try await user.playToTheEnd()
    let finished = await playing.finish()
    #expect((70..<270).contains(try #require(try await user.resumeAt())))
    #expect(finished.errors.contains("is not logged, since too much of it was skipped"))
    #expect(try await user.diary().isEmpty)
  }

  @Test(arguments: ["mkv", "avi"]) func aTruncatedFileLogsNothing(ending: String) async throws {
    let user = try await user([Self.episodes[0]])
    try Files.replace(user.home["clip.y4m"], with: Media.clip(seconds: 300))
    try await user.lines("mpv --no-config clip.y4m --ovc=mpeg4 --o=whole.\(ending)")
    let name = "'Videos/Amber Harbour (2020).\(ending)'"
    let finished = try await user.run(
      "head -c $(($(stat -c %s whole.\(ending)) * 3 / 4)) whole.\(ending) > \(name) && blossom play \(name)")
    #expect(finished.errors.contains("Amber Harbour is not logged, since its file is cut short"))
    #expect(try await user.diary().isEmpty)
  }

  @Test func aGuessIsAskedAbout() async throws {
    let user = try await user(["Videos/Brisk Harbour (2018).mkv"])
    #expect(try await user.run("blossom play tmdb:movie:100001").errors.contains("is not logged yet"))
    #expect(try await user.diary().isEmpty)
    let pane = try await Pane(user)
    try await pane.enter("blossom")
    try await pane.see("only guesses", "Yes, log it")
    try await pane.press("Enter")
    try await pane.see("Logged Brisk Harbour")
  }

  @Test func aViewingOutlastsAStoreThatIsHeld() async throws {
    let user = try await user([Self.film])
    try await user.lines("blossom add \(Self.filmID)")
    let lock = try await StoreLock(path: user.home["data/blossom/downloads.sqlite"])
    #expect(try await user.run("blossom play \(Self.filmID)").errors.contains("is kept, and will be logged later"))
    try await lock.release()
    #expect(try await user.diary() == ["Amber Harbour"])
    #expect(try await user.diary() == ["Amber Harbour"])
  }

  @Test func aFilmGoesOnAndIsLoggedAfterBlossomQuits() async throws {
    let user = try await user([Self.film], mpv: "pause")
    let pane = try await Pane(user)
    try await pane.enter("blossom --tab downloads")
    try await pane.see("Amber Harbour", "p play")
    try await pane.press("p")
    try await user.play(past: 100)
    try await pane.quit()
    try await pane.see("goes on playing")
    try await waitUntil("another Blossom follows") { user.processes(named: "exe").count == 1 }
    try await user.playToTheEnd()
    try await waitUntil("both have gone") {
      user.processes(named: "mpv").isEmpty && user.processes(named: "exe").isEmpty
    }
    #expect(try await user.diary() == ["Amber Harbour"])
  }

  @Test func aFileOutsideTheFoldersIsLoggedThoughItsTerminalCloses() async throws {
    let user = try await user(Self.episodes, mpv: "pause")
    try Files.replace(user.home[Self.film.fileName], with: Media.clip(seconds: 400))
    let playing = try user.start(["blossom", "play", Self.film.fileName])
    try await waitUntil("mpv has opened the file") { try await user.position() != nil }
    kill(try #require(user.processes(named: "blossom").first).id, SIGHUP)
    #expect(await playing.finish().errors.contains("goes on playing"))
    try await user.playToTheEnd()
    try await waitUntil("it is logged") { try await user.diary() == ["Amber Harbour"] }
    #expect(try await user.lines("blossom list owned | cut -f2") == ["Amber Street"])
  }

  @Test func theUsersOwnMPVResumesAndLogsOnlyWhatIsInTheirFolders() async throws {
    let user = try await user([Self.film])
    try await user.lines("blossom setup --mpv")
    try Files.replace(user.home["Brisk Harbour (2019).mkv"], with: Media.clip(seconds: 200))
    try Files.replace(user.home["Videos/Copper Harbour (2018).mkv"], with: Media.clip(seconds: 400))
    let first = try user.start(["mpv", "--pause", Self.film])
    try await user.play(past: 100)
    try user.send(SIGKILL, to: "mpv")
    await first.finish()
    try await waitUntil("its follower has gone") { user.processes(named: "blossom").isEmpty }
    let left = try #require(try await user.resumeAt())

    let second = try user.start([
      "mpv", "--pause", Self.film, "Brisk Harbour (2019).mkv", "Videos/Copper Harbour (2018).mkv",
    ])
    try await waitUntil("mpv resumes") { try await user.position() == left }
    try await user.playToTheEnd()
    await second.finish()
    try await waitUntil("its follower has gone") { user.processes(named: "blossom").isEmpty }
    #expect(try await user.diary() == ["Copper Harbour", "Amber Harbour"])
  }

  @Test func anotherPlayerGetsThePathAndBlossomAsksAfterwards() async throws {
    let user = try await user([Self.film], player: "cp -t .")
    let pane = try await Pane(user)
    try await pane.enter("blossom play \(Self.filmID)")
    try await pane.see("Did you watch Amber Harbour to its end")
    #expect(Files.exists(user.home[Self.film.fileName]))
    try await pane.press("y", "Enter")
    try await pane.see("Logged Amber Harbour")
  }

  @Test func overSSHItSaysWhereTheFileIs() async throws {
    let user = try await user([Self.film], player: "")
    let finished = try await user.run("SSH_TTY=/dev/pts/9 blossom play \(Self.filmID)")
    #expect(finished.status == 1)
    #expect(finished.errors.contains("\(Environment.hostName):\(user.home[Self.film])"))
  }
}
