import Catalog

/// Reads what a filter needs, so that the first key in one does not wait for that.
package struct FilterWarmingQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: Void { () }

  package func read(from store: Store) throws { try store.filterTable() }
}

/// What is wrong with a filter, and how many saved titles it can't judge.
package struct FilterCheckQuery: LibraryQuery {
  package let terms: FilterTerms

  package init(_ terms: FilterTerms) { self.terms = terms }

  package var answerWithoutStore: (problem: String?, unknown: Int) { (terms.problem, 0) }

  package func read(from store: Store) throws -> (problem: String?, unknown: Int) {
    (try store.problem(with: terms), try store.leads(for: terms) { $0 == .unknown }.count)
  }
}

/// Judges titles that may or may not be saved.
struct VerdictsQuery: LibraryQuery {
  let items: [Item]
  let terms: FilterTerms
  var details: [ItemID: Detail] = [:]

  var answerWithoutStore: [FilterTable.Verdict] {
    var table = FilterTable()
    for item in items { table.append(item, detail: details[item.id]) }
    return table.verdicts(on: terms) { _ in [] }
  }

  func read(from store: Store) throws -> [FilterTable.Verdict] {
    var table = FilterTable()
    for item in items { try table.append(item, detail: details[item.id], in: store) }
    return try table.verdicts(on: terms, in: store)
  }
}
