import Glibc
import Platform
import TestSupport
import Testing

struct ChangesCommandTests {
  private let film = "tmdb:movie:100000"
  private let other = "tmdb:movie:100001"
  private let user: User

  init() throws { user = try User() }

  @Test func listsChangesAndStepsByNumber() async throws {
    try await user.lines("blossom watch \(film) --note Kept && blossom undo && blossom add \(other)")
    #expect(try await user.lines("blossom changes | cut -f1,4") == ["2", "1\tundone"])
    let fields = #"jq -c '.[1] | [.number, .undone, .by, .summary, (.time | fromdate > 0)]'"#
    #expect(
      try await user.lines("blossom changes --json | \(fields)") == [#"[1,true,"you","Logged Amber Harbour",true]"#])
    #expect(try await user.lines("blossom redo 1") == ["Redone: Logged Amber Harbour"])
    #expect(try await user.savedNames().count == 2)
    for (arguments, status) in [("undo 9", 1), ("redo 1", 1), ("undo last", 64), ("undo ''", 64), ("undo 1 2", 64)] {
      #expect(try await user.run("blossom \(arguments)").status == status, "\(arguments)")
    }
    #expect(try await user.savedNames().count == 2)
  }

  @Test func aScriptUndoesTheRestOnlyWithYes() async throws {
    try await user.lines("printf '\(film)\\n\(other)' | blossom rate - 5 && blossom rate \(film) 9")
    let refused = try await user.run("blossom undo 1")
    #expect(refused.status == 1)
    #expect(refused.errors.contains("stands in the way. Undo the rest? If so, add --yes."))
    try await user.lines("blossom undo 1 --yes")
    #expect(try await user.lines("blossom list downloads --json | jq '.[].myRating'") == ["9"])
  }

  @Test func aTerminalAsksBeforeALargeUndo() async throws {
    try await user.lines("seq -f 'Film %g (2001)' 25 >films.txt && blossom import films.txt --offline")
    let pane = try await Pane(user)
    try await pane.enter("blossom undo")
    try await pane.see("Undo it? [y/N]")
    try await pane.press("n", "Enter")
    try await pane.see("ended with 1.")
    #expect(try await user.savedNames().count == 25)
  }

  @Test func aLargeLibraryLeavesItsBackupToAnotherProcess() async throws {
    try await user.lines("blossom add \(film) && truncate -s +5M data/blossom/backups/* && blossom add \(other)")
    #expect(try await user.lines("blossom restore --list").count == 1)
    let waiting = try #require(user.processes(named: "exe").first)
    #expect(waiting.arguments.hasSuffix("backup --soon"))
    try user.send(SIGKILL, to: "exe")
    try await user.lines("blossom backup")
    #expect(try await user.lines("blossom restore --list | cut -f2").first?.hasPrefix("2 items") == true)
  }

  @Test func aDamagedStoreComesBackWithAllOfTodaysChanges() async throws {
    try await user.lines("for n in 0 1 2; do blossom add tmdb:movie:10000$n; done")
    try await user.lines("head -c 9000 /dev/zero >data/blossom/downloads.sqlite && blossom restore")
    #expect(try await user.savedNames().count == 3)
  }

  @Test(arguments: ["import films.txt", "sync shared/"]) func aDryRunLeavesAnOldStoreAsItIs(command: String)
    async throws
  {
    let store = "data/blossom/downloads.sqlite"
    try await user.lines("mkdir -p data/blossom shared && echo 'Amber Harbour' >films.txt")
    try await user.run("sqlite3 \(store)", input: version2Store)
    try await user.lines("blossom \(command) --dry-run")
    #expect(try await user.lines("sqlite3 \(store) 'PRAGMA user_version'") == ["2"])
  }
}
