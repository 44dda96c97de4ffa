import Platform
import Testing

@testable import Catalog
@testable import Library

/// Lines of a list that can be read in two ways.
struct OtherReadingTests {
  let library = TestLibrary()
  let lookup = ScriptedLookup([])

  /// Model-written titles and makers.
  init() {
    let titles: [(name: String, year: Int, maker: String, votes: Int)] = [
      ("Undertow", 1975, "Ada Quill", 9000), ("Undertow", 2014, "Bo Marsh", 8000),
      ("Wait by the Gate", 1986, "Bo Marsh", 900), ("Wait", 2003, "Cy Dorn", 40),
      ("Night Bus", 2017, "Cy Dorn", 900), ("Night Bus 1984", 2020, "Cy Dorn", 800),
      ("2040: The Long Way", 1968, "Ada Quill", 900), ("2000 Geese", 1964, "Ada Quill", 900),
      ("Thaw", 1996, "Eli Varr", 900), ("Sit by Me", 1986, "Cy Dorn", 900),
    ]
    lookup.state.withLock { state in
      for (index, title) in titles.enumerated() {
        state.titles.append(
          item("tmdb:movie:\(index + 1)", title.name, title.year) {
            $0.overview = "A story."
            $0.byline = title.maker
          })
        state.votes["\(index + 1)"] = title.votes
      }
    }
  }

  private func outcome() async throws -> [String] {
    try await library.all().map { [$0.item.nameAndYear, $0.marks.doubt?.rawValue].compactMap(\.self) }
      .map { $0.joined(separator: " ") }.sorted()
  }

  @Test(
    arguments: [
      ("Undertow by Quill", "Undertow (1975)"), ("Undertow by Bo Marsh", "Undertow (2014)"),
      ("Undertow by Ada Quill (1975)", "Undertow (1975)"), ("Thaw - Varr brothers", "Thaw (1996)"),
      ("Thaw (Eli Varr)", "Thaw (1996)"), ("Thaw, Varr", "Thaw (1996)"),
      ("Wait by the Gate", "Wait by the Gate (1986)"), ("Thaw by Var", "Thaw (1996) otherName"),
      ("Thaw - The Return", "Thaw - The Return unknown"),
      ("Night Bus 1984", "Night Bus 1984 (2020)"), ("2000 Geese", "2000 Geese (1964)"),
      ("2040: The Long Way", "2040: The Long Way (1968)"), ("1996: Thaw", "Thaw (1996)"), ("1996 thaw", "Thaw (1996)"),
    ])
  func theServiceSettlesWhichReadingIsMeant(line: String, expected: String) async throws {
    try await library.importing(line.utf8, named: "films.txt", lookup: lookup)
    #expect(try await outcome() == [expected])
  }

  @Test func aNameWithByStaysWholeAmongCredits() async throws {
    let list = "Thaw by Eli Varr\nNight Bus by Cy Dorn\nWait by the Gate\nSit by Me"
    try await library.importing(list.utf8, named: "films.txt", lookup: lookup)
    #expect(try await outcome() == ["Night Bus (2017)", "Sit by Me (1986)", "Thaw (1996)", "Wait by the Gate (1986)"])
  }

  @Test(
    arguments: [
      ("**Undertow** by Quill", "Undertow by Quill"), ("**Night Bus 1984**", "Night Bus 1984"),
      ("**2000 Geese**", "2000 Geese"), ("Thaw (1996)", "1996: Thaw"),
    ])
  func aLineThatCameInUnderItsOtherReadingAddsNothing(earlier: String, line: String) async throws {
    try await library.importing("- [x] \(earlier)".utf8, named: "films.md")
    let report = try await library.importing("- [x] \(line)".utf8, named: "films.md")
    #expect(report.titles == 0)
    #expect(try await library.all().map(\.marks.viewings) == [1])
  }

  @Test(arguments: [("Wait", "Wait by the Gate"), ("Thaw (1996) - see before Spring", "Thaw - Spring")])
  func aLongerNameIsNotTakenForASavedStartOfIt(saved: String, line: String) async throws {
    try await library.importing(saved.utf8, named: "films.txt")
    try await library.importing(line.utf8, named: "films.txt")
    #expect(try await library.all().count == 2)
  }

  @Test func aNameAndItsSequelWithAYearAreTwoFilms() async throws {
    try await library.importing("- [x] Night Bus\n- [x] Night Bus 1984".utf8, named: "films.md", lookup: lookup)
    #expect(try await outcome() == ["Night Bus (2017)", "Night Bus 1984 (2020)"])
  }

  @Test func aListsHabitsCutNoName() throws {
    let credited = "Thaw by Eli Varr\nRuin by Rain\nRuin by Numbers\nKnow Me by My Voice"
    let names = try ownFile(credited, named: "films.txt").items.map(\.name)
    #expect(names == ["Thaw", "Ruin by Rain", "Ruin by Numbers", "Know Me by My Voice"])
    let years = try ownFile("2001: The Long Way\n1931\n1955\n1987", named: "films.txt")
    #expect(years.items.first?.name == "2001: The Long Way")
    let diary = try ownFile("2024-01-01 2001: The Long Way\n2024-02-01 Thaw\n2024-03-01 Wait", named: "films.txt")
    #expect(diary.items.first?.name == "2001: The Long Way")
    let dated = try ownFile("1996: Thaw\n2003: Wait\n2017: Night Bus", named: "films.txt")
    #expect(dated.sketches == ["Thaw|1996", "Wait|2003", "Night Bus|2017"])
  }
}
