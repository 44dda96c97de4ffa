import Platform
import TestSupport
import Testing

/// Someone with a TMDB key, or with none, and the ids that their sources give.
enum Viewer: CaseIterable {
  case withKey, keyless

  func user() throws -> User { try self == .withKey ? User() : User(keys: []) }

  /// Amber Street, Brisk Street and so on.
  func show(_ place: Int = 0) -> String { "\(self == .withKey ? "tmdb" : "tvmaze"):tv:\(100_000 + place)" }

  /// Amber Harbour, Brisk Harbour and so on.
  func film(_ place: Int = 0) -> String {
    self == .withKey ? "tmdb:movie:\(100_000 + place)" : "imdb:movie:tt\(1_100_000 + place)"
  }
}

struct HistoryCommandTests {
  private struct Report: Decodable {
    struct Progress: Decodable, Equatable {
      let watched: Int
      let aired: Int
      let status: String
    }

    let watched: Bool?
    let watchedOn: String?
    let myRating: Int?
    let myNote: String?
    let viewings: Int?
    let lists: [String]?
    let unmatched: Bool?
    let minutes: Int?
    let progress: Progress?
    let season: Int?
    let episode: Int?
    let left: Int?
  }

  private func reports(_ list: String, of user: User) async throws -> [Report] {
    try JSONDecoder().decode([Report].self, from: Data(await user.run("blossom list \(list) --json").output.utf8))
  }

  @Test(arguments: Viewer.allCases) func aShowIsFollowedToItsLastAiredEpisode(viewer: Viewer) async throws {
    let user = try viewer.user()
    let show = viewer.show()
    #expect(try await user.lines("blossom status --show up-next") == ["Nothing up next"])
    try await user.lines("blossom watch \(show) S1E2 --up-to --on unknown")
    user.server.stop()
    try await user.lines("rm -r cache")
    #expect(try await user.lines("blossom watch \(show) next") == ["Marked Amber Street S1 E3 watched"])
    #expect(try await user.lines("blossom list up-next") == ["\(show)\tAmber Street\t2020\tS2 E1\t4\tAmber Episode"])
    #expect(try await user.lines("blossom status --show up-next") == ["Amber Street S2 E1 · 4 left"])
    let next = try #require(await reports("up-next", of: user).first)
    #expect(next.season == 2 && next.episode == 1 && next.left == 4 && next.watched == false)
    #expect(next.progress == Report.Progress(watched: 3, aired: 7, status: "watching"))

    #expect(try await user.lines("blossom set \(show) paused; blossom list up-next") == ["Paused Amber Street"])
    try await user.lines("blossom set \(show) watching && blossom watch \(show) S2")
    let caughtUp = try await user.run("blossom watch \(show) next")
    #expect(caughtUp.status == 1 && caughtUp.errors.contains("S2 E5 airs on 2099-03-04"))
    #expect(try await reports("downloads", of: user).map(\.watched) == [true])
    try await user.lines("blossom unwatch \(show) S2 E4")
    let page = try await user.lines("blossom show \(show)")
    #expect(page.contains("Progress    Watching, 6 of 7 episodes") && page.last == "Unknown day S1 E1–2")
    try await user.lines("blossom set \(show) rewatching")
    #expect(try await user.lines("blossom list up-next | cut -f4,5") == ["S1 E1\t7"])
  }

  @Test(arguments: Viewer.allCases) func theDiaryHasEachViewingNewestFirst(viewer: Viewer) async throws {
    let user = try viewer.user()
    let film = viewer.film()
    try await user.lines(#"blossom watch tt1100000 --on 2024-02-29 --rating 6 --note $'Wet.\n\e[2J\tWindy.'"#)
    try await user.lines("blossom watch \(film) --on unknown && blossom watch \(film) --on 2025-01-01")
    try await user.lines("blossom watch \(viewer.show()) S1 --on 2024-06-01 && blossom rate \(film) 9")
    #expect(
      try await user.lines("blossom list diary | cut -f4-") == [
        "2025-01-01\t\t\t", "2024-06-01\tS1 E3\t\t", "2024-06-01\tS1 E2\t\t", "2024-06-01\tS1 E1\t\t",
        "2024-02-29\t\t6\tWet. [2J Windy.", "\t\t\t",
      ])
    let diary = try await reports("diary", of: user)
    #expect(diary.map(\.myRating) == [nil, nil, nil, nil, 6, nil] && diary.last?.watchedOn == nil)
    #expect(diary[1].season == 1 && diary[1].episode == 3 && diary[4].myNote == "Wet.\n\u{1B}[2J\tWindy.")
    #expect(try await user.lines("blossom list diary --limit 2").count == 2)
    #expect(
      try await user.lines("blossom list diary --sort -watched | cut -f4,5") == [
        "2024-02-29\t", "2024-06-01\tS1 E3", "2024-06-01\tS1 E2", "2024-06-01\tS1 E1", "2025-01-01\t", "\t",
      ])
    #expect(try await user.lines("blossom list diary --sort mine --limit 1 | cut -f6") == ["6"])
    #expect(try await user.run("blossom show \(film)").output.contains("Wet.\n            [2J Windy.\n"))

