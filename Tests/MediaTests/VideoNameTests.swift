import Platform
import Testing

@testable import Media

struct VideoNameTests {
  /// Such as `episode|Slow Ferry|2020|S1 [2, 3]`, without the parts that it lacks.
  private func sketch(_ path: String) -> String {
    let video = VideoName(path: path, latestYear: 2027)
    let parts: [String?] = [
      video.kind.rawValue, video.name, video.year?.description, video.season.map { "S\($0) \(video.episodes)" },
      video.absolute.isEmpty ? nil : "#\(video.absolute)", video.date?.description, video.part.map { "part \($0)" },
    ]
    return (parts.compactMap(\.self) + video.ids.map { "\($0) \($1)" }.sorted()).joined(separator: "|")
  }

  @Test(arguments: [
    ("Films/Paper Harbour (1984)/Paper Harbour (1984) - 1080p.mkv", "Paper Harbour|1984"),
    ("Paper.Harbour.1984.REMASTERED.1080p.BluRay.x264-OARS.mkv", "Paper Harbour|1984"),
    ("Paper.Harbour.Directors.Cut.German.DL.720p.mkv", "Paper Harbour"),
    ("The.Patient.Italian.2006.720p.mkv", "The Patient Italian|2006"),
    ("Harbour 2049.mkv", "Harbour 2049"),
    ("1871 (2019).mp4", "1871|2019"),
    ("Harbour.1999.2012.mkv", "Harbour 1999|2012"),
    ("Boating Season 2 (2008).mkv", "Boating Season 2|2008"),
    ("VID_20200102_101500.mp4", "VID 20200102 101500"),
    ("Ferry 13.mkv", "Ferry 13"),
    ("Cabin 237.mkv", "Cabin 237"),
    ("Tin Moon Part 2.mkv", "Tin Moon Part 2"),
    ("Tin Moon (2011) - part2.avi", "Tin Moon|2011|part 2"),
    ("Tin Moon (2011)/cd1.avi", "Tin Moon|2011|part 1"),
    ("Tin Moon Episode 4 The Tide (1977).mkv", "Tin Moon Episode 4 The Tide|1977"),
    ("Tin.Moon.2011.DVDRip.XviD-OARS/oars-tm.avi", "Tin Moon|2011"),
    ("Tin Moon (2011)/Tin Moons.mkv", "Tin Moons"),
    ("2020/Tin Moon.mkv", "Tin Moon"),
    ("[www.example.org] - Tin.Moon.2011.mkv", "Tin Moon|2011"),
    ("Tin Moon (2011) {tmdb-7} {edition-Long}/movie.mkv", "Tin Moon|2011|tmdb 7"),
    ("Tin Moon [imdbid=tt0000007].mkv", "Tin Moon|imdb tt0000007"),
    ("Shorts/The Long Short.mkv", "The Long Short"),
  ])
  func aFilmIsRead(path: String, expected: String) { #expect(sketch(path) == "movie|" + expected) }

  @Test(arguments: [
    ("Slow.Ferry.S02E03.Fog.720p.HDTV.x264-OARS.mkv", "Slow Ferry|S2 [3]"),
    ("Slow Ferry (2020) [tvdbid-55]/Season 01/08 - Fog.mkv", "Slow Ferry|2020|S1 [8]|tvdb 55"),
    ("Slow Ferry (2020)/Staffel 2/Slow Ferry - 2x01-02.mkv", "Slow Ferry|2020|S2 [1, 2]"),
    ("Slow Ferry/Specials/Episode 3.mkv", "Slow Ferry|S0 [3]"),
    ("Slow Ferry S01E01-E03.mkv", "Slow Ferry|S1 [1, 2, 3]"),
    ("Slow Ferry S01E01-6000 Miles.mkv", "Slow Ferry|S1 [1]"),
    ("Slow Ferry - S01E04 - 12 Boats (1999).mkv", "Slow Ferry|S1 [4]"),
    ("slow.ferry.2020.204.hdtv-oars.mp4", "slow ferry|2020|S2 [4]"),
    ("Slow Ferry - Temporada 3 [Cap.305].avi", "Slow Ferry|S3 [5]"),
    ("Slow.Ferry.S01E02.1080p.WEB-DL/9f3a1c77e0b2.mkv", "Slow Ferry|S1 [2]"),
    ("[Oars] Slow Ferry 2 - 154v2 [1080p][0A1B2C3D].mkv", "Slow Ferry 2|#[154]"),
    ("[Oars] Slow Ferry - 100 Boats - 01-02 (720p).mkv", "Slow Ferry - 100 Boats|#[1, 2]"),
    ("[Oars] Slow Ferry S2 - 07.mkv", "Slow Ferry|S2 [7]"),
    ("[字幕组][慢船][Slow Ferry][05][1080P].mp4", "Slow Ferry|#[5]"),
    ("慢船 第2期 03話.mkv", "慢船|S2 [3]"),
    ("Slow Ferry/Season 4/Slow Ferry [401] Fog.avi", "Slow Ferry|S4 [1]"),
    ("[Oars] Slow Ferry - 25 (S02E01).mkv", "Slow Ferry|S2 [1]|#[25]"),
    ("Slow.Ferry.103.104.HDTV.mkv", "Slow Ferry|S1 [3, 4]"),
    ("Evening.Ferry.2024.03.14.Guest.720p.mkv", "Evening Ferry|2024-03-14"),
    ("Evening Ferry 2nd Mar 2024.ts", "Evening Ferry|2024-03-02"),
  ])
  func anEpisodeIsRead(path: String, expected: String) { #expect(sketch(path) == "episode|" + expected) }

  @Test(arguments: [
    "Tin Moon-trailer.mkv", "tin.moon.2011.720p.sample.mkv", "Films/Tin Moon/Deleted Scenes/One.mkv",
    "Tin Moon-featurette2.mp4", "[Oars] Slow Ferry NCOP1 [1080p].mkv",
  ])
  func anExtraIsNoTitle(path: String) {
    let video = VideoName(path: path, latestYear: 2027)
    #expect(video.kind == .extra && video.row == nil)
  }

  @Test(arguments: [
    "", "/", "Tin Moon.srt", "._Tin Moon.mkv", "@eaDir/Tin Moon.mkv", String(repeating: "a/", count: 3000) + "b.mkv",
  ])
  func otherFilesAreNone(path: String) { #expect(sketch(path) == "none") }

  @Test func anyRunOfPiecesGivesAPrintableNameAndAShortRun() {
    let pieces = [
      "S01", "E02", "x", "-", " - ", ".", "[", "]", "(", ")", "/", "1999", "07", "99999999999999999999", "Season",
      "cd1",
      "720p", "Ferry", "\u{1B}", "第", "#", "v2", "www", "of", "{tmdb-", "tt", "extended", "Cut",
    ]
    var random = SeededGenerator(seed: 1)
    for _ in 0..<5000 {
      let path = (0..<Int.random(in: 0...8, using: &random)).compactMap { _ in pieces.randomElement(using: &random) }
      let video = VideoName(path: path.joined() + ".mkv", latestYear: 2027)
      #expect(video.name?.contains("\u{1B}") != true && video.episodes.count <= 31, "\(path)")
    }
  }

  @Test func controlCharactersAloneAreNoName() {
    #expect(VideoName(path: "[Oars][\u{1}].mkv", latestYear: 2027).name == nil)
  }
}
