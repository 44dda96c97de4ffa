import Platform
import Testing

@testable import Library

/// One value that a sync refuses would stop every later sync, so no import may store one.
struct ImportedLimitTests {
  private static let long = String(repeating: "x", count: 100_001)
  private static let item =
    #""item":{"id":"tmdb:tv:1","name":"Slow Ferry","overview":"","genres":[],"aliases":["imdb:tv:tt0000001"]}"#

  private func export(_ fields: String, _ rest: String = "") -> String {
    #"{"format":"blossom-downloads","version":1,"items":[{\#(Self.item)\#(fields)}]\#(rest)}"#
  }

  /// Imports the text on one machine, and gives what the import said once the other has the title.
  private func importAndSync(_ text: String, named name: String) async throws -> String {
    let two = try TwoLibraries(.folder)
    let report = try await two.laptop.importing(text.utf8, named: name)
    try await two.sync()
    #expect(try await two.server.store.count() == 1)
    return report.notes.joined(separator: "\n")
  }

  @Test(arguments: ["watched", "to watch"]) func aLongNoteInATableIsLeftOutWithAWord(status: String) async throws {
    let said = try await importAndSync("title,year,status,note\nHeat,1995,\(status),\(Self.long)\n", named: "own.csv")
    #expect(said.contains("A note on “Heat” is longer than 100,000 characters"))
  }

  @Test func twoNotesThatAreTooLongTogetherAreLeftOutWithAWord() async throws {
    let rows = ["x", "y"].map { "Heat,1995,to watch,\(String(repeating: $0, count: 60_000))\n" }
    let said = try await importAndSync("title,year,status,note\n" + rows.joined(), named: "own.csv")
    #expect(said.contains("A note on “Heat” is longer than 100,000 characters"))
  }

  @Test func aLongDescriptionIsLeftOutWithAWord() async throws {
    let text = export("", #","lists":[{"name":"Boats","description":"\#(Self.long)"}]"#)
    #expect(try await importAndSync(text, named: "a.json").contains("description of the list “Boats”"))
  }

  @Test func aSeasonBelowZeroIsLeftOutWithAWord() async throws {
    let text = export(#","seasonRatings":[{"season":-1,"rating":5}]"#)
    #expect(try await importAndSync(text, named: "a.json").contains("“-1” is not a season"))
  }

  @Test func impossibleYearsAndNamesOfGuessesAndDismissalsDoNotStopASync() async throws {
    let guess = #","guess":{"name":"Ferry","year":1000000,"ids":["imdb:tv:tt0000001"]}"#
    let dismissed = #","dismissed":[{"ids":["tmdb:movie:9"],"name":"\#(Self.long)","year":-1000000}]"#
    _ = try await importAndSync(export(guess, dismissed), named: "a.json")
  }

  @Test func aTitleWithTooLongANameIsSkipped() async throws {
    let text = export("").replacing("Slow Ferry", with: Self.long)
    let report = try await TestLibrary().importing(text.utf8, named: "a.json")
    #expect(report.skipped.map(\.reason) == ["Its name is longer than 100,000 characters."])
  }
}
