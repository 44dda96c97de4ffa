import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct SimklImportTests {
  static let export = TestExport([
    "SimklBackup.json": """
    {"shows":[
    {"status":"hold","user_rating":7,"last_watched":"S01E02","show":{"title":"Slow Ferry","ids":{"simkl":1,"tmdb":"1"}},
    "seasons":[{"number":1,"episodes":[{"number":1,"watched_at":"1970-01-01T00:00:01Z"},
    {"number":2,"watched_at":"2024-03-14T12:00:00Z"}]}]},
    {"status":"completed","last_watched_at":"2023-01-15T12:00:00Z","show":{"title":"Low Sun","ids":{"tvdb":"56"}}}],
    "anime":[
    {"status":"completed","anime_type":"tv","show":{"title":"Kite 2","year":2019,"ids":{"simkl":4,"tmdb":"3"}}},
    {"status":"dropped","anime_type":"tv","show":{"title":"Kite","year":2017,"ids":{"simkl":3,"tmdb":"3"}}}],
    "movies":[{"status":"plantowatch","movie":{"title":"Tin Moon","year":2011,"ids":{"simkl":5,"tmdb":"2"}}}]}
    """
  ])

  static let table = TestExport([
    "backup.csv": """
    SIMKL_ID,Title,Type,Year,Watchlist,LastEpWatched,WatchedDate,Rating,Memo,TVDB,TMDB,IMDB
    1,Slow Ferry,tv show,2020,watching,s2e3,03-04-2024 20:00:00,,,,1,
    2,Paper Harbour,movie,1984,completed,,01-02-2023 20:00:00,4,Wet,,1,
    """
  ])

  @Test func theBackupComesInAndALaterSeasonOfAnAnimeMarksNoOther() throws {
    let file = try Self.export.read()
    #expect(
      file.outline == [
        "Kite (2017) | tmdb:tv:3 | dropped",
        "Kite 2 (2019) | simkl:tv:4 | seen",
        "Low Sun | tvdb:tv:56 | seen 2023-01-15",
        "Slow Ferry | tmdb:tv:1 | rated 7 | paused | seen 1x1 | seen 1x2 2024-03-14",
        "Tin Moon (2011) | tmdb:movie:2",
      ])
    #expect(file.formats == ["Simkl"] && file.rowCount == 5)
  }

  @Test func aLaterSeasonWithTheShowsOwnNumbersJoinsIt() throws {
    let text = """
      {"anime":[{"status":"watching","anime_type":"tv","show":{"title":"Kite","year":2017,"ids":{"simkl":3,"tvdb":"5"}}},
      {"status":"watching","anime_type":"tv","show":{"title":"Kite 2","year":2019,"ids":{"simkl":4,"tvdb":"5"}},
      "seasons":[{"number":1,"episodes":[{"number":1,"tvdb":{"season":2,"episode":1}}]}]}]}
      """
    #expect(try TestExport(["SimklBackup.json": text]).read().outline == ["Kite (2017) | tvdb:tv:5 | seen 2x1"])
  }

  @Test func theCSVLeavesEarlierEpisodesToAService() throws {
    let file = try Self.table.read()
    #expect(
      file.outline == [
        "Paper Harbour (1984) | tmdb:movie:1 | rated 4 | seen 2023-01-02 (4) “Wet”",
        "Slow Ferry (2020) | tmdb:tv:1 | seen 2x3 2024-03-04",
      ])
    let last = EpisodeReference(season: 2, number: 3)
    #expect(file.looseEpisodes.map(\.clue) == [.allBefore(last, show: ItemID(.tmdb, .tv, "1"))])
  }
}

struct YamtrackImportTests {
  static let export = TestExport([
    "yamtrack.csv": """
    media_id,source,media_type,title,image,season_number,episode_number,score,progress,status,end_date,notes
    1,tmdb,tv,Slow Ferry,x,,,7.0,3,Paused,,
    1,tmdb,season,Slow Ferry,x,1,,6.0,2,Completed,2024-02-13,
    1,tmdb,episode,Slow Ferry,x,2,1,,,,2024-03-14,
    1,tmdb,movie,Paper Harbour,x,,,4.0,1,Completed,2023-01-15,Wet
    2,tmdb,movie,Tin Moon,x,,,,0,Planning,,Ana says
    3,tmdb,movie,Salt,x,,,,0,Dropped,,
    9,igdb,game,Ferry Simulator,x,,,9.0,1,Completed,,
    """
  ])

