import Platform
import Testing

@testable import Catalog
@testable import Library

struct MatchingTests {
  let library = TestLibrary()
  let lookup = ScriptedLookup([])

  /// Model-written titles, with the traps that a real service has.
  init() {
    let titles: [(id: String, name: String, year: Int, votes: Int)] = [
      ("movie:1", "Moth", 2019, 15_000), ("movie:2", "Moth", 2019, 0), ("movie:3", "Moths", 1986, 9000),
      ("movie:4", "Salt Road", 2021, 9000), ("movie:5", "Salt Road", 2020, 0),
      ("tv:6", "Reactor", 2019, 6000), ("movie:7", "Reactor", 2019, 1),
      ("movie:8", "Slack Water", 2019, 400), ("movie:9", "Slack Water", 2019, 350),
      ("movie:10", "The Glassblower", 1972, 900), ("movie:11", "Boxer II", 1979, 900),
      ("movie:12", "Major Lark or: How I Lost the War", 1964, 900), ("movie:13", "Ei8ht", 1995, 900),
      ("movie:14", "Night Bus", 2017, 900), ("movie:15", "Night Bus 1984", 2020, 800),
      ("movie:16", "Dunes", 1984, 3000), ("movie:17", "Dunes", 2021, 12_000),
      ("movie:18", "Late Bloom", 2009, 900), ("tv:19", "The Depot", 2005, 900), ("movie:20", "Pier", 2001, 900),
      ("movie:21", "Pier", 1990, 40), ("movie:22", "The Glassblower Part II", 1974, 900),
      ("movie:23", "1984 Blackout", 2011, 30),
    ]
    lookup.state.withLock { state in
      for title in titles {
        state.titles.append(item("tmdb:" + title.id, title.name, title.year) { $0.overview = "A story." })
        state.votes[String(title.id.drop { $0 != ":" }.dropFirst())] = title.votes
      }
      state.otherNames = ["13": "Eight"]
    }
  }

  private func outcome(_ name: String, _ year: Int?) async throws -> String {
    try await library.importing("Title,Year\n\"\(name)\",\(year.map(String.init) ?? "")".utf8, lookup: lookup)
    let saved = try #require(try await library.all().first)
    let id = saved.item.awaitsMatch ? nil : saved.item.id.key
    return [id, saved.marks.doubt?.rawValue].compactMap(\.self).joined(separator: " ")
  }

