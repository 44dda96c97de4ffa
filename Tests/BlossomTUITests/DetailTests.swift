import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI
@testable import Media
@testable import Settings

@MainActor struct DetailTests {
  @Test func showsWhatDecidesFromOneRequestAndPlaysNothing() async throws {
    let story = try await Story(Size(160, 48), config: #"{"services": ["Ferryflix"]}"#)
    let before = story.services.calls(to: "/tmdb").count
    await story.press(.enter)
    for part in [
      "Mind the gap.", "1 h 52 · PG-13", "Director  Copper Player", "Cinemas", "Digital", "✓ Ferryflix", "JustWatch",
      "Official Trailer",
    ] {
      #expect(story.shows(part), "\(part)")
    }
    #expect(story.services.calls(to: "/tmdb").count == before + 1 && story.host.played.isEmpty)
  }

  @Test func aWalkThroughAnActorComesBackTheSameWay() async throws {
    let story = try await Story(Size(160, 48))
    var trail: [String] = []
    for keys in [[Key.right, .right], [.down, .right], [.right, .right]] {
      for key in keys { await story.press(key) }
      trail.append(story.text)
      await story.press(.enter)
    }
    #expect(Set(trail).count == 3 && trail[2].contains("seen 0 of 6"))
    for screen in trail.reversed() {
      await story.press(.escape)
      #expect(story.text == screen)
    }
  }

  @Test func aShowListsItsSeasonsAndEpisodes() async throws {
    let story = try await Story(Size(160, 48))
    await story.press(.down, .enter)
    #expect(story.shows("S2 E5 · Low Tide · 4 Mar 2099"))
    #expect(story.shows("Season 1") && story.shows("3  Copper Episode") && story.shows("3 Jun 2020"))
    await story.press(.down, .right)
    #expect(story.shows("5  Low Tide"))
  }

  @Test func aLongNameWraps() async throws {
    let name = "The Remarkably Long Name of a Film That Would Never Fit on One Line, Part Two"
    let story = try await Story {
      $0.answer("/movie", with: .text(#"{"results":[{"id":1,"title":"\#(name)"}],"total_pages":1}"#))
    }
    await story.press(.enter)
    #expect(story.shows("The Remarkably") && story.shows("Part Two"))
  }

  @Test func stoppingAPlayerInTheTerminalStopsWhatItStarted() async throws {
    let folder = try ScratchFolder()
    let script = "sleep 600 </dev/null >/dev/null & echo > \(folder["ready"]); wait"
    let child = try ChildProcess(["sh", "-c", script], environment: [:], attachment: .terminal)
    while !Files.exists(folder["ready"]) { await Task.yield() }
    child.send(.terminate)
    // The outcome comes only once all who hold its standard error have gone.
    #expect(await child.outcome().status == 143)
  }

  @Test func playStartsStopsAndShowsProgress() async throws {
    let story = try await Story(lastSearch: LastSearch(query: "", scope: .song))
    await story.press("3", .down, "p", .right, "p")
    let (first, second) = (try #require(story.host.played.first), try #require(story.host.played.last))
    await story.hear(.ended(first))
    await story.hear(.progress(second, Playback.Progress(elapsed: 7, length: 30)))
    #expect(story.shows("0:07 / 0:30") && story.shows("provided courtesy of iTunes") && story.shows("/store/1"))
    await story.press("p")
    #expect(story.state.playback.isIdle && story.host.played.count == 2)
  }

  @Test func whatCannotPlayShowsItsLink() async throws {
    let story = try await Story()
    await story.press("p")
    await story.hear(.declined(try #require(story.host.played.first), reason: "No player."))
    #expect(story.shows("No player.") && story.shows("▄"))
    await story.press("y")
    #expect(story.host.copied == ["http://services.invalid/watch?v=video000000"])
  }

  @Test func withNoTrailerAndNoKeyItOffersYouTubesResults() async throws {
    let story = try await Story(Size(160, 48), secrets: [], source: .starter)
    await story.press("p")
    #expect(story.shows("/results?search_query=Alien%20trailer") && story.services.calls(to: "youtube").isEmpty)
  }

  @Test func thePlayerIsChosenByWhereBlossomRuns() throws {
    func command(_ setting: [String]?, _ environment: [String: String]) throws -> PlayerCommand {
      try PlayerCommand(setting: setting, isAudio: false, desktop: Desktop(environment: environment))
    }
    #expect(throws: PlayerCommand.Refusal(reason: Words.overSSH, wantsNoPlayer: true)) {
      try command(nil, ["SSH_TTY": "/dev/pts/1"])
    }
    #expect(throws: PlayerCommand.Refusal(reason: "mpv is not installed. Install it (apt install mpv) to play here.")) {
      try command(nil, ["PATH": "/nowhere"])
    }
    #expect(try command(["true"], [:]).usesTerminal && !command(["true"], ["DISPLAY": ":0"]).usesTerminal)
    #expect(
      try command(["true", "-x"], ["SSH_TTY": "1"]).arguments(urls: ["https://a/"]) == [
        "true", "-x", "https://a/",
      ])
  }

  @Test(arguments: [("2023.03.04", "is stale"), ("2026.03.01", "fine")])
  func anOldDownloaderIsNamed(version: String, verdict: String) async throws {
    let folder = try ScratchFolder()
    // Another process makes the executable: one written here could still be open in a parallel fork.
    let script = try folder.write("#!/bin/sh\necho \(version)\n", to: "draft")
    _ = await ChildProcess.run(
      ["install", "-m", "700", script, folder["yt-dlp"]], environment: [:], timeLimit: .seconds(60))
    let fault = await PlayerCommand.downloaderFault(
      desktop: Desktop(environment: ["PATH": folder.path]), today: Day(localAt: Story.start))
    #expect((fault ?? "fine").contains(verdict))
  }
}
