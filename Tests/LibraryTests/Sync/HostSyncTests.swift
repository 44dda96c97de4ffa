import Platform
import Testing

@testable import Catalog
@testable import Library

struct HostSyncTests {
  private let heat = item("tmdb:movie:1", "Heat", 1995)
  private let ran = item("tmdb:movie:2", "Ran", 1985)

  private func apart() async throws -> TwoLibraries {
    let two = try TwoLibraries()
    try await two.make(.rate([heat], 8), on: two.laptop)
    try await two.make(.rate([ran], 6), on: two.server)
    return two
  }

  @Test func aDryRunSaysTheSameAndChangesNeitherFile() async throws {
    let two = try await apart()
    let before = try [two.laptop.contents(), two.server.contents()]
    let plan = try await two.sync(.dryRun)
    #expect(try [two.laptop.contents(), two.server.contents()] == before)
    #expect(try await two.sync() == plan && !plan.came.isEmpty && !plan.went.isEmpty)
  }

  @Test func aDryRunMakesNoStore() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(ran, nil), on: two.server)
    #expect(try await two.sync(.dryRun).came.description == "1 new title")
    #expect(!Files.exists(two.laptop.path))
  }

  @Test func onlyWhatIsNewMovesAndNothingComesBack() async throws {
    let two = try TwoLibraries()
    try await two.make(.rate(manyFilms(300), 5), on: two.server)
    let first = Wire(to: two.server.store)
    try await two.connect(first)
    try await two.make(.rate([heat], 8), on: two.laptop)
    let second = Wire(to: two.server.store)
    try await two.connect(second)
    #expect(first.bytesMoved > 10_000 && second.bytesMoved < 1500)
    #expect(try await two.server.store.count() == 301)
  }

  @Test func aStorePutBackFromAnOlderFileGetsBackWhatItHadSent() async throws {
    let two = try await apart()
    try await two.sync()
    let older = try two.laptop.contents()
    try await two.make(.rate([heat], 1), on: two.laptop)
    try await two.sync()
    try await two.laptop.store.use { $0.close() }
    try Files.replace(two.laptop.path, with: older)
    // Its clock is behind the time that the server has heard of.
    two.laptop.advance(days: -1)
    try await two.laptop.store.rate(ran, 2)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [1, 2])
  }

  @Test func aCutLeavesEachLibraryAsItWasOrComplete() async throws {
    var counts: Set<[Int]> = []
    let two = try await apart()
    for limit in stride(from: 0, to: 5000, by: 13) {
      let failure = await syncFailure { try await two.connect(Wire(to: two.server.store, cutAfter: limit)) }
      counts.insert([try await two.laptop.store.count(), try await two.server.store.count()])
      guard failure.contains("was cut") else { break }
    }
    #expect(counts == [[1, 1], [2, 1], [2, 2]])
  }

  @Test func aBannerIsPassedOverAndNamed() async throws {
    let two = try await apart()
    let wire = Wire(to: two.server.store)
    wire.tamper = { $0.starts(with: "blossom".utf8) ? Bytes("Welcome\u{1B}[2J\nhome".utf8) + $0 : $0 }
    #expect(try await two.connect(wire).remarks.first?.contains("printed “Welcome [2J home”") == true)
    #expect(try await two.both { try await $0.ratings() } == [6, 8])
  }

  @Test(arguments: [
    ("blossom-sync", "blossom-sync-server 3\n", "newer than this one"),
    (
      "blossom-sync", "blossom-sync-server 1\n",
      "older than this one, and syncs in another format. Update Blossom there."
    ),
    ("batch", "You have \u{1B}[1mmail\n", "sent “You have [1mmail” where Blossom's answer was due"),
    ("batch", "batch 4\njunk", "is damaged"), ("batch", "batch 999999999999\n", "past the limit"),
    ("json", "error 9\nNo\u{1B}]0;way", "On server: No ]0;way"),
  ])
  func whatIsNotAnAnswerIsNamedAndChangesNothing(start: String, instead: String, words: String) async throws {
    let two = try await apart()
    let wire = Wire(to: two.server.store)
    wire.tamper = { $0.starts(with: start.utf8) ? Bytes(instead.utf8) : $0 }
    let failure = await syncFailure { try await two.connect(wire) }
    #expect(failure.contains(words), "\(failure)")
    #expect(try await two.laptop.ratings() + two.server.ratings() == [8, 6])
  }

  @Test func aLoginThatHangsIsGivenUp() async throws {
    struct Piped: SyncChannel {
      let duplex: Duplex
      func read(within patience: Duration) -> Bytes { duplex.read(within: patience) }
      func write(_ bytes: Bytes, within patience: Duration) -> Bool { duplex.write(bytes, within: patience) }
    }
    let far = try PipedProcess(["/bin/sh", "-c", "echo Hello; while read -r line; do :; done"], environment: [:])
    var options = SyncOptions()
    options.greetingPatience = .milliseconds(1)
    let library = TestLibrary()
    let sync = HostSync(library: library.store, channel: Piped(duplex: far.duplex), host: "server")
    let failure = await #expect(throws: SyncError.self) { try await sync.run(options) }
    _ = await far.finish()
    #expect([.noGreeting(printed: ""), .noGreeting(printed: "Hello")].contains(failure?.reason))
  }

  @Test func aFarStoreThatIsGoneIsAnErrorAndNotAnEmptyLibrary() async throws {
    let two = try await apart()
    try Files.removeFile(two.server.path)
    #expect(await syncFailure { try await two.sync() }.hasPrefix("On server: Downloads is gone."))
  }
}
