import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// Importing a file again that store 2 had misread.
struct OlderImportTests {
  static let douban = """
    id,title,rating,star,star_time,pubdate,url
    1,Frost Harbour,8.7,3,2020-01-02 12:00:00,1990-05-01,https://movie.douban.example/1
    """

  let library = TestLibrary()

  /// Writes a row as store 2 did, which kept no witness.
  @discardableResult
  private func importOlder(_ name: String, kind: Kind, viewings: [ImportedViewing], rating: Int? = nil) async throws
    -> Item
  {
    var row = ImportRow(item: try #require(Item(importedName: name, year: nil, kind: kind, ids: [])))
    row.viewings = viewings
    row.rating = rating
    var batch = ImportBatch()
    batch.add(row)
    _ = try await Importer(library: library.store, lookup: nil).run(batch, dryRun: false) { _ in }
    return row.item
  }

  @Test(arguments: [nil, 2]) func doubansPublicRatingGivesWayUnlessTheUserHasRatedIt(own: Int?) async throws {
    let old = try await importOlder("Frost Harbour", kind: .movie, viewings: [ImportedViewing()], rating: 9)
    if let own { try await library.store.rate(old, own) }
    for _ in 0..<2 { try await library.importing(Self.douban.utf8) }
    #expect(try await library.ratings() == [own ?? 6])
    #expect(try await library.evenings() == ["Frost Harbour ~2020-01-02"])
  }

  @Test func primeVideosSeasonBecomesEpisodesOfItsShow() async throws {
    try await importOlder("Slow Ferry - Season 1", kind: .tv, viewings: [ImportedViewing(day: Day("2021-03-04"))])
    let file =
      "Date Watched,Type,Title,Episode Title\n2021-03-04 12:00:00.000,Series,Slow Ferry - Season 1,Episode 2: Thaw"
    try await library.importing(file.utf8, lookup: Serial.lookup())
    #expect(try await library.evenings() == ["Thaw 2021-03-04"])
    #expect(try await library.names() == ["Slow Ferry"])
    try await library.store.apply(.undo)
    #expect(try await library.names() == ["Slow Ferry - Season 1"])
  }

  @Test func aSpinOffsEpisodeLeavesTheShowThatItWasFiledUnder() async throws {
    let title = "Slow Ferry: Night Crew: Flood"
    let day = Day("2021-03-04")
    let standIn = try await importOlder(title, kind: .movie, viewings: [ImportedViewing(day: day)])
    try await library.store.apply(.remove([standIn]))
    let named = EpisodeReference(season: 0, named: "Night Crew: Flood")
    try await importOlder("Slow Ferry", kind: .tv, viewings: [ImportedViewing(day: day, episode: named)])
    let spinOff = item("tmdb:tv:2", "Slow Ferry: Night Crew", 2021) { $0.overview = "A story." }
    let lookup = ScriptedLookup([Serial.show, spinOff])
    lookup.state.withLock { $0.guides = [spinOff.name: Serial.guide(firstID: 300)] }
    let file = "Title,Date\n\(title),2021-03-04"
    for _ in 0..<2 {
      #expect(try await library.importing(file.utf8, named: "netflix.csv", lookup: lookup).deleted == 0)
    }
    #expect(try await library.names() == [spinOff.name])
    #expect(try await library.evenings() == ["Flood 2021-03-04"])
  }

  @Test func namesWithTagsGiveWayToTheTitlesThatWereMeant() async throws {
    try await importOlder("Salt `movie`", kind: .movie, viewings: [ImportedViewing(day: Day("2021-03-04"))])
    try await importOlder("Ferry `show`", kind: .movie, viewings: [])
    try await importOlder("Thaw `manga`", kind: .movie, viewings: [ImportedViewing()])
    try await importOlder("Fog watched 2021-01-01", kind: .movie, viewings: [])
    let list = "- 2021-03-04 Salt `movie`\n- [ ] Ferry `show`\n- [x] Thaw `manga`\n- Fog watched 2021-01-01"
    for _ in 0..<2 { try await library.importing(list.utf8, named: "list.md") }
    #expect(try await library.names().sorted() == ["Ferry", "Fog", "Salt"])
    #expect(try await library.evenings() == ["Fog 2021-01-01", "Salt 2021-03-04"])
    try await library.store.apply(.undo)
    #expect(try await library.names().count == 4)
  }

  @Test(arguments: ["movie", "show"]) func aMisreadTitleThatWasEditedGetsItsRightName(tag: String) async throws {
    try await importOlder("Salt `\(tag)`", kind: .movie, viewings: [ImportedViewing(day: Day("2021-03-04"))])
    try await library.editFirstViewing { $0.note = "Wet." }
    for _ in 0..<2 { try await library.importing("- 2021-03-04 Salt `\(tag)`".utf8, named: "list.md") }
    #expect(try await library.names() == ["Salt"])
    #expect(try await library.evenings() == ["Salt 2021-03-04"])
    #expect(try await library.notes() == ["Wet."])
  }

  @Test(arguments: [("list.md", 1), ("films.md", 2)])
  func aShowThatWasTakenForAFilmGivesWayIfItCameFromThisFile(name: String, titles: Int) async throws {
    try await library.importAsStore2(ownFile("- [x] Ferry (2020)", named: name), named: name)
    try await library.importing("## Drama series\n- [x] Ferry (2020)".utf8, named: "list.md")
    #expect(try await library.names().count == titles)
  }

  @Test(arguments: [
    ("Salt\nFog\n", ["Ferry", "Salt"]), ("Tin\nMoth\n", ["Ferry", "Ferry", "Moth", "Salt", "Thaw", "Tin"]),
  ])
  func whatATablesHeadingRulesOutGivesWayIfItCameWithTheRest(others: String, left: [String]) async throws {
    try await library.importAsStore2(ownFile("Title\n\(others)Thaw\nFerry", named: "a.csv"), named: nil)
    let tables = [("Films", "Salt"), ("Manga", "Thaw |\n| Fog"), ("Series", "Ferry")].map { heading, names in
      "## \(heading)\n\n| Title |\n|---|\n| \(names) |\n"
    }
    for _ in 0..<2 { try await library.importing(tables.joined(separator: "\n").utf8, named: "list.md") }
    #expect(try await library.names().sorted() == left)
  }

  @Test func aFilmAndAShowOfOneNameInOneFileStayTwo() async throws {
    let file = "## Watched films\n\n| Title |\n|---|\n| Ferry |\n| Salt |\n\n## Series\n\n| Title |\n|---|\n| Ferry |\n"
    for _ in 0..<2 { try await library.importing(file.utf8, named: "list.md") }
    #expect(try await library.names().sorted() == ["Ferry", "Ferry", "Salt"])
  }

  @Test func amazonsOwnFileLeavesNoFilmsNamedAfterEpisodes() async throws {
    let cells = ["Thaw-Slow Ferry - Season 1", "Salt (4K UHD)", "Not available", "Fog"]
    for name in cells { try await importOlder(name, kind: .movie, viewings: []) }
    let rows = cells.map { "\($0),2021-03-04T12:00:00Z,3000" }
    let file = (["Title,Playback Start Datetime (UTC),Seconds Viewed"] + rows).joined(separator: "\n")
    for _ in 0..<2 { try await library.importing(file.utf8) }
    #expect(try await library.names().sorted() == ["Fog", "Salt", "Slow Ferry"])
    #expect(try await library.evenings().count == 3)
  }

  @Test func anEditedViewingOfAMisreadSeasonStaysAndIsNamed() async throws {
    try await importOlder("Slow Ferry - Season 1", kind: .tv, viewings: [ImportedViewing(day: Day("2021-03-04"))])
    try await library.editFirstViewing { $0.note = "Wet." }
    let file =
      "Date Watched,Type,Title,Episode Title\n2021-03-04 12:00:00.000,Series,Slow Ferry - Season 1,Episode 2: Thaw"
    let report = try await library.importing(file.utf8)
    #expect(report.notes.contains { $0.hasPrefix("An earlier import misread “Slow Ferry - Season 1”.") })
    #expect(try await library.notes() == ["Wet."])
  }

  @Test func aScoreOfZeroThatWasDroppedComesInOnce() async throws {
    try await importOlder("Salt", kind: .movie, viewings: [])
    for _ in 0..<2 { try await library.importing("Score,Film Name,Date Rated\n0,Salt,2021-03-04".utf8) }
    #expect(try await library.evenings() == ["Salt ~2021-03-04"])
    #expect(try await library.ratings() == [1])
  }

  @Test func aMisreadTitleThatWasDeletedStaysDeleted() async throws {
    let old = try await importOlder("Frost Harbour", kind: .movie, viewings: [ImportedViewing()], rating: 9)
    try await library.store.apply(.remove([old]))
    try await library.importing(Self.douban.utf8)
    #expect(try await library.names().isEmpty)
  }
}
