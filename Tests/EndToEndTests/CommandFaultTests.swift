import Platform
import TestSupport
import Testing

/// Fails each request of a command in turn, each time with the same library and an empty cache.
struct CommandFaultTests {
  /// Blossom retries none of these.
  private static let faults: [Answer] = [.text("<html>Sign in</html>"), .text(#"{"resu"#), .status(400)]

  /// What one failed request left behind.
  private struct Attempt {
    let finished: Finished
    let library: [String]
    let place: Comment
  }

  /// The user's records, without the facts that a service gave and the moments at which they were saved.
  private static let libraryOutline = """
    blossom export --offline | jq -c 'del(.items[].viewings[]?.id, .items[].episodes[]?.id) |
      .items[] | [.item.id, .rating, .watchedOn, .viewings, .episodes]' | sort
    """

  // MARK: Changes

  @Test(arguments: Viewer.allCases) func markingEpisodesOfANewShow(viewer: Viewer) async throws {
    try await expectAllOrNothing(of: "watch \(viewer.show()) S2E2 --up-to --on 2024-01-01", for: viewer)
  }

  @Test(arguments: Viewer.allCases) func loggingAFilmByItsIMDbID(viewer: Viewer) async throws {
    try await expectAllOrNothing(of: "watch tt1100000 --on 2024-01-01 --rating 8 --note Wet", for: viewer)
  }

  @Test(arguments: Viewer.allCases) func matchingAnImportedTitle(viewer: Viewer) async throws {
    let rows = #"printf 'Title,Year,Your Rating\nThe wet one,1999,8\n' >mine.csv"#
    try await expectAllOrNothing(
      of: #"match "$(cat id)" \#(viewer.film())"#, for: viewer,
      after: "\(rows) && blossom import --offline mine.csv && blossom list unmatched --offline | cut -f1 >id")
  }

  @Test(arguments: Viewer.allCases) func anImportKeepsEveryRowAndAnotherTryMatchesTheRest(viewer: Viewer) async throws {
    let user = try viewer.user()
    let rows = """
      Title,Date
      Amber Harbour,2021-01-01
      Brisk Street: Season 1: Amber Episode,2021-01-02
      """
    try user.home.write(rows, to: "viewed.csv")
    try await sweep("import viewed.csv", of: user) { attempt, _, clean in
      try #require(attempt.finished.status == 0, attempt.place)
      let days = try await user.lines("blossom list diary --offline | cut -f4")
      try #require(days == ["2021-01-02", "2021-01-01"], attempt.place)
      guard attempt.library != clean.library else { return }
      try #require(attempt.finished.output != clean.finished.output, attempt.place)
      try await user.lines("blossom import viewed.csv")
      try #require(await user.lines(Self.libraryOutline) == clean.library, attempt.place)
    }
  }

  // MARK: Lists

  /// The library has no details and no episodes, so each of these fetches some first.
  @Test(arguments: Viewer.allCases, ["for-you", "up-next", "calendar", "everything --where minutes:1-500"])
  func aListIsCompleteOrSaysThatItIsNot(viewer: Viewer, list: String) async throws {
    let user = try viewer.user()
    try await user.lines("blossom rate \(viewer.film()) 9 && blossom watch \(viewer.show()) S1E1")
    try await user.lines(
      "blossom export >all.json && rm -r data && blossom import --offline all.json")
    try await sweep("list \(list)", of: user) { attempt, before, clean in
      try #require(!clean.finished.lines.isEmpty && attempt.library == before, attempt.place)
      guard attempt.finished.output != clean.finished.output else { return }
      try #require(attempt.finished.errors != clean.finished.errors, attempt.place)
      // A title that was answered badly is left alone for an hour, which this lets pass.
      try await user.lines("sqlite3 data/blossom/downloads.sqlite 'UPDATE listing SET due = 0'")
      try #require(await user.lines("blossom list \(list)") == clean.finished.lines, attempt.place)
    }
  }

  // MARK: Sweeping

  private func expectAllOrNothing(of command: String, for viewer: Viewer, after preparation: String = "true")
    async throws
  {
    let user = try viewer.user()
    try await user.lines("blossom rate \(viewer.show(1)) 5 && \(preparation)")
    var refusals = 0
    try await sweep(command, of: user) { attempt, before, clean in
      try #require(clean.library != before)
      guard attempt.finished.status != 0 else { return try #require(attempt.library == clean.library, attempt.place) }
      refusals += 1
      try #require(attempt.library == before, attempt.place)
      try #require(attempt.finished.status == 1 && !attempt.finished.errors.isEmpty, attempt.place)
    }
    #expect(refusals > 0)
  }

  /// `check` is also given the library as it was before, and a run in which nothing failed.
  private func sweep(
    _ command: String, of user: User, check: (Attempt, _ before: [String], _ clean: Attempt) async throws -> Void
  ) async throws {
    try await user.lines("mkdir -p data && cp -r data original")
    let before = try await user.lines(Self.libraryOutline)
    let earlierCalls = user.services.calls.count
    let clean = try await attempt(command, of: user, place: "with no fault")
    try #require(clean.finished.status == 0, clean.place)
    let targets = user.services.calls.dropFirst(earlierCalls).map(\.target).uniqued(by: \.self)
    try #require(!targets.isEmpty)

    for (target, fault) in zip(targets, targets.indices.map { Self.faults[$0 % Self.faults.count] }) {
      user.services.override { $0.target == target ? fault : nil }
      let attempt = try await attempt(command, of: user, place: "with \(target) failing")
      user.services.removeOverrides()
      try await user.expectWholeStore()
      try await check(attempt, before, clean)
    }
  }

  private func attempt(_ command: String, of user: User, place: String) async throws -> Attempt {
    let finished = try await user.run("rm -rf data cache && cp -r original data && blossom \(command)")
    let library = try await user.lines(Self.libraryOutline)
    return Attempt(finished: finished, library: library, place: "\(place): \(finished)")
  }
}
