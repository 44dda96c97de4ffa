import Platform
import TestSupport
import Testing

@testable import Media

struct InfoFileTests {
  let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  private func ids(of path: String, beside files: [String: String]) throws -> [String: String] {
    for (name, text) in files {
      try Files.makeFolder(Files.folder(of: folder[name]))
      try folder.write(text, to: name)
    }
    var video = VideoName(path: path, latestYear: 2027)
    try video.readInfoFile(besideVideoAt: folder[path])
    return video.ids
  }

  @Test(arguments: [
    (#"<movie><set><tmdbid>9</tmdbid></set><uniqueid type="tmdb"> 7 </uniqueid><id>8</id></movie>"#, ["tmdb": "7"]),
    ("<movie><imdbid>tt0000007</imdbid><plot>a & b</plot></movie>", ["imdb": "tt0000007"]),
    ("<movie><plot>See https://www.imdb.com/title/tt0000008/ too</plot></movie>", [:]),
    ("<movie/>\nhttps://www.themoviedb.org/movie/7-tin-moon", ["tmdb": "7"]),
    ("OARS presents\r\n  https://www.imdb.com/title/tt0000007/\r\n", ["imdb": "tt0000007"]),
    ("https://www.themoviedb.org/tv/7", [:]),
    (#"<episodedetails><uniqueid type="tmdb">7</uniqueid></episodedetails>"#, [:]),
  ])
  func aFilmsFileGivesOnlyThatFilmsIDs(text: String, expected: [String: String]) throws {
    #expect(try ids(of: "Tin Moon.mkv", beside: ["Tin Moon.nfo": text]) == expected)
  }

  @Test func anEpisodeGoesByItsShowsFile() throws {
    let files = [
      "Ferry/tvshow.nfo": #"<tvshow><uniqueid type="tvdb">55</uniqueid></tvshow>"#,
      "Ferry/Season 1/01.nfo": "https://www.themoviedb.org/tv/9",
    ]
    #expect(try ids(of: "Ferry/Season 1/01.mkv", beside: files) == ["tvdb": "55"])
  }

  @Test func anIDInThePathComesFirst() throws {
    #expect(
      try ids(of: "Tin {tmdb-1}.mkv", beside: ["movie.nfo": "https://www.themoviedb.org/movie/7"]) == ["tmdb": "1"])
  }

  @Test func aHugeFileIsRefusedAndAPipeIsNotWaitedFor() async throws {
    let error = #expect(throws: InfoFile.Failure.self) {
      try ids(of: "Tin.mkv", beside: ["Tin.nfo": String(repeating: " ", count: (1 << 20) + 1)])
    }
    #expect(error?.description.contains("over 1 MiB") == true)
    try #require(try await Program(["mkfifo", folder["Moon.nfo"]]).finish().status == 0)
    #expect(try ids(of: "Moon.mkv", beside: [:]).isEmpty)
  }
}
