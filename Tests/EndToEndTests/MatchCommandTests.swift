import Platform
import TestSupport
import Testing

struct MatchCommandTests {
  private struct Report: Decodable, Equatable {
    struct Title: Decodable, Equatable {
      let id: String
      let name: String
      let reason: String
    }

    let new: Int
    let unchanged: Int
    let unmatched: Int
    let viewings: Int
    let ratings: Int
    let doubtful: [Title]
  }

  private func report(_ options: String, of user: User) async throws -> Report {
    let printed = try await user.lines("blossom import mine.csv --json \(options)").joined()
    return try JSONDecoder().decode(Report.self, from: Data(printed.utf8))
  }

  @Test(arguments: Viewer.allCases) func whatAnImportLeavesUnmatchedIsRepairedByAScript(viewer: Viewer) async throws {
    let user = try viewer.user()
    try user.home.write(
      "Title,Year,Watched Date,Your Rating\nAmber Harbour,2020,,\nThe wet one,1999,2021-02-03,8\n", to: "mine.csv")
    let dry = try await report("--dry-run", of: user)
    #expect(try await user.savedNames().isEmpty)
    let first = try await report("", of: user)
    #expect(first == dry && [first.new, first.unmatched, first.viewings, first.ratings] == [1, 1, 1, 1])
    let id = try #require(first.doubtful.first).id
    #expect(try await user.lines("blossom list unmatched | cut -f1") == [id])

    #expect(try await user.run("blossom match \(id) nonsense").status == 1)
    try await user.lines("blossom match \(id) \(viewer.film(1))")
    #expect(try await user.lines("blossom list unmatched").isEmpty)
    #expect(try await user.lines("blossom list diary | cut -f2,4") == ["Brisk Harbour\t2021-02-03"])
    #expect(try await report("", of: user).unchanged == 2)
    try await user.lines("blossom undo")
    #expect(try await user.lines("blossom list unmatched | cut -f2") == ["The wet one"])
  }

  @Test func aLongReportGoesToAFile() async throws {
    let user = try User()
    try user.home.write((1...20).map { "Nothing like number \($0) (1999)\n" }.joined(), to: "mine.txt")
    let printed = try await user.lines("blossom import mine.txt")
    let path = try #require(printed.first { $0.hasPrefix("The whole report is in ") }?.split(separator: " ").last)
    #expect(printed.count { $0.hasPrefix("Unmatched") } == 6)
    #expect(try await user.lines("grep -c ^Unmatched \(path)") == ["20"])
  }

  @Test func aScriptShiftsASeasonChoosesAnOrderAndKeepsWhatIsLeft() async throws {
    let user = try User()
    let show = "tmdb:tv:100000"
    let plays = [(8, 1), (9, 2)].map { season, number in
      """
      {"id":\(season),"watched_at":"2024-03-15T12:00:00Z","type":"episode",
      "episode":{"season":\(season),"number":\(number)},"show":{"title":"Amber Street","ids":{"tmdb":100000}}}
      """
    }
    try user.home.write("[\(plays.joined(separator: ","))]", to: "history.json")
    #expect(try await user.lines("blossom import history.json").contains("Kept, but on no episode: 2 viewings."))
    #expect(try await user.run("blossom shift \(show) S8").status == 64)
    try await user.lines("blossom shift \(show) S8 S1E1")
    #expect(try await user.lines("blossom list unmatched | cut -f1") == [show])
    try await user.lines("blossom keep \(show)")
    #expect(try await user.lines("blossom list unmatched").isEmpty)

    #expect(try await user.lines("blossom order \(show) | cut -f2,4") == ["The usual order\tin use", "Backwards\t"])
    #expect(try await user.run("blossom order \(show) sideways").status == 1)
    try await user.lines("blossom order \(show) dvd")
    #expect(try await user.lines("blossom list diary | cut -f5 | sort") == ["S1 E3", "S9 E2"])
    try await user.lines("blossom order \(show) usual")
    #expect(try await user.lines("blossom list diary | cut -f5 | sort") == ["S1 E1", "S9 E2"])
  }
}
