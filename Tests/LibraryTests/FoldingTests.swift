import Testing

@testable import Library

/// One title that comes in several rows.
struct FoldingTests {
  let library = TestLibrary()
  let films = "Date,Name,Year,Letterboxd URI"

  @Test func aFilmUnderTwoNamesIsOneIfALinkSaysSo() async throws {
    let export = TestExport([
      "diary.csv":
        "\(films),Rating,Rewatch,Tags,Watched Date\n2021-11-02,Thaw Part One,2021,https://boxd.it/d,4,,,2021-11-01",
      "watched.csv": "\(films)\n2021-11-02,Thaw,2021,https://boxd.it/a",
      "ratings.csv": "\(films),Rating\n2021-11-02,Thaw Part One,2021,https://boxd.it/a,4",
    ])
    try await library.importing(export.zipped, named: "export.zip")
    #expect(try await library.all().map(\.marks.viewings) == [1])
  }

  @Test func aRowThatRepeatsADayKeepsItsNoteAndTheFirstRating() throws {
    let table = """
      Title,Year,Watched Date,Rating10,Notes
      Thaw,1996,2020-01-02,8,loved it
      Thaw,1996,2020-01-02,2,long
      Thaw,1996,2020-03-01,8,
      """
    let row = try #require(try ownFile(table, named: "films.csv").rows.first)
    #expect(row.viewings.map(\.note) == ["loved it\n\nlong", nil])
    #expect(row.viewings.map(\.rating) == [8, 8])
  }

  @Test func twoNotesOnOneViewingAreHeldToTheLimitOnceJoined() throws {
    let rows = ["a", "b"].map { "Thaw,1996,2020-01-02," + String(repeating: $0, count: 60_000) }
    let batch = try ownFile((["Title,Year,Watched Date,Notes"] + rows).joined(separator: "\n"), named: "films.csv")
    #expect(batch.rows.flatMap(\.viewings).map { $0.note?.count } == [nil])
    #expect(batch.notes == ["A note on “Thaw” is longer than 100,000 characters, so it was left out."])
  }

  @Test func aRatingWithNoDayIsTheTitlesAndADatedOneStaysWithItsViewing() throws {
    let table = "Title,Year,Watched Date,Rating10\nThaw,1996,2020-01-01,9\nThaw,1996,,5"
    #expect(try ownFile(table, named: "films.csv").outline == ["Thaw (1996) | rated 5 | seen 2020-01-01 (9)"])
  }

  @Test func namesakesOfOneDayAreEachAFirstViewing() throws {
    let export = TestExport([
      "diary.csv": """
      \(films),Rating,Rewatch,Tags,Watched Date
      2021-11-02,Thaw,2004,https://boxd.it/d,4,,,2021-11-01
      2021-11-03,Thaw,2004,https://boxd.it/e,2,,,2021-11-01
      """,
      "watched.csv": "\(films)\n2021-11-02,Thaw,2004,https://boxd.it/a\n2021-11-03,Thaw,2004,https://boxd.it/b",
    ])
    #expect(try export.read().rows.map { $0.viewings.map(\.repetition) } == [[0], [0]])
  }
}
