import Platform
import Testing

@testable import Catalog

struct StarterTests {
  let bench = Bench()
  let titles = StarterCatalogue.films + StarterCatalogue.series

  @Test func everyLineIsATitle() {
    #expect(StarterCatalogue.films.count >= 120 && StarterCatalogue.series.count >= 60)
    #expect(StarterCatalogue.films.count == StarterCatalogue.filmTable.utf8.split(separator: 0x0A).count)
    #expect(StarterCatalogue.series.count == StarterCatalogue.seriesTable.utf8.split(separator: 0x0A).count)
    #expect(Set(titles.map(\.id.key)).count == titles.count)
  }

  @Test func everyTitleIsCompleteAndInventsNothing() {
    for title in titles {
      #expect(ItemID(title.id.description) == title.id && title.id.key.hasSuffix("-\(title.year ?? 0)"), "\(title.id)")
      #expect(title.byline?.isEmpty == false && title.overview.count > 60, "\(title.id)")
      #expect(!title.genres.isEmpty && title.genres.allSatisfy { Genre(name: $0) != nil }, "\(title.id)")
      #expect(title.rating == nil && title.aliases.isEmpty && title.picture == nil, "\(title.id)")
    }
  }

  @Test func itServesEveryTabWithoutARequest() async throws {
    let client = bench.client(.starter)
    let days = try await client.items(in: .upcoming, limit: 1000).compactMap(\.date)
    #expect(days.count > 100 && days == days.sorted() && days.allSatisfy { $0 > bench.today })
    #expect(try await client.names(in: .search("SPIRITED awáy", in: .movie)) == ["Spirited Away"])
    #expect(try await client.names(in: .search("alien 1979", in: .movie)) == ["Alien"])
    #expect(try await client.detail("starter:movie:alien-1979").makers == ["Ridley Scott"])
    #expect(bench.services.calls.isEmpty)
  }
}
