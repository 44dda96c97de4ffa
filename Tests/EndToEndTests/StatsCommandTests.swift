import Platform
import TestSupport
import Testing

struct StatsCommandTests {
  @Test func statsPrintsChartsOrJSON() async throws {
    let user = try User()
    #expect(try await user.lines("blossom stats").contains("Nothing was watched."))
    try await user.lines("blossom watch \(Viewer.withKey.film()) --on 2024-03-05")
    try await user.lines("blossom watch \(Viewer.withKey.film()) --on unknown")
    let fields = "jq -c '[.films, .episodes, .minutes, .apart.noDay, .months[2].month, .months[2].films]'"
    #expect(try await user.lines("blossom stats 2024 --json | \(fields)") == [#"[1,0,112,1,"2024-03",1]"#])
    #expect(try await user.lines("blossom stats --json | \(fields)") == [#"[2,0,224,1,"2024-03",1]"#])
    #expect(try await user.lines("LANG=C blossom stats 2024").first == "2024   1 film, 0 episodes, 2 hours, on 1 day")
    let wrong = try await user.run("blossom stats 24")
    #expect(wrong.status == 64 && wrong.errors.contains("not a year"))
  }
}