  private func onlyItem() async throws -> Item { try #require(try await library.all().first).item }

  private func known(_ key: String) throws -> Item {
    try #require(lookup.state.withLock { $0.titles.first { $0.id.key == key } })
  }

  @Test(
    arguments: [
      ("Moth", 2019, "1"), ("Moth", nil, "1"), ("Moth", 1986, "unknown"), ("Salt Road", 2020, "4 otherYear"),
      ("Reactor", 2019, "6"), ("Slack Water", 2019, "several"), ("Glassblower, The", 1972, "10"),
      ("Glassblower", 1972, "10"), ("Boxer 2", 1979, "11"), ("Major Lark", 1964, "12 otherName"),
      ("Eight", 1995, "13 otherName"), ("Night Bus", 1984, "15"), ("Night Bus", 2017, "14"), ("Dunes", nil, "several"),
      ("Dunes", 1984, "16"), ("Late Bloom", 2007, "18 otherYear"), ("Late Bloom", 2005, "unknown"),
      ("The Depot (US)", 2005, "19 otherName"), ("Pier", nil, "20 rivals"), ("Glassblower 2", 1974, "22"),
      ("Blackout", 1984, "23"),
    ] as [(String, Int?, String)])
  func weighsNameYearKindAndVotes(name: String, year: Int?, expected: String) async throws {
    #expect(try await outcome(name, year) == expected)
  }

  @Test func aTitleThatIsPlainlyMeantTakesOneRequest() async throws {
    #expect(try await outcome("Moth", 2019) == "1")
    #expect(lookup.takeRequests() == ["search Moth"])
  }

  @Test func anObscureTitleIsFoundBehindAPageOfNamesakes() async throws {
    lookup.state.withLock { state in
      state.titles += (100..<130).map { item("tmdb:movie:\($0)", "Home", 1800 + $0) }
      for key in 100..<129 { state.votes[String(key)] = 3 }
    }
    #expect(try await outcome("Home", 1929) == "129")
  }

  @Test func anEnglishNameIsFoundForAUserOfAnotherLanguage() async throws {
    lookup.state.withLock { $0.translations = ["1": "Die Motte"] }
    #expect(try await outcome("Moth", 2019) == "1")
    #expect(try await library.names() == ["Die Motte"])
  }

  @Test(arguments: [("Moth", "1"), ("Slack Water", "several")])
  func withNoVotesARatingTellsAFilmFromItsObscureNamesake(name: String, expected: String) async throws {
    lookup.state.withLock { state in
      state.countsVotes = false
      for index in [0, 7, 8] { state.titles[index].rating = 7 }
    }
    #expect(try await outcome(name, 2019).hasPrefix(expected))
  }

  @Test func anIDThatNoSourceInUseKnowsGivesWayToTheName() async throws {
    lookup.state.withLock { state in
      state.knowsTMDB = false
      state.titles = [item("imdb:movie:tt0000001", "Moth", 2019) { $0.overview = "A story." }]
    }
    try await library.importing("Title,Year,TMDb ID\nMoth,2019,1".utf8, lookup: lookup)
    #expect(try await onlyItem().overview == "A story.")
  }

  @Test(arguments: [[2008, 2009], [2009, 2008]])
  func theRowThatFitsExactlyGetsTheTitleWhicheverComesFirst(years: [Int]) async throws {
    for year in years {
      let file = "Name,Year,Letterboxd URI,Rating\nLate Bloom,\(year),https://boxd.it/\(year),4"
      try await library.importing(file.utf8, lookup: lookup)
    }
    let all = try await library.all().map {
      "\($0.item.year ?? 0) \($0.item.id.source) \($0.marks.doubt?.rawValue ?? "sure")"
    }
    #expect(all.sorted() == ["2008 local taken", "2009 tmdb sure"])
  }

  @Test(arguments: [("Moth,2019", true), ("Late Bloom,2009", false)])
  func aNamesakeWithAnotherIMDbIDIsAnotherFilm(row: String, isUnmatched: Bool) async throws {
    lookup.state.withLock { $0.titles[0].aliases = [ItemID(.imdb, .movie, "tt0000001")] }
    let report = try await library.importing("Const,Title,Year\ntt0000002,\(row)".utf8, lookup: lookup)
    #expect((report.unmatched == 1) == isUnmatched)
  }

  @Test func aTVDBIDIsProofWhateverTheName() async throws {
    lookup.state.withLock { $0.tvdbIDs = ["77": "Reactor"] }
    let row =
      #"{"item":{"id":"local:tv:a","name":"Réacteur","overview":"","genres":[],"aliases":[]},"otherIDs":["tvdb:tv:77"]}"#
    let file = #"{"format":"blossom-downloads","version":1,"items":[\#(row)]}"#
    let report = try await library.importing(file.utf8, named: "a.json", lookup: lookup)
    #expect(try await onlyItem().id.key == "6" && report.new == 1)
    #expect(try await library.importing(file.utf8, named: "a.json", lookup: lookup).unchanged == 1)
  }

  @Test func twinsInAFileAreNeverGuessedByTheRefresherEither() async throws {
    let file =
      "Date,Name,Year,Letterboxd URI,Rating\n2021-01-01,Moth,2019,https://boxd.it/a,5\n2022-01-01,Moth,2019,https://boxd.it/b,1"
    try await library.importing(file.utf8, lookup: lookup)
    _ = await library.refresher(lookup).run()
    #expect(try await library.all().map(\.marks.doubt) == [.twin, .twin])
  }

  @Test func theReportCountsTitlesAndNamesTheDoubtfulOnes() async throws {
    try await library.store.save(known("10"))
    try await library.store.save(known("14"))
    let file = """
      Title,Year,Watched Date,Your Rating
      Moth,2019,2020-01-01,8
      Moth,2019,2021-01-01,
      The Glassblower,1972,2020-02-02,
      Eight,1995,,
      Slack Water,2019,,
      ,,2020-01-01,
      """
    let dry = try await library.importing(file.utf8, lookup: lookup, dryRun: true)
    let report = try await library.importing(file.utf8, lookup: lookup)
    #expect(dry == report)
    #expect([report.new, report.updated, report.unchanged, report.guessed, report.unmatched] == [1, 1, 0, 1, 1])
    #expect([report.skipped.count, report.viewings, report.ratings, report.lists] == [1, 3, 1, 0])
    #expect(
      report.doubtful.map { "\($0.name) \($0.item.name) \($0.doubt)" } == [
        "Eight Ei8ht otherName", "Slack Water Slack Water several",
      ])
    let again = try await library.importing(file.utf8, lookup: lookup)
    #expect([again.new, again.updated, again.unchanged, again.viewings, again.ratings] == [0, 0, 2, 0, 0])
    #expect(try await library.names(.unmatched) == ["Ei8ht", "Slack Water"])
  }

