import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

@Suite struct SeasonRatingTests {
  /// Both orders are tried, since the titles' ages must not decide.
  @Test(arguments: [[1, 2], [2, 1]])
  func aShowsPageHasTheNewerOfTwoRatingsOfASeason(order: [Int]) async throws {
    let library = TestLibrary()
    let show: Item = item("tmdb:tv:70523", "Dark", 2017)
    let added: Date = library.now
    try await library.store.write(.otherChange) { store in
      let titles: [Title] = [1, 2].map { Title(id: RecordID(100 + $0), item: show, ids: show.titleIDs, added: added) }
      let older = Rating(of: RecordID(100 + order[0]), season: 1, value: 4)
      let newer = Rating(of: RecordID(100 + order[1]), season: 1, value: 9)
      _ = try store.apply(titles.map(\.addition) + [older.addition, newer.addition])
    }
    #expect(try await library.store.answer(HistoryQuery(show)).seasonRatings == [1: 9])
    #expect(try await library.exported(.json).text.contains(#""seasonRatings":[{"rating":9,"season":1}]"#))
  }
}
