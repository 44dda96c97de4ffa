import Catalog
import Platform
import TestSupport
import Testing

struct CommandLineTests {
  private struct Report: Decodable, Equatable {
    let id: String
    let kind: String
    let name: String
    let year: Int?
    let url: String?
  }

  let user: User

  init() throws { user = try User() }

  @Test(arguments: [
    ("list trending-movies", "tmdb:movie:100000", "Amber Harbour"),
    ("list trending-tv", "tmdb:tv:100000", "Amber Street"),
    ("list top-movies --source open", "imdb:movie:tt1200000", "Amber Summit"),
    ("list top-tv --source open", "tvmaze:tv:200000", "Amber Valley"),
    ("list photos", "pexels:photo:500000", "Amber Lake"),
    ("list songs", "itunes:song:700000", "Amber Tune"), ("search street --in tv", "tmdb:tv:100000", "Amber Street"),
    ("list playlist:\(FakeServices.playlist)", "youtube:video:video000000", "Amber Clip"),
    ("search boats --in videos", "youtube:video:video000000", "Amber Clip"),
  ])
  func everyKindIsListedShownSavedAndRemoved(arguments: String, id: String, name: String) async throws {
    let reports = try JSONDecoder().decode(
      [Report].self, from: Data(await user.run("blossom \(arguments) --json").output.utf8))
    let first = try #require(reports.first)
    #expect(reports.count == 20 && first.id == id && first.name == name && id.contains(":\(first.kind):"))
    #expect(first.url?.hasPrefix("http") == true && (first.year == nil) == (first.kind == "photo"))

    #expect(try await user.lines("blossom add \(id)") == ["Saved \(name)"])
    #expect(try await user.lines("blossom add \(id)").first?.contains("already") == true)
    user.server.stop()
    let shown = try JSONDecoder().decode(
      Report.self, from: Data(await user.run("rm -r cache; blossom show \(id) --json").output.utf8))
    #expect(shown.name == name)
    try await user.lines("blossom remove \(id)")
    #expect(try await user.savedNames().isEmpty)
  }

