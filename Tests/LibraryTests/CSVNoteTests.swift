import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// Notes on their way through Blossom's own CSV.
struct CSVNoteTests {
  private let library = TestLibrary()
  private let film = item("tmdb:movie:1", "Salt", 1999)
  private let oldHeader =
    "ID,Kind,Name,Year,Added,Watched,Watched Date,Your Rating,Watch Again,By,URL,Other IDs,Diary Notes\n"

  @Test func aNoteOnToWatchSurvivesAlsoOnceTheFilmIsWatched() async throws {
    try await library.importing("Title,Year,TMDB ID,Notes\nSalt,1999,1,From Ann".utf8)
    try await library.store.toggleWatched(film)
    let copy = try await copy()
    #expect(try await copy.store.answer(HistoryQuery(film)).listNotes == ["From Ann"])
    #expect(try await copy.marks(of: film)?.isToWatch == false)
  }

  private func log(on day: String?, note: String?) async throws {
    try await library.store.apply(.viewing(Subject(film), .log(ViewingDetails(day: day.flatMap(Day.init), note: note))))
  }

  /// A new library made from the CSV. A second import adds nothing to it, nor does one to the first library.
  private func copy() async throws -> TestLibrary {
    let csv = try await library.exported(.csv).text
    let copy = TestLibrary()
    try await copy.importing(csv.utf8)
    for holder in [copy, library] {
      let records = try await holder.store.snapshot()
      #expect(try await holder.importing(csv.utf8).notes == [])
      #expect(try await holder.store.snapshot() == records)
    }
    return copy
  }

  private func diary(of library: TestLibrary, _ item: Item) async throws -> [String] {
    try await library.store.answer(HistoryQuery(item)).viewings.map { viewing in
      let parts = [viewing.details.day?.description, viewing.episode?.description, viewing.details.note]
      return parts.map { $0 ?? "-" }.joined(separator: "/")
    }.sorted()
  }

  @Test(arguments: [
    "Plain.", "=1+1", "Two\n\n  lines,\t\"quoted\"", #"a | 2020-01-01: b \n \| c\"#, "2020-01-01: no day of mine",
  ])
  func everyNoteOfAFilmComesBackOnItsViewing(note: String) async throws {
    try await log(on: nil, note: note)
    try await log(on: nil, note: "Also undated.")
    try await log(on: "2021-05-06", note: note)
    try await log(on: "2021-05-06", note: "Again that night.")
    try await log(on: "2023-01-02", note: nil)
    let expected = ["-/-/\(note)", "-/-/Also undated.", "2021-05-06/-/\(note)", "2021-05-06/-/Again that night."]
    #expect(try await diary(of: copy(), film) == (expected + ["2023-01-02/-/-"]).sorted())
  }

  @Test func theLatestViewingsNoteAddsNoViewing() async throws {
    try await log(on: "2023-01-02", note: "Wet.")
    #expect(try await diary(of: copy(), film) == ["2023-01-02/-/Wet."])
  }

  @Test func anUnwatchedTitleKeepsItsNote() async throws {
    try await library.importing("TMDB ID,Title,Notes\n1,Salt,\"- Ana's tip\nfor a wet day\"".utf8)
    let file = try await FileParser.parse(Bytes(copy().exported(.csv).text.utf8), named: "a.csv")
    #expect(file.outline == ["Salt | tmdb:movie:1 | “- Ana's tip\nfor a wet day”"])
  }

  @Test func episodesKeepTheirNotes() async throws {
    let notes = "S1 E1: Slow. | 2023-01-02 S2 “Fog: Two”: Thick. | 2023-01-03 “Pilot”: Odd."
    try await library.importing((oldHeader + "tmdb:tv:2,tv,Pier,2018,,No,,,,,,,\(notes)").utf8)
    let expected = ["-/S1 E1/Slow.", "2023-01-02/S2 “Fog: Two”/Thick.", "2023-01-03/“Pilot”/Odd."]
    #expect(try await diary(of: copy(), item("tmdb:tv:2", "Pier")) == expected)
  }

  @Test func anAddedColumnOfNotesAddsNoViewing() async throws {
    let header = oldHeader.replacing("\n", with: ",Comment\n")
    try await library.importing((header + "tmdb:movie:1,movie,Salt,,,Yes,2023-01-02,,,,,,2023-01-02: Wet.,Cold.").utf8)
    #expect(try await diary(of: library, film) == ["2023-01-02/-/Wet.\n\nCold."])
  }

  @Test func aFileWithoutEscapesBringsItsNotesAsTheyStand() async throws {
    let notes = #"No day. | 2021-05-06: In C:\new | or not | 2023-01-02: Wet."#
    try await library.importing((oldHeader + "tmdb:movie:1,movie,Salt,1999,,Yes,2023-01-02,,,,,,\(notes)").utf8)
    let expected = ["-/-/No day.", #"2021-05-06/-/In C:\new | or not"#, "2023-01-02/-/Wet."]
    #expect(try await diary(of: library, film) == expected)
  }
}
