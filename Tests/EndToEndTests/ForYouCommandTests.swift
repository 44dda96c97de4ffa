import Platform
import TestSupport
import Testing

struct ForYouCommandTests {
  @Test func someoneWhoseRatedTitlesLackDetailsIsNotAskedToRate() async throws {
    let user = try User()
    try await user.lines("printf 'Title,Year,Rating10\\nHeat,1995,8' > a.csv && blossom import a.csv --offline 2>&1")
    #expect(try await user.run("blossom list for-you --offline").errors.contains("until the details"))
  }

  @Test func forYouIsFilteredAndSortedAndWorksWithNoCache() async throws {
    let user = try User()
    let empty = try await user.run("blossom list for-you")
    #expect(empty.status == 0 && empty.output.isEmpty && empty.errors.contains("Rate a title"))
    try await user.lines("blossom rate \(Viewer.withKey.film()) 8 && blossom add tmdb:movie:200000")
    let first = try await user.lines("blossom list for-you --where 'minutes:>1' --limit 1 | cut -f2,4")
    #expect(first == ["Brisk Summit\tBecause you liked Amber Harbour"])
    let offline = "rm -rf cache && blossom list for-you --offline --sort -name --json"
    let last = try await user.lines("\(offline) | jq -c '[length, .[0].name, .[0].because]'")
    #expect(last == [#"[5,"Frozen Summit",["Amber Harbour"]]"#])
    #expect(try await user.run("blossom list for-you --sort added").status == 64)
  }
}
