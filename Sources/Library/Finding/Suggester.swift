import Catalog

/// Works out For You. No service is told what the user likes.
package struct Suggester: Sendable {
  /// Also the most whose details are fetched for a filter.
  private static let limit: Int = 100
  /// Home shows these anyway, so they are nearly always in the cache.
  private static let charts: [Listing] = [.trendingMovies, .trendingTV, .topMovies, .topTV]

  private let library: LibraryStore
  private let catalog: CatalogClient

  package init(library: LibraryStore, catalog: CatalogClient) {
    self.library = library
    self.catalog = catalog
  }

  package func suggestions(passing terms: FilterTerms) async throws(StoreError) -> Suggestions {
    let hasTMDB = catalog.hasTMDB
    var found = Suggestions(basis: Suggestions.Basis(hasTMDB: hasTMDB))
    found.refusal = ListNarrowing(.trendingMovies, terms: terms, hasTMDB: hasTMDB).refusal
    if found.refusal == nil { found.refusal = try await library.read({ try $0.problem(with: terms) }) }
    guard found.refusal == nil else { return found }
    let stored: [StoredOpinion] = try await library.read { try $0.latestOpinions(withDetails: hasTMDB) } ?? []
    let taste = Taste(opinions: stored.compactMap(Taste.Opinion.init))
    found.hasTaste = taste.likesAnything
    guard found.hasTaste else {
      found.awaitsDetails = try await library.read { try $0.hasLikedTitle() } ?? false
      return found
    }
    let ranked: [Suggestion] = if hasTMDB { taste.recommendations } else { await byGenres(taste, in: &found) }
    found.all = try await library.read { try $0.keepingNew(ranked) } ?? []
    if !terms.isEmpty { try await narrow(&found, to: terms) }
    found.all = Array(found.all.prefix(Self.limit))
    return found
  }

  private func byGenres(_ taste: Taste, in found: inout Suggestions) async -> [Suggestion] {
    var popular: [Item] = []
    for chart in Self.charts {
      let pager = await catalog.fill(Pager(chart), to: 1)
      popular += pager.items
      found.failure = found.failure ?? pager.failure
      // Someone who chose to be offline expects old copies and stand-ins.
      if !catalog.setup.isOffline { found.failure = found.failure ?? pager.origin?.failure }
    }
    return taste.byGenres(popular.uniqued(by: \.id))
  }

  private func narrow(_ found: inout Suggestions, to terms: FilterTerms) async throws(StoreError) {
    var query = VerdictsQuery(items: found.all.map(\.item), terms: terms)
    var verdicts: [FilterTable.Verdict] = try await library.answer(query)
    if terms.needsDetails {
      let open: [Item] = zip(query.items, verdicts).filter { $1 == .unknown }.map(\.0)
      do throws(CatalogError) {
        query.details = try await ListNarrowing.details(of: Array(open.prefix(Self.limit)), from: catalog)
      } catch {
        found.failure = error
      }
      verdicts = try await library.answer(query)
    }
    found.unknown = verdicts.count { $0 == .unknown }
    found.all = zip(found.all, verdicts).filter { $1.isFound }.map(\.0)
  }
}

extension Store {
  /// Leaves out what is dismissed or saved. Everything that was watched is saved.
  fileprivate func keepingNew(_ suggestions: [Suggestion]) throws -> [Suggestion] {
    let dismissed = Set<TitleID>(try dismissals().flatMap(\.ids))
    return try suggestions.filter { suggestion in
      let item = suggestion.item
      guard dismissed.isDisjoint(with: item.titleIDs), try lead(withAnyOf: item.titleIDs) == nil else { return false }
      // An imported row that is not matched yet is most likely this title, and a suggestion is cheap to lose.
      return try namesake(of: item, ids: item.titleIDs) == nil
    }
  }
}
