import Catalog
import Platform

@testable import Library

/// The text of a filter, and what is done with it before any library or service is asked.
func fuzzFilters(_ bytes: Bytes) {
  let terms = FilterTerms(String(decoding: bytes.prefix(Limits.queryBytes), as: UTF8.self), services: ["MUBI"])
  let reread = FilterTerms(terms.text, services: terms.services)
  require(reread.all.map(\.test) == terms.all.map(\.test), "a filter's text reads back as the same terms")
  let words: [String?] = [
    terms.problem, terms.suggestion, terms.heading(of: "Movies"),
    ListNarrowing(among: .movie, terms: terms, hasTMDB: true).refusal,
  ]
  require(words.compactMap(\.self).allSatisfy(\.isPrintable), "what is said of a filter is printable")
  var table = FilterTable()
  table.append(Item(id: ItemID(.tmdb, .movie, "1"), name: "Moth", year: 2019), detail: nil)
  require(table.verdicts(on: terms) { _ in [] }.count == 1, "each title has a verdict")
}
