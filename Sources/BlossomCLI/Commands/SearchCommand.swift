import Catalog
import Library
import Platform
import Settings

extension Command {
  private static let scope: Option = .init(
    name: "in", value: .oneOf(Kind.searchable.map { Words.scope($0).lowercased() }),
    summary: "what to search (movies, or else tv)")

  static let search: Command = .init(
    name: "search", summary: "search by name, name and year, or link",
    argument: Parameter(placeholder: "QUERY", count: .atLeastOne),
    options: [scope, .filter, .sort, .limit, .json]
  ) { invocation in
    let query: String = invocation.argument.singleLine
    guard !query.isEmpty else { throw UsageError("The query is empty. Give a name to search for.") }
    guard query.count <= Limits.queryLength else { throw UsageError(CatalogError(.queryTooLong, .tmdb).description) }
    let kind: Kind = Kind.searchable.first { Words.scope($0).lowercased() == invocation[scope] } ?? .movie
    let terms: FilterTerms = try invocation.terms()
    try await invocation.library.check(terms)
    let lists = try ServiceLists(invocation)
    let narrowing = { (kind: Kind) in ListNarrowing(.search(query, in: kind), terms: terms, hasTMDB: lists.hasTMDB) }
    // A script that names its scope gets nothing else.
    try await lists.printStart(of: narrowing(kind), orElse: invocation.has(scope) ? nil : narrowing(.tv))
  }
}
