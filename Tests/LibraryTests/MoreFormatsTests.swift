import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// The exports of Prime Video, SeriesGuide and Douban, and the formats that are refused by name.
struct MoreFormatsTests {
  @Test func primeVideosScriptGivesFilmsAndNumberedEpisodes() throws {
    let file = try TestExport([
      "watch-history-export-1.csv": """
      Date Watched,Type,Title,Episode Title,Path
      2024-03-15 12:00:00.000,Series,Slow Ferry - Season 2,Episode 3: Fog,/a
      2024-03-14 12:30:00.000,Movie,Paper Harbour (4K UHD),,/b
      2024-03-14 12:00:00.000,Movie,Paper Harbour,,/b
      2024-03-13 12:00:00.000,Series,Slow Ferry - Season 1,,/c
      """
    ]).read()
    #expect(file.outline == ["Paper Harbour | seen 2024-03-14", "Slow Ferry | seen 2x3 2024-03-15"])
    #expect(file.formats == ["Prime Video"] && file.skippedPlaces == ["line 5"])
  }

  @Test func amazonsOwnFileLeavesOutTrailersAndShortPlays() throws {
    let file = try TestExport([
      "Viewing History.csv": """
      Playback Start Datetime (UTC),Seconds Viewed,Material Type Description,Title
      2024-03-15T12:00:00Z,2400,Feature,Low Tide-X-Ferry - Season 2
      2024-03-14T12:00:00Z,600,Trailer,Tin Moon
      2024-03-14T12:00:00Z,20,Feature,Paper Harbour
      """
    ]).read()
    #expect(file.outline == ["X-Ferry | seen 2xLow Tide 2024-03-15"])
    #expect(file.skippedPlaces == ["line 3", "line 4"])
  }

