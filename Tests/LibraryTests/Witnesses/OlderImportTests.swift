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

  @Test func aMisreadTitleThatWasDeletedStaysDeleted() async throws {
    let old = try await importOlder("Frost Harbour", kind: .movie, viewings: [ImportedViewing()], rating: 9)
    try await library.store.apply(.remove([old]))
    try await library.importing(Self.douban.utf8)
    #expect(try await library.names().isEmpty)
  }
}
