import BlossomTUI
import Catalog
import Library
import Platform

extension Command {
  /// Prints For You, after fetching the details that the rated titles lack.
  static func printSuggestions(_ invocation: Invocation) async throws {
    let sorting: Sorting? = try invocation.sorting()
    guard sorting?.suitsUnsavedTitles != false else {
      throw UsageError("for-you can be sorted only by name, year or rating.")
    }
    let limit: Int = try invocation.limit() ?? .max
    let terms: FilterTerms = try invocation.terms()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    await workspace.refresh(.opinions)
    let suggester = Suggester(library: workspace.downloads, catalog: workspace.catalog)
    let found: Suggestions = try await suggester.suggestions(passing: terms)
    if let refusal = found.refusal { throw Failure(refusal) }
    if !found.hasTaste { Console.warn(Words.howToGetSuggestions) }
    if let failure = found.failure { Console.warn(failure.description) }
    Console.warn(unknown: found.unknown, to: terms)
    let rows: [ListRow] = found.all.sorted(by: sorting).prefix(limit).map { ListRow($0, basis: found.basis) }
    if rows.isEmpty, let suggestion = terms.suggestion { Console.warn(suggestion) }
    try ListRow.print(rows, asJSON: invocation.has(.json))
  }
}
