import Glibc
import Platform
import TestSupport
import Testing

struct LibraryCommandTests {
  let user: User

  init() throws { user = try User() }

  @Test func undoTakesBackEachCommandAndAWholeImport() async throws {
    try await user.lines(
      "blossom add tmdb:movie:100000; seq -f 'Row %g x' 30 >rows.txt; blossom import --offline rows.txt")
    try await user.lines("blossom remove tmdb:movie:100000")
    #expect(try await user.lines("blossom undo") == ["Undone: Deleted Amber Harbour"])
    #expect(try await user.lines("blossom undo") == ["Undone: Imported 30 rows from rows.txt"])
    #expect(try await user.savedNames() == ["Amber Harbour"])
    #expect(try await user.lines("blossom redo") == ["Redone: Imported 30 rows from rows.txt"])
    let finished = try await user.run("blossom undo && blossom undo && blossom undo")
    #expect(finished.status == 1 && finished.lines.count == 2 && finished.errors.contains("Nothing to undo"))
  }

  @Test func restoreListsAsksBeforeShrinkingAndCanBeUndone() async throws {
    try await user.lines(
      "blossom add tmdb:movie:100000; seq -f 'Row %g x' 30 >rows.txt; blossom import --offline rows.txt")
    let counts = try await user.lines("blossom restore --list | cut -f2")
    #expect(counts == ["31 items, 0 viewings, 0 ratings", "1 item, 0 viewings, 0 ratings"])
    let restore = "blossom restore $(blossom restore --list | tail -1 | cut -f3)"
    let pane = try await Pane(user)
    for (answer, ending, left) in [("n", "ended with 1.", 31), ("y", "ended with 0.", 1)] {
      try await pane.enter(restore)
      try await pane.see("Downloads has 31 items", "has 1 item", "[y/N]")
      try await pane.press(answer, "Enter")
      try await pane.see(ending)
      #expect(try await user.savedNames().count == left)
    }
    try await user.lines("blossom undo")
    #expect(try await user.savedNames().count == 31)
    // A script is not asked, but is told.
    #expect(try await user.lines(restore).last?.hasPrefix("Downloads had 31 items") == true)
  }

  @Test(.disabled(if: dlsym(nil, "__tsan_init") != nil, "The thread sanitizer writes a file before the program starts"))
  func settingsAreReadWhereNoFileCanBeWritten() async throws {
    #expect(try await user.lines("(ulimit -f 0; blossom list top-movies --limit 1) | cut -f2") == ["Amber Summit"])
  }

  @Test func aDeletedStoreIsAnErrorUntilItIsRestored() async throws {
    try await user.lines("blossom add tmdb:movie:100000; rm data/blossom/downloads.sqlite")
    for command in ["list downloads", "status", "export", "add tmdb:movie:100001"] {
      let finished = try await user.run("blossom \(command)")
      #expect(
        finished.status == 1 && finished.output.isEmpty && finished.errors.contains("blossom restore"), "\(finished)")
    }
    try await user.lines("blossom restore")
    #expect(try await user.savedNames() == ["Amber Harbour"])
  }

  @Test func aKillAtAnyPointOfTheMigrationLeavesOneFormatOrTheOther() async throws {
    let store = "data/blossom/downloads.sqlite"
    let moreRows = """
      WITH RECURSIVE n(key) AS (SELECT 2 UNION ALL SELECT key + 1 FROM n WHERE key < 200)
      INSERT INTO entries SELECT key, 1700000000, 1, '2020-01-01', 5, 0 FROM n;
      INSERT INTO items SELECT key, 'movie', 'film', '', key, 1700000000, 5, 2, NULL, 0, 0, 0,
        json_object('id', 'tmdb:movie:' || key, 'name', 'Film', 'overview', '', 'genres', json_array(), 'aliases',
          json_array()) FROM entries WHERE key > 1;
      """
    try await user.run("sqlite3 old.sqlite", input: "PRAGMA journal_mode = WAL;" + version1Store + moreRows)
    let reset = "rm -rf data; mkdir -p data/blossom; cp old.sqlite \(store)"
    let whole = try await user.lines("\(reset); blossom export")
    #expect(whole.count == 202)

    var random = SeededGenerator(seed: 1)
    var formats: [String] = []
    // The window follows how long the migration takes here, so that kills land all through it and some miss.
    var window = 0.2
    while formats.count < 40 || Set(formats).count < 2 {
      try await user.lines(reset)
      let program = try user.start(["blossom", "status"])
      try await Task.sleep(for: .seconds(window * Double.random(in: 0.2...1, using: &random)))
      program.send(.kill)
      window *= await program.finish().status == 0 ? 0.8 : 1.1
      formats += try await user.lines("sqlite3 \(store) 'PRAGMA user_version'")
      try await user.expectWholeStore()
      try #require(await user.lines("blossom export") == whole)
    }
  }
}