  @Test func showsSeasonsEpisodesAndFilmsComeIn() throws {
    let file = try Self.export.read()
    #expect(
      file.outline == [
        "Paper Harbour | tmdb:movie:1 | rated 4 | seen 2023-01-15 (4) “Wet”",
        "Salt | tmdb:movie:3 | on Dropped",
        "Slow Ferry | tmdb:tv:1 | rated 7 | season 1 rated 6 | paused | seen 2x1 2024-03-14 | seen 1x1 ~2024-02-13 "
          + "| seen 1x2 ~2024-02-13",
        "Tin Moon | tmdb:movie:2 | “Ana says”",
      ])
    #expect(file.formats == ["Yamtrack"] && file.rowCount == 6 && file.skippedPlaces == ["line 8"])
    #expect(file.unusedColumns.map(\.names) == [["image"]])
  }
}

struct TMDBImportTests {
  static let export = TestExport([
    "export.csv": """
    TMDb ID,IMDb ID,Type,Name,Release Date,Season Number,Episode Number,Rating,Your Rating,Date Rated
    2,,movie,Tin Moon,2011-01-01T00:00:00Z,,,7.9,,2024-03-14T12:00:00Z
    1,,movie,Paper Harbour,1984-05-01T00:00:00Z,,,7.9,4,2024-03-14T12:00:00Z
    1,,tv,Slow Ferry,2020-05-01T00:00:00Z,,,7.9,7,2024-03-14T12:00:00Z
    77,tt0000077,tv,Slow Ferry S1E2,2020-05-08T00:00:00Z,1,2,7.9,9,2024-03-14T12:00:00Z
    """
  ])

  @Test func thePublicsScoreIsNeverTheUsersAndAnEpisodeIsNoShow() throws {
    let file = try Self.export.read()
    #expect(
      file.outline == [
        "Paper Harbour (1984) | tmdb:movie:1 | rated 4 | seen ~2024-03-14",
        "Slow Ferry (2020) | tmdb:tv:1 | rated 7",
        "Tin Moon (2011) | tmdb:movie:2",
      ])
    #expect(file.looseEpisodes.map(\.clue) == [.imdbID("tt0000077")])
    #expect(file.formats == ["TMDB"] && file.rowCount == 4 && file.unusedColumns.map(\.names) == [["Rating"]])
  }
}

struct IMDbImportTests {
  static let export = TestExport([
    "ratings.csv": """
    Const,Your Rating,Date Rated,Title,Title Type,IMDb Rating,Year
    tt0000001,4,2024-03-14,Papierhafen,Film,7.9,1984
    tt0000002,5,2024-03-15,Langsame Fähre,Fernsehserie,7.9,2020
    tt0000003,3,2024-03-16,Langsame Fähre: Nebel,Fernsehepisode,7.9,2020
    tt0000004,2,2024-03-17,Fährsimulator,Videospiel,7.9,2021
    """
  ])

  @Test func aGermanExportComesIn() throws {
    let file = try Self.export.read()
    #expect(
      file.outline == [
        "Langsame Fähre (2020) | imdb:tv:tt0000002 | rated 5 | seen ~2024-03-15",
        "Papierhafen (1984) | imdb:movie:tt0000001 | rated 4 | seen ~2024-03-14",
      ])
    #expect(file.looseEpisodes.map(\.clue) == [.imdbID("tt0000003")] && file.looseEpisodes.first?.viewing.rating == 3)
    #expect(file.formats == ["IMDb"] && file.rowCount == 3 && file.skippedPlaces == ["line 5"])
  }

  @Test(arguments: [
    ("tvMiniSeries", IMDbTitleType.show), ("Mini-série télévisée", .show), ("Serie de TV", .show),
    ("टीवी सीरीज़", .show), ("Épisode télévisé", .episode), ("Episódio de TV", .episode), ("Jeu vidéo", .other),
    ("Podcast Series", .other), ("Téléfilm", .film), ("TV Special", .film), ("Video", .film),
  ])
  func typesAreKnownInEachLanguage(written: String, type: IMDbTitleType) {
    #expect(IMDbTitleType(written) == type)
  }

  @Test func aColumnThatTheUserAddedStillSaysWhatWasWatched() throws {
    let text = "Position,Const,Title,Year,Watched\n1,tt0000001,Salt,1999,2023-04-18\n2,tt0000002,Tin Moon,2011,"
    #expect(try TestExport(["watchlist.csv": text]).read().rows.map(\.watchedOn) == [Day("2023-04-18"), nil])
  }
}