  @Test(arguments: ["Slack Water,2019", "Salt Road,2020", "Nothing Known,2000"])
  func aChoiceKeepsTheHistoryAndIsNeverOverruled(row: String) async throws {
    let file = "Title,Year,Watched Date,Your Rating\n\(row),2020-05-05,7"
    try await library.importing(file.utf8, lookup: lookup)
    let before = try await library.store.snapshot()
    try await library.store.apply(.match(onlyItem(), to: Addition(known("9"))))
    try await library.store.apply(.undo)
    #expect(try await library.store.snapshot() == before)
    try await library.store.apply(.redo)
    #expect(try await library.importing(file.utf8, lookup: lookup).unchanged == 1)
    _ = await library.refresher(lookup).run()
    let all = try await library.all()
    #expect(all.map { "\($0.item.id.key) \($0.marks.rating ?? 0) \($0.marks.viewings)" } == ["9 7 1"])
    #expect(all[0].marks.doubt == nil)
  }

  @Test func aWrongGuessIsTakenFromTheTitleThatItJoined() async throws {
    try await library.store.save(known("4"))
    try await library.importing("Title,Year,Your Rating\nSalt Road,2020,3".utf8, lookup: lookup)
    try await library.store.apply(.match(onlyItem(), to: Addition(known("5"))))
    #expect(try await library.all().map { "\($0.item.id.key) \($0.marks.rating ?? 0)" } == ["5 3", "4 0"])
  }

  @Test func anySavedTitleCanBeRelinkedEvenToAnotherKind() async throws {
    try await library.store.rate(known("7"), 9)
    try await library.store.apply(.match(known("7"), to: Addition(known("6"))))
    #expect(try await library.marks(of: known("6"))?.rating == 9)
    #expect(try await library.marks(of: known("7")) == nil)
    let episode = Subject(try known("6"), .episode(EpisodeReference(season: 1, number: 1)), isListed: true)
    try await library.store.apply(.viewing(episode, .toggle))
    #expect(try await library.store.apply(.match(known("6"), to: Addition(known("7")))).refusal != nil)
  }

  @Test func savingTheRightFilmByHandOffersToLinkIt() async throws {
    try await library.importing("Title,Year,Watched\nSlack Water,2019,yes".utf8, lookup: lookup)
    let imported = try #require(try await library.store.apply(.save(known("8"), nil)).lookalike)
    #expect(try await library.store.count() == 2)
    try await library.store.apply(.match(imported, to: Addition(known("8"))))
    #expect(try await library.all().map { [$0.marks.isWatched, $0.marks.isToWatch] } == [[true, false]])
    #expect(try await library.store.apply(.save(known("1"), nil)).lookalike == nil)
  }

  @Test func anEpisodeIsFoundByItsNameOnlyWhereThatIsSure() {
    let episodes = [(1, 1, "Pilot"), (1, 2, "Lies & Secrets"), (2, 1, "Pilot")].map { season, number, name in
      var episode = Episode(id: "e\(season)\(number)", season: season, number: number)
      episode.name = name
      return episode
    }
    let index = EpisodeIndex(episodes)
    let asked = [(0, "lies and secrets"), (3, "Lies & Secrets"), (2, "Pilot"), (0, "Pilot"), (1, "Other")]
    let clues = asked.map { EpisodeClues(reference: EpisodeReference(season: $0, named: $1)) }
    #expect(index.places(of: clues) == [1, 1, 2, nil, nil])
  }

  @Test func withNoKeyAFilmsBareNameDoesNotGoToTheSeriesMadeFromIt() async throws {
    let titles = [("imdb:movie:tt0000001", 1987), ("tvmaze:tv:2", 2023)].map { id, year in
      item(id, "Cold Crush", year) { title in
        title.overview = "A story."
        title.rating = 7
      }
    }
    let lookup = ScriptedLookup(titles)
    lookup.state.withLock { $0.countsVotes = false }
    let library = TestLibrary()
    let report = try await library.importing("Cold Crush".utf8, named: "titles.txt", lookup: lookup)
    #expect(try await library.all().map(\.item.kind) == [.movie], "\(report)")
  }
}
