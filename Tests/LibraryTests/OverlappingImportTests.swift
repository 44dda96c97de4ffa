import Platform
import Testing

@testable import Catalog
@testable import Library

/// One film, known by its id and by its name, with a viewing that both tell of.
struct OverlappingImportTests {
  let library = TestLibrary()
  let moth = item("tmdb:movie:1", "Moth", 2019) { $0.overview = "A story." }
  let day = Day("2021-03-01")

  private func importReview(beside note: String?) async throws -> ImportReport {
    try await library.store.apply(.viewing(Subject(moth), .log(ViewingDetails(day: day, note: note))))
    let file = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    return try await library.importing((file + "2021-03-02,Moth,2019,https://boxd.it/a,4,,Good.,,2021-03-01\n").utf8)
  }

  private func diary() async throws -> [LoggedViewing] {
    try await library.store.answer(DiaryQuery()).lines.flatMap(\.viewings)
  }

  @Test(arguments: [(nil, ["Good."]), ("Good.", ["Good."]), ("Mine.", ["Mine.\n\nGood."])])
  func itShowsOnceWithEveryNote(own: String?, notes: [String]) async throws {
    let report = try await importReview(beside: own)
    #expect(try await diary().map(\.details.note) == notes)
    #expect(try await diary().first?.details.rating == 8)
    #expect(report.viewings == 0 && report.joined == 1 && report.ratings == 1)
  }

  @Test func whatIsTakenOutOfItDoesNotComeBackFromItsTwin() async throws {
    _ = try await importReview(beside: "Good.")
    let shown = try #require(try await diary().first)
    try await library.store.apply(.editViewings(moth, [shown.key], from: shown.details, to: ViewingDetails(day: day)))
    #expect(try await diary().map(\.details) == [ViewingDetails(day: day)])
    try await library.store.apply(.deleteViewings(moth, diary().map(\.key)))
    #expect(try await diary().isEmpty)
  }
}
