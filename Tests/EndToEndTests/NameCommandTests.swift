import Platform
import TestSupport
import Testing

/// Names in the place of ids, and the rest of what people type.
struct NameCommandTests {
  @Test(arguments: ["'amber street' next", "amber street S1E1", "AMBER Street season 1 episode 1"])
  func aSavedShowIsMarkedByNameWithNoNetwork(words: String) async throws {
    let user = try User()
    try await user.lines("blossom add tmdb:tv:100000")
    #expect(try await user.lines("blossom --offline watch \(words)") == ["Marked Amber Street S1 E1 watched"])
  }

  @Test func aNameThatIsNotSavedIsLookedUp() async throws {
    let user = try User()
    try await user.lines("blossom add amber harbour && blossom rate brisk harbour 8")
    #expect(try await user.savedNames() == ["Amber Harbour", "Brisk Harbour"])
    #expect(try await user.lines("blossom show brisk harbour --json | jq .myRating") == ["8"])
  }

  @Test func namesakesAreListedUntilAYearTellsThemApart() async throws {
    let user = try User()
    try user.home.write("Moth (1971)\nMoth (2004)\nMoth Two (1999)\nThe Lake 2049 (2017)\n", to: "mine.txt")
    try await user.lines("blossom --offline import mine.txt")
    let unclear = try await user.run("blossom remove moth")
    #expect(unclear.status == 1)
    #expect(unclear.errors.contains("Moth (1971)"))
    #expect(unclear.errors.contains("Moth (2004)"))
    #expect(try await user.savedNames().count == 4)
    try await user.lines("blossom remove 'moth (1971)' 'Moth II' 'lake 2049'")
    #expect(try await user.lines("blossom list downloads | cut -f2,3") == ["Moth\t2004"])
  }

  @Test func anAddedArticleMeansAnotherTitleAndASlashNoPath() async throws {
    let user = try User()
    try user.home.write("Moth (1971)\nIn/Out (1997)\n", to: "mine.txt")
    try await user.lines("blossom --offline import mine.txt")
    #expect(try await user.run("blossom remove 'the moth'").status == 1)
    try await user.lines("blossom match In/Out tmdb:tv:100000 && blossom watch 'amber street' 2020 next")
    #expect(try await user.savedNames() == ["Amber Street", "Moth"])
  }

  @Test(arguments: ["remove amber", "watch amber", "--offline watch amber", "add tmdb:movi:1", "add - <<<harbour"])
  func whatOnlyResemblesATitleChangesNothing(line: String) async throws {
    let user = try User()
    try await user.lines("blossom add tmdb:movie:100000")
    #expect(try await user.run("blossom \(line)").status != 0)
    #expect(try await user.lines("blossom changes").count == 1)
  }

  @Test(arguments: ["S1E2-S2E1", "s1 e2 to s2 e1", "1x02..2x01"])
  func aRangeMarksItsEpisodesOnADayInWords(range: String) async throws {
    let user = try User()
    try await user.lines("blossom watch tmdb:tv:100000 \(range) --on '29 Dec 2025'")
    let marked = try await user.lines("blossom list diary | cut -f4,5 | sort")
    #expect(marked == ["S1 E2", "S1 E3", "S2 E1"].map { "2025-12-29\t" + $0 })
    try await user.lines("blossom unwatch amber street S1E2-3")
    #expect(try await user.lines("blossom list diary | cut -f5") == ["S2 E1"])
    #expect(try await user.run("blossom watch amber street S1E3-E1").errors.contains("does not come after"))
  }

  @Test func listsGoByTheNamesThatTheAppShows() async throws {
    let user = try User()
    try await user.lines("blossom add tmdb:tv:100000 --list 'Rainy Days' && blossom watch tmdb:movie:100000")
    for (list, name) in [("rainy days", "Amber Street"), ("Watched", "Amber Harbour"), ("shows", "Amber Street")] {
      #expect(try await user.lines("blossom list \(list) | cut -f2") == [name])
    }
    #expect(try await user.lines("blossom list To Watch") == user.lines("blossom list to-watch"))
  }

  @Test func aSearchThatFindsNoFilmPrintsShowsAndItsIDsWorkInShow() async throws {
    let user = try User()
    #expect(try await user.lines("blossom search amber street | cut -f1 | head -1") == ["tmdb:tv:100000"])
    #expect(try await user.lines("blossom search amber street --in movies") == [])
    let page = try await user.lines("blossom show $(blossom search amber --in people | cut -f1)")
    #expect(page.first == "Amber Player")
    #expect(page.contains("Known for"))
  }

  @Test(arguments: [
    ("watch amb", ["Amber Harbour", "Amber Street"]), (#"play 'Amber\ S'"#, ["Amber Street"]),
    ("list rai", ["Rainy Days"]), ("add --list r", ["Rainy Days"]),
  ])
  func bashCompletesTheUsersTitlesAndLists(words: String, offered: [String]) async throws {
    let user = try User()
    try await user.lines("blossom add tmdb:tv:100000 tmdb:movie:100000 --list 'Rainy Days'")
    let line = """
      source <(blossom completions bash); COMP_WORDS=(blossom \(words)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _blossom; printf '%s\\n' "${COMPREPLY[@]}"
      """
    #expect(try await user.lines(line) == offered)
  }
}
