import Platform
import Testing

@testable import Formats
@testable import Library

/// Files whose meaning is only in their names.
struct UnclearFileTests {
  private let letterboxd = "Date,Name,Year,Letterboxd URI\n2020-01-15,Salt,1999,https://boxd.it/b"
  private let traktList = #"[{"rank":1,"listed_at":"2024-03-14T12:00:00Z","movie":{"title":"Salt","year":1999}}]"#
  private let traktHidden = #"[{"hidden_at":"2024-03-14T12:00:00Z","type":"show","show":{"title":"Pier"}}]"#

  @Test(arguments: ["/dev/stdin", "/dev/fd/63", "watched-and-watchlist.csv"])
  func letterboxdsFilmsAreRefusedUnderANameThatDoesNotTell(name: String) {
    #expect(throws: FileError.unclear(file: nil, .letterboxdFilms)) { try TestExport([name: letterboxd]).read() }
  }

  @Test func aFileOfTheUsersNamingIsNeitherWatchedNorWantedAndIsSaidToBe() throws {
    let file = try TestExport(["weekend.csv": letterboxd]).read()
    #expect(file.outline == ["Salt (1999)"])
    #expect(file.rows.map(\.isWanted) == [false])
    #expect(file.notes.map { $0.contains("Everything") } == [true])
  }

  @Test(arguments: [
    ("watched (1).csv", "Salt (1999) | seen ~2020-01-15"), ("my watchlist.csv", "Salt (1999)"),
    ("not-watched.csv", "Salt (1999)"), ("likes.csv", "Salt (1999) | on Likes"),
  ])
  func aNameSaysWhichOfLetterboxdsFilesItIs(name: String, row: String) throws {
    #expect(try TestExport([name: letterboxd]).read().outline == [row])
  }

  @Test(arguments: ["/dev/stdin", "trakt.json"])
  func traktsListsAndHiddenShowsAreRefusedUnderANameThatDoesNotTell(name: String) {
    #expect(throws: FileError.unclear(file: nil, .traktList)) { try TestExport([name: traktList]).read() }
    #expect(throws: FileError.unclear(file: nil, .traktHidden)) { try TestExport([name: traktHidden]).read() }
  }

  @Test func traktsTableOfAListIsRefusedInAPipe() {
    let export = TestExport(["/dev/stdin": "rank,listed_at,type,title,trakt_id\n1,2024-03-14T12:00:00Z,movie,Salt,1"])
    #expect(throws: FileError.unclear(file: nil, .traktList)) { try export.read() }
  }

  @Test func theNamesThatTraktsRefusalsAdviseWork() throws {
    #expect(try TestExport(["watchlist.json": traktList]).read().outline == ["Salt (1999)"])
    #expect(try TestExport(["list-wet-days.json": traktList]).read().outline == ["Salt (1999) | on Wet days #1"])
    #expect(try TestExport(["hidden-progress-watched.json": traktHidden]).read().outline == ["Pier | dropped"])
  }

  @Test func anUnclearFileInTraktsExportCostsOnlyItself() throws {
    let file = try TestExport(["odd.json": traktList, "hidden-progress-watched.json": traktHidden]).read()
    #expect(file.outline == ["Pier | dropped"])
    #expect(file.skippedPlaces == ["odd.json item 1"])
  }

  @Test func titlesAndDatesAreNetflixsOnlyByTheirNameOrAnEpisode() throws {
    let table = "Title,Date\nSalt,2024-03-14"
    #expect(throws: FileError.unclear(file: nil, .titlesAndDates)) { try TestExport(["films.csv": table]).read() }
    #expect(try TestExport(["netflix.csv": table]).read().formats == ["Netflix"])
    #expect(try TestExport(["films.csv": table + "\nPier: Season 1: Fog,2024-03-13"]).read().formats == ["Netflix"])
  }

  @Test(arguments: [("watched-date=Date", "Salt | seen 2024-03-14"), ("added=Date", "Salt")])
  func theColumnsThatTheRefusalAdvisesWork(columns: String, row: String) throws {
    let bytes = Bytes("Title,Date\nSalt,2024-03-14".utf8)
    #expect(try FileParser.parse(bytes, named: "films.csv", options: ImportOptions(columns: columns)).outline == [row])
  }
}
