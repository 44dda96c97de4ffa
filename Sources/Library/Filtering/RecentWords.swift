/// The verdicts on the words that were typed last. What lacks `he` lacks `hea` too, so a further letter looks at few
/// rows, and rubbing one out at none.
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
