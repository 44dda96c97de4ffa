import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct TVTimeImportTests {
  static let export = TestExport([
    "tracking-prod-records-v2.csv": """
    created_at,key,s_id,s_no,ep_no,rewatch_count,series_name,is_followed,is_for_later,is_archived
    2021-11-13 12:00:00,tracking-stats,,,,,,,,
    2024-03-14 12:00:00,watch-episode-a,55,1,2,1,Slow Ferry (2020),,,
    2024-03-13 12:00:00,user-series-a,55,,,,Slow Ferry (2020),true,true,false
    2024-03-13 12:00:00,user-series-b,56,,,,Low Sun,true,false,true
    """,
    "tracking-prod-records.csv": """
    uuid,type,movie_name,release_date,created_at
    u1,watch,Paper Harbour,1984-05-01 00:00:00,2023-01-15 12:00:00
    u2,towatch,Tin Moon,0001-01-01 00:00:00,2023-01-16 12:00:00
    """,
    "followed_tv_show.csv": "tv_show_id,tv_show_name,archived\n57,Night Bus,0",
    "ratings-live-votes.csv": "uuid,vote_key,movie_name\nu1,u1-0-29,Paper Harbour",
    "lists-prod-lists.csv": """
    s_key,name,objects
    k,Boats,[map[created_at:1.7e+09 id:55 type:series] map[type:movie uuid:u1] map[type:movie uuid:u9]]
    """,
    "access_token.csv": "user_id,token\n1,x",
  ])

  static let tables = TestExport([
    "tvtime-series.csv": "uuid,tvdb_id,imdb_id,title,status,created_at\ns,55,,Slow Ferry,stopped,2024-03-13T12:00:00Z",
    "tvtime-series-episodes.csv": """
    series_tvdb_id,series_imdb_id,title,season,episode,is_watched,watched_at,rewatch_count,special
    55,,Slow Ferry,1,2,true,2024-03-14 12:00:00,0,false
    55,,Slow Ferry,1,3,false,,0,false
    55,,Slow Ferry,1,3,true,2024-03-15 12:00:00,0,true
    """,
    "tvtime-movies.csv": """
    uuid,tvdb_id,imdb_id,title,year,watched_at,is_watched,rewatch_count
    u1,8,tt0000001,Paper Harbour,1984,2023-01-15T12:00:00Z,true,0
    u2,9,,Tin Moon,2011,,false,0
    """,
  ])

  static let documents = TestExport([
    "tvtime-series.json": """
    [{"uuid":"s","id":{"tvdb":55,"imdb":null},"title":"Slow Ferry","status":"stopped","seasons":[{"number":1,"episodes":[
    {"number":2,"is_watched":true,"watched_at":"2024-03-14 12:00:00"},{"number":3,"is_watched":false},
    {"number":3,"special":true,"is_watched":true,"watched_at":"2024-03-15 12:00:00"}]}]}]
    """,
    "tvtime-movies.json": """
    [{"id":{"tvdb":8,"imdb":"tt0000001"},"title":"Paper Harbour","year":1984,"is_watched":true,
    "watched_at":"2023-01-15T12:00:00Z"},{"id":{"tvdb":9},"title":"Tin Moon","year":2011,"is_watched":false}]
    """,
  ])

  @Test func theGDPRExportComesIn() throws {
    let file = try Self.export.read()
    #expect(
      file.outline == [
        "Low Sun | tvdb:tv:56 | dropped",
        "Night Bus | tvdb:tv:57",
        "Paper Harbour (1984) | rated 8 | seen 2023-01-15 (8) | on Boats #1",
        "Slow Ferry (2020) | tvdb:tv:55 | paused | seen 1x2 2024-03-14 | seen 1x2 | on Boats #0",
        "Tin Moon",
      ])
    #expect(file.formats == ["TV Time"] && file.rowCount == 8)
    #expect(file.skippedPlaces == ["tracking-prod-records-v2.csv line 2"] && file.unusedFiles == ["access_token.csv"])
    #expect(file.notes.map { $0.contains("entry 3 of “Boats”") } == [true])
  }

  @Test(arguments: [tables.files, documents.files, tables.files.merging(documents.files) { first, _ in first }])
  func theOtherFamilyMarksOnlyWhatWasWatched(files: [String: String]) throws {
    #expect(
      try TestExport(files).read().outline == [
        "Paper Harbour (1984) | imdb:movie:tt0000001 | tvdb:movie:8 | seen 2023-01-15",
        "Slow Ferry | tvdb:tv:55 | dropped | seen 1xSpecial 3 2024-03-15 | seen 1x2 2024-03-14",
        "Tin Moon (2011) | tvdb:movie:9",
      ])
  }

  @Test func aShowThatAListKnowsOnlyByItsIdGetsItsNameLater() async throws {
    let library = TestLibrary()
    for path in ["lists-prod-lists.csv", "tracking-prod-records-v2.csv"] {
      try await library.importing(try #require(Self.export.files[path]).utf8, named: path)
    }
    #expect(try await library.names().sorted() == ["Low Sun", "Slow Ferry"])
  }

  @Test func aShowThatIsNoLongerFollowedIsDropped() throws {
    let export = TestExport(["followed_tv_show.csv": "tv_show_id,tv_show_name,active\n5,Low Sun,0\n6,Pier,1"])
    #expect(try export.read().outline == ["Low Sun | tvdb:tv:5 | dropped", "Pier | tvdb:tv:6"])
  }
}
