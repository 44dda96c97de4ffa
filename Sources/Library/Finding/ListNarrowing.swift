import Catalog
import Platform

/// Puts a filter on a service's list. The service does what it can, and the rest is checked here, a page at a time.
package struct ListNarrowing: Hashable, Sendable {
  private static let detailsAtOnce: Int = 8

  /// What to ask the service for.
  package let listing: Listing
  /// Why the filter can't be put on this list.
  package private(set) var refusal: String?
  private var terms: FilterTerms

  /// `hasTMDB` says whether TMDB is in use. The open sources allow too few requests to fetch every card's details.
  package init(_ listing: Listing, terms: FilterTerms = .init(), hasTMDB: Bool = false) {
    self.listing = listing
    self.terms = terms
    refusal = terms.problem
    guard refusal == nil, !hasTMDB, let term = terms.all.first(where: { $0.field?.needsDetails == true }) else {
      return
    }
    refusal = "Only TMDB can answer \(term.text.quoted) here. Run blossom setup to add its free key."
  }

  /// All of a source's movies or shows that pass the filter, the most popular first. Bare words are searched for, since
  /// going through the popular titles would hardly ever come upon them.
  package init(among kind: Kind, terms: FilterTerms, hasTMDB: Bool) {
    let chosen: Kind = terms.kind ?? kind
    let name: String = terms.all.filter(\.isName).map(\.value).joined(separator: " ").trimmed
    guard name.isEmpty || !chosen.isTitle else {
      self.init(.search(name, in: chosen), terms: terms.keeping { !$0.isName }, hasTMDB: hasTMDB)
      return
    }
    let named: FilterTerms = terms.keeping { $0.field != .kind || $0.isNegated }
    var selection = Selection(kind: chosen, heading: named.heading(of: chosen == .tv ? "TV" : "Movies"))
    let rest: FilterTerms = terms.keeping { !selection.take($0, services: terms.services) }
    self.init(.selection(selection), terms: terms, hasTMDB: hasTMDB)
    self.terms = rest
    refusal = refusal ?? terms.all.lazy.compactMap { Self.refusal(of: $0, among: chosen, hasTMDB: hasTMDB) }.first
  }

  /// A search as it was typed. Of movies and TV, any terms in it narrow what its other words find, or else all titles.
  package init(searching query: String, in kind: Kind, services: [String], hasTMDB: Bool) {
    let typed = FilterTerms(query, services: services)
    guard kind.isTitle, typed.hasFields else {
      self.init(.search(query, in: kind))
      return
    }
    self.init(among: kind, terms: typed, hasTMDB: hasTMDB)
  }

  /// Whether every page costs further requests.
  package var needsDetails: Bool { terms.needsDetails }

  package func answer(_ request: Pager.Request, from catalog: CatalogClient, library: LibraryStore) async
    -> Result<Page, CatalogError>
  {
    let answer: Result<Page, CatalogError> = await catalog.answer(request)
    guard !terms.isEmpty, case .success(var page) = answer else { return answer }
    var query = VerdictsQuery(items: page.items, terms: terms)
    do throws(StoreError) {
      var verdicts: [FilterTable.Verdict] = try await library.answer(query)
      if needsDetails {
        let open: [Item] = zip(page.items, verdicts).filter { $1 == .unknown }.map(\.0)
        do throws(CatalogError) { query.details = try await Self.details(of: open, from: catalog) } catch {
          return .failure(error)
        }
        verdicts = try await library.answer(query)
      }
      page.items = zip(page.items, verdicts).filter { $1.isFound }.map(\.0)
      if let problem = try await library.read({ [terms] in try $0.problem(with: terms) }) {
        page.origin.remark = problem
      }
    } catch {
      page.items = []
      page.next = nil
      page.origin.remark = "The filter can't be checked. \(error)"
    }
    return .success(page)
  }

  static func details(of items: [Item], from catalog: CatalogClient) async throws(CatalogError)
    -> [ItemID: Detail]
  {
    var details: [ItemID: Detail] = [:]
    for start in stride(from: 0, to: items.count, by: detailsAtOnce) {
      let answers: [(ItemID, Result<Detail, CatalogError>)] = await withTaskGroup { group in
        for item in items[start...].prefix(detailsAtOnce) {
          group.addTask {
            (item.id, await Result { () async throws(CatalogError) in try await catalog.detail(of: item) })
          }
        }
        return await group.reduce(into: []) { $0.append($1) }
      }
      for (id, answer) in answers {
        do { details[id] = try answer.get() } catch {
          guard error.reason == .notFound else { throw error }
        }
      }
    }
    return details
  }

  /// Refuses the terms that so few titles pass that checking a page at a time would find hardly any.
  private static func refusal(of term: FilterTerm, among kind: Kind, hasTMDB: Bool) -> String? {
    let typed: String = term.text.quoted
    if term.asksForHistory { return "Only your own titles can answer \(typed). Filter Downloads instead." }
    guard !term.isNegated else { return nil }
    switch term.test {
    case .state(.owned): return "Only your own titles can answer \(typed). Filter Owned instead."
    case .kind where !kind.isTitle: return "Only movies and TV can be narrowed, so \(typed) can't be answered."
    case .by where kind == .tv, .with where kind == .tv: return "TMDB can't narrow TV by \(typed), only movies."
    case .genre(let key) where hasTMDB && GenreKey.genre(key).map(Genre.offered(for: kind).contains) != true:
      return "TMDB can't narrow \(kind == .tv ? "TV" : "movies") by \(typed). Try another genre."
    case .genre(let key) where !hasTMDB && kind == .movie && GenreKey.genre(key) == .music:
      return "Only TMDB can narrow movies by \(typed). Run blossom setup to add its free key."
    default: return nil
    }
  }
}

extension Selection {
  /// True if the service then answers the term so well that it need not be checked again.
  fileprivate mutating func take(_ term: FilterTerm, services mine: [String]) -> Bool {
    guard !term.isNegated else { return false }
    switch term.test {
    case .genre(let key) where genre == nil:
      genre = GenreKey.genre(key)
      return genre != nil
    case .year(let range) where years == nil: years = range
    case .minutes(let range) where minutes == nil:
      // TMDB lets a film through if any cut of it fits.
      minutes = range
      return false
    case .rating(let range) where ratings == nil: ratings = range
    case .language(let code) where language == nil: language = code
    case .on where services.isEmpty: services = [term.value]
    case .onMine where services.isEmpty && !mine.isEmpty: services = mine
    case .with where player == nil: player = term.value
    case .by where maker == nil:
      // TMDB finds all that they were in the crew of.
      maker = term.value
      return false
    default: return false
    }
    return true
  }
}