  @Test func aListIsOneItemALineAcrossPages() async throws {
    #expect(
      try await user.lines("blossom list top-movies --limit 45 | cut -f2")
        == (0..<45).map { Invented.name("Summit", $0) })
    #expect(try await user.lines("blossom search Romeo + Juliet") == ["tmdb:movie:500000\tRomeo + Juliet\t2020"])
    #expect(try await user.lines("blossom search nothing like it").isEmpty)
  }

  @Test func exitCodesTellUsageFromFailure() async throws {
    user.services.answer("top_rated", with: .status(401))
    for (arguments, status, words) in [
      ("lsit", 64, "list"), ("list trendng-tv", 64, "trending-tv"), ("list songs --limit 0", 64, "--limit"),
      ("search x --in books", 64, "--in"), ("show 603", 1, "tmdb:movie:603"), ("show tmdb:603", 64, "not an id"),
      ("show tmdb:movie:1", 1, "TMDB"),
      ("remove tmdb:movie:1", 1, "not in Downloads"), ("list top-tv", 1, "blossom setup"),
      ("import none.csv", 1, "none.csv"), ("list songs >/dev/full", 1, "No space"),
    ] {
      let finished = try await user.run("blossom \(arguments)")
      #expect(
        finished.status == status && finished.output.isEmpty && finished.errors.contains(words),
        "\(arguments): \(finished)")
    }
    #expect(try await user.lines("blossom --version") == ["blossom \(Product.version)"])
    #expect(try await user.lines("blossom --help").contains { $0.contains("dashboard") })
  }

  @Test func withoutATerminalItPointsToList() async throws {
    let finished = try await user.run("blossom")
    #expect(finished.status == 1 && finished.errors.contains("terminal") && finished.errors.contains("blossom list"))
  }

  @Test func aClosedPipeEndsItQuietly() async throws {
    let finished = try await user.run("blossom list top-tv --limit 400 --json | head -1")
    #expect(finished.status == 0 && finished.output == "[\n" && finished.errors.isEmpty)
  }

  @Test func escapesInATitleStayText() async throws {
    user.services.answer(with: .text(#"{"total_pages":1,"results":[{"id":1,"title":"A\u001b[2J\tB\nC"}]}"#))
    #expect(try await user.lines("blossom list top-movies") == ["tmdb:movie:1\tA [2J B C\t"])
  }

  @Test func theLogHoldsEachRequestAndNoKey() async throws {
    try await user.lines("blossom list top-tv --limit 30 --log log")
    let log = user.home.read("log")
    #expect(log.split(separator: "\n").map { $0.contains("/tv/top_rated") && $0.contains(" 200 ") } == [true, true])
    #expect(!log.contains(FakeServices.tmdbKey))
  }

  @Test func offlineUsesTheCacheAlone() async throws {
    let live = try await user.lines("blossom list top-tv")
    #expect(try await user.lines("blossom list top-tv --offline") == live)
    #expect(try await user.run("blossom list top-movies --offline").status == 1)
    #expect(user.services.calls.count == 1)
  }

  @Test func theLocaleChoosesLanguageAndRegion() async throws {
    try await user.lines("LANG=de_DE.UTF-8 blossom list upcoming --limit 1")
    #expect(Set(user.services.calls.map { [$0.query["language"], $0.query["region"]] }) == [["de-DE", "DE"]])
  }

  @Test(arguments: ["Pacific/Auckland", "America/Los_Angeles"])
  func upcomingStartsOnTheUsersTomorrow(zone: String) async throws {
    let days = try await user.lines(
      "export TZ=\(zone); date -d tomorrow +%F; blossom list upcoming --limit 1 | cut -f4; date -d tomorrow +%F")
    #expect(days.count == 3 && (days[1] == days[0] || days[1] == days[2]))
  }

  @Test func proxyVariablesAreFollowed() async throws {
    let proxy = try LoopbackServer()
    try await user.lines("http_proxy=\(proxy.origin) blossom list top-tv")
    #expect(proxy.services.calls.map(\.origin) == [user.server.origin] && user.services.calls.isEmpty)
    try await user.lines("http_proxy=\(proxy.origin) no_proxy=127.0.0.1 blossom list top-movies")
    #expect(proxy.services.calls.count == 1 && user.services.calls.count == 1)
  }

  @Test func withNoKeyAndNoNetworkTheStarterCatalogueAnswers() async throws {
    let newcomer = try User(keys: [])
    newcomer.services.fail()
    let finished = try await newcomer.run("blossom search spirited away")
    #expect(finished.status == 0 && finished.output.hasPrefix("starter:movie:") && finished.errors.contains("starter"))
  }

  @Test(arguments: ["json", "csv"]) func anExportImportsIntoAnotherHome(format: String) async throws {
    try user.home.write("Title,Year,Your Rating\nBrisk Summit,2019,9\n=Unheard Of,1999,\n", to: "list.csv")
    #expect(try await user.lines("blossom import list.csv --dry-run").last?.contains("1 new") == true)
    #expect(try await user.savedNames().isEmpty)
    #expect(try await user.lines("blossom import list.csv").last?.contains("1 unmatched") == true)
    #expect(try await user.lines("blossom import list.csv").last?.contains("0 new") == true)
    try await user.lines("blossom export --format \(format) >export")

    let other = try User()
    try await other.lines("blossom import --offline \(user.home["export"])")
    #expect(try await other.savedNames().sorted() == ["=Unheard Of", "Brisk Summit"])
    #expect(try await other.lines("blossom export --format \(format)") == user.lines("cat export"))
  }

  @Test func statusKeepsAHashAsTextAndAsksNoService() async throws {
    user.services.answer("/movie/1?", with: .text(##"{"id":1,"title":"#1 #[fg=red]","release_date":"2099-01-01"}"##))
    try await user.lines("blossom add tmdb:movie:1")
    let requests = user.services.calls.count
    #expect(try await user.lines("blossom status").map { $0.contains("##1 ##[fg=red]") } == [true])
    #expect(user.services.calls.count == requests)
  }

  @Test func completionsWorkInBash() async throws {
    let offered = try await user.lines(
      """
      source <(blossom completions bash) && COMP_WORDS=(blossom list top-) COMP_CWORD=2 &&
      $(complete -p blossom | sed 's/.*-F \\([^ ]*\\).*/\\1/') blossom top- list; printf '%s\\n' "${COMPREPLY[@]}"
      """)
    #expect(offered == ["top-movies", "top-tv"])
  }
}
