import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct SuggestionTests {
  private let library = TestLibrary()

  private func film(_ name: String, _ genres: String...) -> Item {
    item("tmdb:movie:\(name)", name, 1990) {
      $0.overview = "A plot."
      $0.genres = genres
    }
  }

  private func rate(_ name: String, _ rating: Int, recommending others: [String]) async throws {
    var detail = Detail(film(name))
    detail.similar = others.map { film($0) }
    try await library.store.save(detail.item, detail: detail)
    try await library.store.rate(detail.item, rating)
    library.advance(days: 1)
  }

  private func recommended() async throws -> [String] {
    let stored = try await library.store.read { try $0.latestOpinions(withDetails: true) } ?? []
    return Taste(opinions: stored.compactMap(Taste.Opinion.init)).recommendations.map {
      "\($0.item.name): \($0.because.map(\.name).joined(separator: " "))"
    }
  }

  @Test func listsAreSummedByRatingAndPoorOnesCountAgainst() async throws {
    try await rate("Heat", 10, recommending: ["A", "B", "C"])
    try await rate("Thief", 7, recommending: ["D", "E", "C"])
    try await rate("Dull", 3, recommending: ["A", "D", "F"])
    try await rate("Fair", 6, recommending: ["G"])
    #expect(try await recommended() == ["C: Heat Thief", "B: Heat", "A: Heat", "E: Thief"])
  }

  @Test func onlyTheLatestTwentyLikedTitlesCount() async throws {
    for number in 1...21 { try await rate("Liked\(number)", 8, recommending: ["Next\(number)"]) }
    let found = try await recommended()
    #expect(found.count == 20 && found.first == "Next21: Liked21" && found.last == "Next2: Liked2")
  }

  @Test func withoutRecommendationsSharedGenresDecide() {
    let taste = Taste(opinions: [
      Taste.Opinion(item: film("Heat", "Crime", "Drama"), rating: 9, recommended: []),
      Taste.Opinion(item: film("Dull", "Horror"), rating: 1, recommended: []),
    ])
    let charts = [film("A", "Drama"), film("B", "Comedy"), film("C", "Crime", "Drama"), film("D", "Drama", "Horror")]
    #expect(taste.byGenres(charts).map(\.item.name) == ["C", "A"])
  }

  @Test func aDismissalSavesNothingAndSurvivesUndoBackupAndExport() async throws {
    func dismissed(in library: TestLibrary) async throws -> [String]? {
      try await library.store.read { try $0.dismissals().map(\.name) }
    }
    try await rate("Heat", 10, recommending: ["A"])
    #expect(try await library.store.apply(.dismiss([film("A")])).summary == "Dismissed A")
    #expect(try await library.names() == ["Heat"])
    let export = try await library.exported(.json).text
    try await library.store.use { try $0.backUp(.now) }
    try await library.store.apply(.undo)
    #expect(try await dismissed(in: library) == [])
    try await library.restore()
    #expect(try await dismissed(in: library) == ["A"])

    let other = TestLibrary()
    for _ in 1...2 { try await other.importing(export.utf8, named: "export.json") }
    #expect(try await dismissed(in: other) == ["A"])
    #expect(try await other.names() == ["Heat"])
  }
}
