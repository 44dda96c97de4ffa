import Catalog
import Platform

extension TitleLookup {
  /// The titles for the user to choose among, likeliest first. Nil if no live source is in use.
  package func choices(named name: String, year: Int?) async throws(CatalogError) -> [Candidate]? {
    var ranking = Ranking(name: name, year: year, likelyKind: nil)
    guard let found = try await candidates(for: TitleSearch(name: ranking.name.text)) else { return nil }
    ranking.add(found)
    if !found.isWhole, let year {
      for kind in [Kind.movie, .tv] {
        ranking.add(
          try await candidates(for: TitleSearch(name: ranking.name.text, kind: kind, year: year)) ?? Candidates())
      }
    }
    for variant in ranking.name.variants where ranking.all.isEmpty {
      ranking.add(try await candidates(for: TitleSearch(name: variant)) ?? Candidates(), searchedAsWritten: false)
    }
    return ranking.all.map(\.candidate)
  }
}
