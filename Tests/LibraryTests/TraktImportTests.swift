import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct TraktImportTests {
  static let film = #""movie":{"title":"Paper Harbour","year":1984,"ids":{"trakt":7,"tmdb":1,"imdb":null,"plex":{}}}"#
  static let other = #""movie":{"title":"Tin Moon","year":2011,"ids":{"trakt":8,"tmdb":0,"imdb":"tt0000002"}}"#
  static let show = #""show":{"title":"Slow Ferry","year":2020,"ids":{"trakt":9,"tmdb":1,"tvdb":55}}"#
  static let play = #"{"id":1,"watched_at":"2024-03-14T12:00:00.000Z","action":"watch","type":"movie",\#(film)}"#

  static let export = TestExport([
    "watched-history-1.json": """
    [{"id":2,"watched_at":"2024-03-15T12:00:00.000Z","type":"episode","episode":{"season":1,"number":2},\(show)},
    \(play)]
    """,
    "watched-history-2.json": "[\(play)]",
    "watched-movies.json": #"[{"plays":2,"last_watched_at":"2024-03-14T12:00:00.000Z",\#(film)}]"#,
    "watched-shows.json": #"[{"plays":1,"last_watched_at":"2024-03-15T12:00:00.000Z","reset_at":null,\#(show)}]"#,
    "ratings-movies.json": #"[{"rated_at":"2024-04-16T12:00:00.000Z","rating":4,"type":"movie",\#(film)}]"#,
    "ratings-shows.json": #"[{"rated_at":"2024-04-16T12:00:00.000Z","rating":7,"type":"show",\#(show)}]"#,
    "ratings-seasons.json": """
    [{"rated_at":"2024-04-16T12:00:00.000Z","rating":6,"type":"season","season":{"number":1},\(show)}]
    """,
    "ratings-episodes.json": """
    [{"rated_at":"2024-04-16T12:00:00.000Z","rating":9,"type":"episode","episode":{"season":1,"number":2},\(show)}]
    """,
    "lists-watchlist.json": #"[{"rank":1,"listed_at":"2024-05-17T12:00:00.000Z","notes":"Ana says",\#(other)}]"#,
    "lists-lists.json": #"[{"name":"Top 10","description":"So far","ids":{"trakt":3,"slug":"top-10"}}]"#,
    "lists-list-3-top-10.json": """
    [{"rank":2,"listed_at":"2024-05-17T12:00:00.000Z","notes":"Wet",\(film)},
    {"rank":1,"listed_at":"2024-05-17T12:00:00.000Z","type":"person","person":{"name":"Someone"}}]
    """,
    "hidden-progress-watched.json": #"[{"hidden_at":"2024-06-18T12:00:00.000Z","type":"show",\#(show)}]"#,
    "comments-movies.json": "[]",
    "user-profile.json": #"{"username":"someone"}"#,
  ])

  @Test func theWholeExportComesIn() throws {
    let file = try Self.export.read()
    #expect(
      file.outline == [
        "Paper Harbour (1984) | tmdb:movie:1 | rated 4 | seen 2024-03-14 | seen | on Top 10 #2 “Wet”",
        "Slow Ferry (2020) | tmdb:tv:1 | tvdb:tv:55 | rated 7 | season 1 rated 6 | dropped | seen 1x2 2024-03-15 (9)",
        "Tin Moon (2011) | imdb:movie:tt0000002 | “Ana says”",
      ])
    #expect(file.formats == ["Trakt"] && file.rowCount == 12)
    #expect(file.skippedPlaces == ["watched-history-2.json item 1", "lists-list-3-top-10.json item 2"])
    #expect(file.unusedFiles == ["comments-movies.json", "user-profile.json"])
  }

  @Test func theOlderLayoutHasFoldersAndEpisodesInItsTotals() throws {
    let file = try TestExport([
      "lists/watchlist.json": #"[{"rank":1,"listed_at":"2024-05-17T12:00:00.000Z",\#(Self.other)}]"#,
      "lists/list-4-rainy-days.json": #"[{"rank":1,"listed_at":"2024-05-17T12:00:00.000Z",\#(Self.other)}]"#,
      "watched/watched-shows.json": """
      [{"plays":1,\(Self.show),"seasons":[{"number":2,"episodes":[
      {"number":3,"plays":1,"last_watched_at":"2023-02-19T12:00:00.000Z"}]}]}]
      """,
    ]).read()
    #expect(
      file.outline == [
        "Slow Ferry (2020) | tmdb:tv:1 | tvdb:tv:55 | seen 2x3 2023-02-19",
        "Tin Moon (2011) | imdb:movie:tt0000002 | on Rainy days #1",
      ])
  }

  @Test func theCSVGivesTheUsersRatingAndNeverThePublics() throws {
    let text = """
      rated_at,type,title,year,trakt_rating,trakt_id,tmdb_id,season_number,episode_number,rating
      2024-03-14T12:00:00Z,movie,Paper Harbour,1984,8.1,7,1,,,4
      2024-03-14T12:00:00Z,episode,Slow Ferry,2020,7.7,9,1,1,2,5
      2024-03-14T12:00:00Z,show,Low Sun,2021,7.7,10,2,,,3
      """
    let file = try TestExport(["ratings.csv": text]).read()
    #expect(
      file.outline == [
        "Low Sun (2021) | tmdb:tv:2 | rated 3",
        "Paper Harbour (1984) | tmdb:movie:1 | rated 4 | seen ~2024-03-14",
        "Slow Ferry (2020) | tmdb:tv:1 | seen 1x2 ~2024-03-14 (5)",
      ])
    #expect(file.unusedColumns.map(\.names) == [["trakt_rating"]])
  }

  @Test func aRatedShowOrOneWithOnlyATotalIsNotMarkedWatched() throws {
    #expect(try Self.export.only("ratings-shows.json").read().rows.map(\.isWatched) == [false])
    let file = try Self.export.only("watched-shows.json").read()
    #expect(file.rows.map(\.isWatched) == [false])
    #expect(file.notes.map { $0.contains("watched-history") } == [true])
  }

  @Test func twoShowsThatShareOnlyOneOfTheirIdsStayApart() throws {
    let text = """
      [{"rated_at":"2024-04-16T12:00:00Z","rating":7,"show":{"title":"Tales","ids":{"tmdb":1,"tvdb":55}}},
      {"rated_at":"2024-04-16T12:00:00Z","rating":3,"show":{"title":"More Tales","ids":{"tmdb":2,"tvdb":55}}}]
      """
    #expect(
      try TestExport(["ratings-shows.json": text]).read().outline == [
        "More Tales | tmdb:tv:2 | rated 3", "Tales | tmdb:tv:1 | tvdb:tv:55 | rated 7",
      ])
  }

  @Test func aPartialExportSaysSo() throws {
    let file = try TestExport(["watched-history.json": "[\(Self.play)]", "_errors.json": #"["lists"]"#]).read()
    #expect(file.notes.map { $0.contains("partial") } == [true])
  }

  @Test(arguments: ["[\(play),\n{\"id\":", "[\n" + play.dropLast(9)])
  func aFileThatIsCutShortStopsTheImportByName(text: String) {
    #expect(throws: FileError.brokenExport(file: "watched-history-2.json", .malformed(line: 2))) {
      try TestExport(["watched-history-1.json": "[\(Self.play)]", "watched-history-2.json": text]).read()
    }
  }

  @Test func seasonRatingsAndNotesTravelInBlossomsExport() async throws {
    let library = TestLibrary()
    try await library.importing(Self.export.zipped)
    let text = try await library.exported(.json).text
    #expect(text.contains(#""seasonRatings":[{"rating":6,"season":1}]"#))
    #expect(text.contains(#""note":"Ana says""#) && text.contains(#""note":"Wet""#))
    let other = TestLibrary()
    try await other.importing(text.utf8)
    #expect(try await other.exported(.json).text == text)
  }

  @Test func aSeasonsRatingFollowsALaterExport() async throws {
    let library = TestLibrary()
    try await library.importing(Self.export.zipped)
    let changed = Self.export.changing { $0.replacing(#""rating":6"#, with: #""rating":2"#) }
    #expect(try await library.importing(changed.zipped).corrected == 1)
    #expect(try await library.exported(.json).text.contains(#"{"rating":2,"season":1}"#))
  }

  @Test(arguments: [
    ("rated_at,type,title,rating\n2024-03-14,movie,Salt,4", "Salt | rated 4 | seen ~2024-03-14"),
    ("watched_at,type,title,tmdb_id\n2024-03-14,Film,Salt,1", "Salt | tmdb:movie:1 | seen 2024-03-14"),
    (
      "watched_at,type,title,tmdb_id,season,episode\n2024-03-14,episode,Pier,1,1,2",
      "Pier | tmdb:tv:1 | seen 1x2 2024-03-14"
    ),
  ])
  func aCSVWithFewerOrOtherColumnsIsStillTrakts(text: String, expected: String) throws {
    #expect(try TestExport(["a.csv": text]).read().outline == [expected])
  }
}
