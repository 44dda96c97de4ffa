import Platform
import TestSupport
import Testing

struct FilterCommandTests {
  @Test func aListIsFilteredAndSortedAfterFetchingWhatItLacks() async throws {
    let user = try User()
    try user.home.write("Amber Harbour (2020)\nBrisk Harbour (2019)\nNothing Known (1950)\n", to: "mine.txt")
    try await user.lines("blossom import mine.txt --offline")
    let offline = try await user.run("blossom list downloads --where 'minutes:>1' --offline")
    #expect(offline.lines.isEmpty && offline.errors.contains("3 more may fit: no runtime yet"))
    let found = try await user.run("blossom list downloads --where 'minutes:>1' --sort -name | cut -f2")
    #expect(found.lines == ["Brisk Harbour", "Amber Harbour"] && found.errors.contains("1 more may fit"))
    #expect(try await user.lines("blossom list downloads --sort -year --limit 1 | cut -f2") == ["Nothing Known"])
  }

  @Test func aChartIsFilteredByItsTitlesDetailsAndByWhatWasSeen() async throws {
    let user = try User()
    try await user.lines("blossom watch \(Viewer.withKey.film())")
    let list = "blossom list trending-movies --limit 1 --where"
    #expect(try await user.lines("\(list) 'minutes:>1 -is:watched' | cut -f2") == ["Brisk Harbour"])
    #expect(try await user.lines("\(list) 'by:copper is:watched' | cut -f2") == ["Amber Harbour"])
  }

  @Test(arguments: [
    ("downloads --where genre:horor", 64, "genre:horror"), ("downloads --sort yaer", 64, "\"year\""),
    ("downloads --where on:mine", 1, "blossom setup"), ("movies --source open --where by:x", 1, "Only TMDB"),
  ])
  func whatCannotBeAnsweredIsAnError(arguments: String, status: Int, message: String) async throws {
    let finished = try await User().run("blossom list \(arguments)")
    #expect(finished.status == status && finished.errors.contains(message) && finished.output.isEmpty)
  }
}
