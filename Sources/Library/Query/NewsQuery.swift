/// New for You: the latest piece of news of each title, the latest first.
package struct NewsQuery: LibraryQuery {
  private let terms: FilterTerms

  package init(terms: FilterTerms = .init()) { self.terms = terms }

  package var readsShelf: Bool { terms.readsShelf }
  package var answerWithoutStore: [News] { [] }

  package func read(from store: Store) throws -> [News] {
    let all: [News] = try store.currentNews().uniqued(by: \.item.id)
    guard !terms.isEmpty else { return all }
    let verdicts: [FilterTable.Verdict] = try VerdictsQuery(items: all.map(\.item), terms: terms).read(from: store)
    return zip(all, verdicts).filter { $1.isFound }.map(\.0)
  }
}