  @Test func seriesGuideGivesTheUsersRatingsAndPlaysWithoutDays() throws {
    let file = try TestExport([
      "seriesguide-shows.json": """
      [{"tmdb_id":1,"title":"Slow Ferry","rating":8.4,"rating_user":6,"hidden":true,"seasons":[{"season":1,"episodes":[
      {"episode":1,"watched":true,"plays":2},{"episode":2,"watched":false,"skipped":true}]}]}]
      """,
      "seriesguide-movies.json": #"[{"tmdb_id":2,"title":"Tin Moon","in_watchlist":false,"watched":true,"plays":1}]"#,
      "seriesguide-lists.json": #"[{"list_id":"b","name":"Boats","items":[{"type":"tmdb-show","externalId":"1"}]}]"#,
    ]).read()
    #expect(
      file.outline == [
        "Slow Ferry | tmdb:tv:1 | rated 6 | dropped | seen 1x1 | seen 1x1 | on Boats #0",
        "Tin Moon | tmdb:movie:2 | seen",
      ])
    #expect(file.formats == ["SeriesGuide"])
  }

  @Test func doubansPublicRatingIsNeverTheUsers() throws {
    let file = try TestExport([
      "movie.csv": """
      id,title,rating,star,star_time,pubdate,url,comment
      1,纸港,8.7,3,2020-01-02 12:00:00,1984-05-01,https://movie.douban.example/1,
      2,锡月,9.1,,2020-01-03 12:00:00,2011,https://movie.douban.example/2,
      3,慢船 第十二季,7.0,4,2020-01-04 12:00:00,2019,https://movie.douban.example/3,
      4,一本书,7.0,4,2020-01-04 12:00:00,2019,https://book.douban.example/4,
      """
    ]).read()
    #expect(file.rows.map(\.rating) == [6, nil, nil])
    #expect(file.rows.map(\.show.seasonRatings) == [[:], [:], [12: 8]])
    #expect(file.formats == ["Douban"] && file.skippedPlaces == ["line 5"])
  }

  @Test func tvTimesOlderTablesGiveEpisodesAndShowRatings() throws {
    let file = try TestExport([
      "tv_show_rate.csv": "tv_show_id,tv_show_name,rating\n55,Slow Ferry,4.5",
      "seen_episode.csv": """
      episode_id,tv_show_name,episode_season_number,episode_number,created_at
      9,Slow Ferry,1,2,2019-01-03 12:00:00
      """,
    ]).read()
    #expect(file.outline == ["Slow Ferry | tvdb:tv:55 | rated 9 | seen 1x2 2019-01-03"])
  }

  @Test func aColumnOfAveragesGivesWayToTheUsersOwn() throws {
    let file = try ownFile("Title,Rating,Score\nSalt,7.83,6\nThaw,6.12,9", named: "films.csv")
    #expect(file.rows.map(\.rating) == [6, 9])
  }

  @Test func aScoreOfZeroOnADayOfRatingIsTheLowestRating() throws {
    let table =
      "Score,Film Name,Year,Date Rated\n0,Salt,1999,2020-01-02\n85,Thaw,1996,2020-01-03\n70,Fog,1990,2020-01-04"
    let file = try ownFile(table, named: "rankings.csv")
    #expect(file.rows.map(\.rating) == [1, 9, 7])
    #expect(file.rows.map(\.isWatched) == [true, true, true])
  }

  @Test func aTablesHeadingSaysWhatItHolds() throws {
    let text = """
      ## Finished anime movies
      | Title | Year |
      |---|---|
      | Salt | 1999 |

      ## Manga
      | Title | Year |
      |---|---|
      | Thaw | 1996 |
      """
    let file = try ownFile(text, named: "log.md")
    #expect(file.sketches == ["Salt|1999|watched"] && file.skippedPlaces == ["line 9"])
  }

  @Test(arguments: [(DateOrder.dayFirst, "2024-02-01"), (.monthFirst, "2024-01-02")])
  func theUserSettlesADateThatReadsBothWays(order: DateOrder, day: String) throws {
    let bytes = Bytes("Title,Watched Date\nSalt,01/02/2024".utf8)
    let file = try FileParser.parse(bytes, named: "a.csv", options: ImportOptions(dateOrder: order))
    #expect(file.sketches == ["Salt|watched \(day)"])
    let error = #expect(throws: FileError.self) { try FileParser.parse(bytes, named: "a.csv") }
    #expect(error?.description.contains("--dates") == true)
  }

  @Test(arguments: [
    (#"<?xml version="1.0"?><myanimelist><anime/></myanimelist>"#, "MyAnimeList's export"),
    (#"<?xml version="1.0"?><films/>"#, "This is XML"), (#"{"library":[{"x":1}]}"#, "This JSON"),
  ])
  func anotherFormatIsRefusedAsThatAndNotAsDamaged(text: String, name: String) {
    let error = #expect(throws: FileError.self) { try ownFile(text, named: "export") }
    #expect(error?.description.contains(name) == true && error?.description.contains("does not read") == true)
  }

  @Test func aTableOfOnesOwnWithPrimeVideosHeadingsIsReadAsItIsMeant() throws {
    let table = """
      Date Watched,Type,Title,Episode
      2024-02-10,Series,Slow Ferry,3
      2024-02-11,Series,Slow Ferry,S2E1
      2024-02-12,Manga,Thaw,
      """
    let file = try ownFile(table, named: "mine.csv")
    #expect(file.outline == ["Slow Ferry | seen 1x3 2024-02-10 | seen 2x1 2024-02-11"])
    #expect(file.skippedPlaces == ["line 4"])
  }

  @Test(arguments: [("Marsh", 1), ("A. Marsh", 1), ("\"Marsh, Ana\"", 1), ("Bo Marsh", 2)])
  func aDirectorWrittenInTwoWaysMakesNoSecondFilm(second: String, films: Int) throws {
    let table = "Title,Year,Director,Watched Date\nSalt,1999,Ana Marsh,2020-01-01\nSalt,1999,\(second),2021-01-01"
    #expect(try ownFile(table, named: "films.csv").rows.count == films)
  }

  @Test func aTagInBackticksGivesTheKind() throws {
    let file = try ownFile("- Salt `movie`\n- Slow Ferry `show`\n- Thaw `manga`", named: "list.md")
    #expect(file.sketches == ["Salt", "Slow Ferry|tv"] && file.skippedPlaces == ["line 3"])
  }
}
