import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct ExportTests {
  let library = TestLibrary()
  let names = ["=1+1", "'=1+1", "'71", "+1", "-30-", "@home", "a;=b", #"Say "hi", \o/"#, "1917", "NA", "千と千尋"]

  init() async throws {
    for (index, name) in names.enumerated() {
      try await library.store.save(item("tmdb:movie:\(index + 1)", name, 2000))
      library.advance(days: 0.25)
    }
    let song = item("itunes:song:1", "Song") {
      ($0.byline, $0.url, $0.picture) = ("Band", "https://songs.example/1", poster("song"))
      ($0.overview, $0.genres, $0.mediaURL) = ("One.\nTwo.", ["Pop"], "https://songs.example/1.m4a")
    }
    try await library.store.rate(song, 3)
    let show = item("tmdb:tv:1", "Show") { $0.aliases = [ItemID(.tvmaze, .tv, "4")] }
    try await library.store.toggleWatched(show)
    try await library.importing("Title,Watched,Watch Again\nUndated,Yes,Yes".utf8)
  }

  @Test func jsonRestoresEverything() async throws {
    let other = TestLibrary()
    #expect(try await other.importing(library.exported(.json).text.utf8).counts == [13, 0, 1, 0])
    #expect(try await other.all() == library.all())
    #expect(try await other.exported(.json).text == library.exported(.json).text)
  }

  @Test func jsonKeepsEveryViewingAndCSVSaysThatItCannot() async throws {
    let diary = ["2019-01-01,3", "2021-01-01,4", "2021-01-01,"].map { "Heat,1995,,,\($0)" }
    try await library.importing(
      (["Name,Year,Letterboxd URI,Rewatch,Watched Date,Rating"] + diary).joined(separator: "\n").utf8)
    let text = try await library.exported(.json).text
    let plain = text.replacing(/,"origin":\{[^}]*\}/, with: "")
    let viewings = #""viewings":[{"day":"2019-01-01","rating":6},{"day":"2021-01-01","rating":8},{"day":"2021-01-01"}]"#
    #expect(plain.contains(viewings), "\(text)")
    let other = TestLibrary()
    for _ in 0..<2 { try await other.importing(text.utf8) }
    #expect(try await other.exported(.json).text == text)
    #expect(try await library.exported(.csv).notes.map { $0.contains("1 item had more") } == [true])
  }

  @Test func csvHoldsNoFormulaAndComesBackUnchanged() async throws {
    let text = try await library.exported(.csv).text
    let cells = CSVReader(Bytes(text.utf8), delimiter: UInt8(ascii: ",")).flatMap(\.cells)
    #expect(cells.contains("'=1+1") && !cells.contains { $0.first.map("=+-@".contains) == true })
    let other = TestLibrary()
    try await other.importing(text.utf8)
    #expect(try await other.names() == library.names())
    #expect(try await other.all().map(\.marks) == library.all().map(\.marks))
    #expect(try await other.exported(.csv).text == text)
  }

  @Test func letterboxdGetsFilmsOnly() async throws {
    let (text, notes) = try await library.exported(.letterboxdWatchlist)
    #expect(text.contains(#""Say \"hi\", \\o/""#))
    #expect(notes.map { $0.hasPrefix("Left out 1 item") } == [true])
  }

  @Test(arguments: [
    ("- again", "&#45; again"), ("'=1", "&#39;=1"), ("<b> &lt; R&D", "&lt;b> &amp;lt; R&amp;D"),
    ("Two  spaces\n\n\n\tand a tab", "Two  spaces\n\n\n\tand a tab"),
  ])
  func aReviewIsHTMLThatComesBackAsItWasWritten(note: String, html: String) async throws {
    let first = TestLibrary()
    try await first.log(item("tmdb:movie:1", "Salt"), note: note)
    let text = try await first.exported(.letterboxdDiary).text
    #expect(text.contains(html))
    for saved in [text, text.replacing("tmdbID,imdbID", with: "TMDB ID,IMDb ID")] {
      #expect(try FileParser.parse(Bytes(saved.utf8), named: "a.csv").rows.flatMap(\.viewings).map(\.note) == [note])
    }
  }

  @Test(arguments: [ExportFormat.json, .csv, .letterboxdDiary])
  func noExportSteersATerminal(format: ExportFormat) async throws {
    try await library.log(item("tmdb:movie:99", "Salt"), note: "before\u{1B}]0;A\u{7}\r\u{7F}\u{9B}2J\u{202E}after")
    let text = try await library.exported(format).text
    #expect(text.contains("after"))
    #expect(text.unicodeScalars.filter { $0.steersTerminal && $0 != "\n" }.isEmpty)
  }

  @Test func printedJSONEscapesEveryControlAndLosesNone() throws {
    let json = try ItemReport.json("é\u{1B}\u{7F}\u{9B}\u{202E}")
    #expect(json == #""é\u001b\u007f\u009b\u202e""#)
  }

  @Test(arguments: [[ExportFormat.letterboxdDiary, .letterboxdWatchlist], [.letterboxdWatchlist, .letterboxdDiary]])
  func aFilmInBothOfLetterboxdsFilesComesBackInBothPlaces(order: [ExportFormat]) async throws {
    let other = TestLibrary()
    for format in order { try await other.importing(library.exported(format).text.utf8) }
    let marks = try #require(try await other.all().first { $0.item.name == "Undated" }?.marks)
    #expect(marks.isWatched)
    #expect(marks.isToWatchAgain)
  }

  @Test func letterboxdsDiaryGetsEveryViewingAndComesBackUnchanged() async throws {
    let diary = #"""
      tmdbID,imdbID,LetterboxdURI,Title,Year,Directors,WatchedDate,Rating10,Rewatch,Review,WatchAgain
      ,,https://boxd.it/r1,Ran,1985,,,7,false,,
      50,tt0000050,,Heat,1995,,2019-01-01,6,false,"Say \"hi\",

      \\o/",
      50,tt0000050,,Heat,1995,,2021-01-01,8,true,"&#45; again",
      50,tt0000050,,Heat,1995,,2021-01-01,9,true,,

      """#
    let first = TestLibrary()
    for _ in 0..<2 { try await first.importing(diary.utf8) }
    try await first.store.save(item("tmdb:movie:60", "Unseen"))
    let (text, notes) = try await first.exported(.letterboxdDiary)
    #expect(text.split(separator: "\n").sorted() == diary.split(separator: "\n").sorted())
    #expect(notes.count == 2 && notes[0].contains("1 viewing") && notes[1].contains("reviews"))
    #expect(try await first.ratings() == [0, 7, 9])
  }

  @Test func aDayThatOnlyStandsInIsNoDiaryEntry() async throws {
    let rated = TestLibrary()
    try await rated.importing("Title,Year,Your Rating,Date Rated\nRan,1985,7,2020-02-02".utf8)
    let text = try await rated.exported(.letterboxdDiary).text
    #expect(text.hasSuffix("\n,,,Ran,1985,,,7,false,,\n"))
    try await rated.importing(text.utf8)
    #expect(try await rated.exported(.letterboxdDiary).text == text)
  }

  @Test func letterboxdsWatchlistGetsOnlyFilmsToWatch() async throws {
    try await library.importing("Title,Watched\nSeen once,Yes".utf8)
    let text = try await library.exported(.letterboxdWatchlist).text
    #expect(text.hasPrefix("tmdbID,imdbID,LetterboxdURI,Title,Year,Directors\n1,,,\" =1+1\",2000,\n"))
    let file = try FileParser.parse(Bytes(text.utf8), named: "watched.csv")
    // An import takes an apostrophe before a formula for a spreadsheet's guard.
    #expect(file.items.map(\.name) == names.map(CSVCell.unguarded) + ["Undated"])
    #expect(file.rows.filter(\.isWatched).isEmpty)
  }

  @Test func aLargeLetterboxdFileSaysHowToSplitIt() async throws {
    try await library.store.save(item("tmdb:movie:99", String(repeating: "a", count: 1_000_000)))
    #expect(try await library.exported(.letterboxdWatchlist).notes.last?.contains("1 MB") == true)
  }

  @Test func anEmptyStoreExportsAndAFailedWriteIsPassedOn() async throws {
    #expect(try await library.importing(TestLibrary().exported(.json).text.utf8).counts == [0, 0, 0, 0])
    await #expect(throws: SystemError.brokenPipe) {
      try await library.store.export(as: .csv) { _ throws(SystemError) in throw SystemError.brokenPipe }
    }
  }
}

extension TestLibrary {
  fileprivate func log(_ film: Item, note: String) async throws {
    try await store.apply(.viewing(Subject(film), .log(ViewingDetails(day: today, note: note))))
  }
}
