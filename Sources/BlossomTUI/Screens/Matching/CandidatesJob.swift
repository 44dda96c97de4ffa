import Catalog

/// Finds the titles that a name, an id or a link may stand for.
struct CandidatesJob: Job {
  /// Nil if no live source is in use.
  typealias Answer = Result<[Candidate]?, CatalogError>

  let text: String
  let year: Int?

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    let catalog: CatalogClient = backend.catalog
    return await Result { () async throws(CatalogError) in
      switch Link.isIMDbID(text) ? .imdb(text) : Link(text) ?? ItemID(text).map(Link.title) {
      case .imdb(let key): return try await catalog.titles(withIMDbID: key, kind: nil)?.map { Candidate($0) }
      case .title(let id): return [Candidate(try await catalog.detail(of: id).item)]
      case .playlist, .video, nil: return try await catalog.choices(named: text, year: year)
      }
    }
  }
}

extension CandidatesJob {
  /// Takes `low tide 2019` apart. A name that really ends in a year is still found.
  init(typed: String) {
    let words: [Substring] = typed.split(separator: " ")
    let last: Int? = words.last.flatMap { Int($0.filter { $0 != "(" && $0 != ")" }) }
    guard words.count > 1, let year = last, (1880...2100).contains(year) else {
      self.init(text: typed, year: nil)
      return
    }
    self.init(text: words.dropLast().joined(separator: " "), year: year)
  }
}