    try await user.lines("blossom unwatch \(film) --on unknown && blossom unwatch \(film)")
    let saved = try #require(await reports("downloads", of: user).first)
    #expect(saved.viewings == 1 && saved.watchedOn == "2024-02-29" && saved.myRating == 9)
    #expect(saved.unmatched == false && saved.minutes != nil && saved.progress == nil)
    try await user.lines("blossom rate \(film) none")
    #expect(try await reports("downloads", of: user).first?.myRating == nil)
  }

  @Test(arguments: Viewer.allCases) func severalIDsAreOneChangeAndAWrongOneStopsIt(viewer: Viewer) async throws {
    let user = try viewer.user()
    for (ids, status, wrong) in [("oops", 1, "oops"), ("tt9999998 tt9999999", 1, "tt9999999")] {
      let finished = try await user.run("blossom add \(viewer.film()) \(ids) --list Boats")
      #expect(finished.status == status && finished.errors.contains(wrong), "\(finished)")
    }
    #expect(try await user.lines("blossom list downloads; blossom list lists").isEmpty)

    let input = "\u{FEFF}\(viewer.film(2))\tCopper Harbour\t2018\r\n\r\n  tt2100000 \(viewer.film(2))"
    try await user.run("blossom add https://www.imdb.com/title/tt1100001/ - --list 'Boats, old'", input: input)
    let names = ["Brisk Harbour", "Copper Harbour", "Amber Street"]
    #expect(try await user.lines("blossom list 'list:boats, old' | cut -f2") == names)
    #expect(try await reports("downloads", of: user).map(\.lists) == Array(repeating: ["Boats, old"], count: 3))
    let refused = try await user.run("blossom remove tt1100001 tt1100007")
    #expect(refused.status == 1 && refused.errors.contains("tt1100007") && !refused.errors.contains("tt1100001"))
    try await user.lines("blossom remove tt1100001 --list 'Boats, old'")
    #expect(try await user.lines("blossom list lists") == ["Boats, old\t2"])
    #expect(
      try await user.lines("blossom list downloads | blossom remove -") == ["Deleted 3 items, with 2 list places"])
    try await user.lines("blossom undo")
    #expect(try await user.savedNames() == names.sorted())
    #expect(try await user.lines("blossom undo >&2 && blossom undo >&2 && blossom list downloads").isEmpty)
  }

  @Test func whatMakesNoSenseIsRefusedAndChangesNothing() async throws {
    let user = try User()
    let film = "tmdb:movie:100000"
    let show = "tmdb:tv:100000"
    let before = try await user.lines("blossom add \(film) \(show) --list Boats >&2 && blossom export")
    for (arguments, status, words) in [
      ("watch \(film) --on 2099-01-01", 64, "future"), ("watch \(film) --on 2023-02-29", 64, "no such day"),
      ("watch \(film) --rating 11", 64, "1 to 10"), ("watch \(film) --note a --note b", 64, "once"),
      ("watch \(show) ''", 64, "empty"), ("watch \(show) --up-to", 64, "S2E4"), ("watch \(show) 4", 64, "S2E4"),
      ("watch \(film) S1E1", 1, "not a show"), ("watch tmdb:tv:100001 S2E9", 1, "E1 to E6"),
      ("watch tmdb:tv:100002 next --offline", 1, "Offline"), ("unwatch \(show) next", 64, "S2E4"),
      ("unwatch \(film)", 1, "no viewing"), ("unwatch tmdb:tv:7", 1, "not in Downloads"),
      ("rate \(film) 7.5", 64, "whole number"), ("rate \(film)", 64, "Missing"), ("set \(show) pasued", 64, "paused"),
      ("set \(film) paused", 1, "not a show"), ("add -", 1, "no ids"), ("add \(film) --list ' '", 1, "name"),
      ("remove \(film) --list Baots", 1, "Boats"), ("list list:Baots", 1, "Boats"), ("list dairy", 64, "diary"),
      ("dashboard --show list:Baots", 1, "Boats"), ("status --show songs", 64, "up-next"),
    ] {
      let finished = try await user.run("blossom \(arguments)")
      #expect(
        finished.status == status && finished.output.isEmpty && finished.errors.contains(words),
        "\(arguments): \(finished)")
    }
    #expect(try await user.lines("blossom export") == before)
  }

  @Test(arguments: Viewer.allCases) func anImportedHistoryFetchesItsEpisodesWhenListed(viewer: Viewer) async throws {
    let user = try viewer.user()
    try await user.lines(
      """
      set -e; blossom watch \(viewer.show()) S1 --on 2024-06-01 --note Fine.; blossom watch \(viewer.show()) S0
      blossom set \(viewer.show(1)) dropped; blossom add \(viewer.film()) \(viewer.show()) --list Boats
      blossom export >export.json
      """)
    let other = try viewer.user()
    try await other.lines("blossom import --offline \(user.home["export.json"])")
    let offline = try await other.run("blossom list up-next --offline")
    #expect(offline.status == 0 && offline.output.isEmpty && offline.errors.contains("1 show"))
    #expect(other.services.calls.isEmpty)
    other.services.answer(with: .status(401))
    let outage = try await other.run("blossom list list:Boats")
    #expect(outage.status == 0 && outage.lines.count == 2 && outage.errors.contains("what was kept"))
    other.services.removeOverrides()
    for list in ["up-next", "diary", "list:Boats", "lists", "calendar"] {
      let expected = try await user.lines("blossom list \(list)")
      #expect(try await other.lines("blossom list \(list)") == expected && !expected.isEmpty)
    }
  }
}
