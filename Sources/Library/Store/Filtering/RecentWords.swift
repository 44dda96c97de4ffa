/// The verdicts on the words that were typed last. A title without `he` cannot have `hea`, so typing a further letter
/// judges few rows, and deleting one judges none.
final class RecentWords {
  private static let limit: Int = 40

  private var entries: [(words: String, verdicts: [FilterTable.Verdict])] = []

  func longestStart(of words: String) -> (words: String, verdicts: [FilterTable.Verdict])? {
    entries.filter { words.utf8.starts(with: $0.words.utf8) }.max { $0.words.utf8.count < $1.words.utf8.count }
  }

  func add(_ words: String, _ verdicts: [FilterTable.Verdict]) {
    entries = entries.filter { $0.words != words }.suffix(Self.limit) + [(words, verdicts)]
  }
}
