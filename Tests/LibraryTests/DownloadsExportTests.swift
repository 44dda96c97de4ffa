import Platform
import Testing

@testable import Catalog
@testable import Library

struct DownloadsExportTests {
  let shelf = Shelf()
  let names = ["=1+1", "'=1+1", "'71", "+1", "-30-", "@home", "a;=b", #"Say "hi", \o/"#, "1917", "NA", "千と千尋"]

  init() async throws {
    for (index, name) in names.enumerated() {
      try await shelf.downloads.save(Shelf.item("tmdb:movie:\(index + 1)", name, 2000))
      shelf.advance(days: 0.25)
    }
    let song = Shelf.item("itunes:song:1", "Song") {
      ($0.byline, $0.url, $0.picture) = ("Band", "https://songs.example/1", Shelf.poster("song"))
      ($0.overview, $0.genres, $0.mediaURL) = ("One.\nTwo.", ["Pop"], "https://songs.example/1.m4a")
    }
    try await shelf.downloads.setRating(3, for: song)
    let show = Shelf.item("tmdb:tv:1", "Show") { $0.aliases = [ItemID(.tvmaze, .tv, "4")] }
    try await shelf.downloads.setWatched(Day("2020-02-03"), for: show)
    try await shelf.importing("Title,Watched,Watch Again\nUndated,Yes,Yes".utf8)
  }

  @Test func jsonRestoresEverything() async throws {
    let other = Shelf()
    #expect(try await other.importing(shelf.exported(.json).text.utf8).counts == [13, 0, 1, 0])
    #expect(try await other.all() == shelf.all())
    #expect(try await other.exported(.json).text == shelf.exported(.json).text)
  }

  @Test func csvHoldsNoFormulaAndComesBackUnchanged() async throws {
    let text = try await shelf.exported(.csv).text
    let cells = CSVReader(Bytes(text.utf8), delimiter: UInt8(ascii: ",")).flatMap(\.cells)
    #expect(cells.contains("'=1+1") && !cells.contains { $0.first.map("=+-@".contains) == true })
    let other = Shelf()
    try await other.importing(text.utf8)
    #expect(try await other.names() == shelf.names())
    #expect(try await other.all().map(\.marks) == shelf.all().map(\.marks))
    #expect(try await other.exported(.csv).text == text)
  }

  @Test func letterboxdGetsFilmsOnly() async throws {
    let (text, notes) = try await shelf.exported(.letterboxd)
    #expect(text.hasPrefix("tmdbID,imdbID,Title,Year,Rating10,WatchedDate\n1,,'=1+1,2000,,\n"))
    #expect(text.contains(#""Say \"hi\", \\o/""#))
    #expect(notes.count == 2 && notes[0].hasPrefix("Left out 2 items"))
    #expect(try ImportFile.parse(Bytes(text.utf8), named: "a.csv").items.map(\.name) == names + ["Undated"])
  }

  @Test func aLargeLetterboxdFileSaysHowToSplitIt() async throws {
    try await shelf.downloads.save(Shelf.item("tmdb:movie:99", String(repeating: "a", count: 1_000_000)))
    #expect(try await shelf.exported(.letterboxd).notes.last?.contains("1 MB") == true)
  }

  @Test func anEmptyStoreExportsAndAFailedWriteIsPassedOn() async throws {
    #expect(try await shelf.importing(Shelf().exported(.json).text.utf8).counts == [0, 0, 0, 0])
    await #expect(throws: SystemError(EPIPE)) {
      try await shelf.downloads.export(as: .csv) { _ throws(SystemError) in throw SystemError(EPIPE) }
    }
  }
}
