import Catalog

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
