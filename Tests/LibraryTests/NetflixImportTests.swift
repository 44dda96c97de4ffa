import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct NetflixImportTests {
  static let history = TestExport([
    "NetflixViewingHistory.csv": """
    Title,Date
    "Slow Ferry: Season 2: Fog","3/15/24"
    "Slow Ferry: The Pilot","3/14/24"
    "Tin Moon: The Return","3/2/24"
    "Paper Harbour","1/3/24"
    ": Episode 1","1/2/24"
    """
  ])

  static let activity = TestExport([
    "CONTENT_INTERACTION/ViewingActivity.csv": """
    Profile Name,Start Time,Duration,Title,Supplemental Video Type,Device Type
    Ana,2024-03-15 12:30:00,00:20:00,Slow Ferry: Season 2: Fog (Episode 4),,TV
    Ana,2024-03-15 12:00:00,00:21:00,Slow Ferry: Season 2: Fog (Episode 4),,TV
    Ana,2024-03-14 12:00:00,00:06:00,Trailer: Tin Moon,TRAILER,TV
    Ana,2024-03-14 12:00:00,00:04:59,Tin Moon,,TV
    Bo,2024-03-13 12:00:00,01:30:00,Paper Harbour,,TV
    """
  ])

  @Test func episodesFoldIntoTheirShowAndAColonAloneIsLeftToAService() throws {
    let file = try Self.history.read()
    #expect(
      file.outline == [
        "Paper Harbour | seen 2024-01-03",
        "Slow Ferry | seen 2xFog 2024-03-15 | seen 0xThe Pilot 2024-03-14",
        "Tin Moon: The Return | seen 2024-03-02",
      ])
    #expect(file.looseEpisodes.map(\.name) == ["Tin Moon: The Return", "Slow Ferry: The Pilot"])
    #expect(file.formats == ["Netflix"] && file.rowCount == 4 && file.skippedPlaces == ["line 6"])
  }

  @Test func trailersShortPlaysAndOtherProfilesAreSkipped() throws {
    let file = try Self.activity.read(profile: "ana")
    #expect(file.outline == ["Slow Ferry | seen 2x4 2024-03-15"])
    #expect(file.rowCount == 2 && file.skippedPlaces == ["line 4", "line 5", "line 6"])
    #expect(file.unusedColumns.map(\.names) == [["Device Type"]])
  }

  @Test(arguments: [nil, "Cy"])
  func severalProfilesNeedAChoice(asked: String?) {
    #expect(throws: FileError.whichProfile(among: ["Ana", "Bo"], asked: asked)) {
      try Self.activity.read(profile: asked)
    }
  }

  @Test func theOrderOfTheRowsSettlesDatesThatCouldBeEither() throws {
    let text = "Title,Date\nSalt,01/03/24\nTin Moon,09/02/24"
    let file = try TestExport(["NetflixViewingHistory.csv": text]).read()
    #expect(file.rows.map(\.watchedOn) == [Day("2024-03-01"), Day("2024-02-09")])
    #expect(throws: FileError.ambiguousDate("01/03/24", file: nil, line: 2)) {
      try TestExport(["NetflixViewingHistory.csv": "Title,Date\nSalt,01/03/24"]).read()
    }
  }

  @Test(arguments: [
    ("Ferry: Seizoen 2: Aflevering 3", EpisodeReference(season: 2, number: 3)),
    ("Ferry : Saison 2 : Brume (Épisode 3)", EpisodeReference(season: 2, number: 3)),
    ("Ferry: シーズン2: 霧", EpisodeReference(season: 2, named: "霧")),
    ("Ferry: Limited Series: Fog: Part 2", EpisodeReference(season: 1, named: "Fog: Part 2")),
    ("Ferry: Ferry 4: Fog", EpisodeReference(season: 4, named: "Fog")),
    ("Ferry: Part 3: Fog (Episode 1)", EpisodeReference(season: 0, named: "Fog")),
  ])
  func aTitleNamesItsEpisode(title: String, episode: EpisodeReference) {
    #expect(NetflixTitle(title) == .episode(show: "Ferry", episode))
  }

  @Test func aWatchlistWithNetflixsColumnsIsNotWatched() throws {
    #expect(try TestExport(["to-watch.csv": "Title,Date\nSalt,2024-03-14"]).read().outline == ["Salt"])
  }
}
