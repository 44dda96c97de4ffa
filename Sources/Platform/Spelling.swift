/// Matches what a user typed against the words that were possible.
package enum Spelling {
  /// The word that was meant, whatever its case, spaces, hyphens and underscores.
  package static func match(_ typed: String, in words: [String]) -> String? {
    words.first { bare($0) == bare(typed) }
  }

  /// The word that takes the fewest edits to reach.
  package static func nearest(to typed: String, in words: [String]) -> String? {
    let letters: [Character] = Array(bare(typed).prefix(64))
    func cost(_ word: String) -> Int {
      if letters.count > 2 && bare(word).contains(String(letters)) { return 1 }
      return distance(letters, Array(bare(word)))
    }
    return words.min { cost($0) < cost($1) }
  }

  /// A sentence such as `Unknown theme "drak". Did you mean "dark"?`
  package static func complaint(about typed: String, as noun: String, among words: [String]) -> String {
    let suggestion: String = nearest(to: typed, in: words).map { " Did you mean \"\($0)\"?" } ?? ""
    return "Unknown \(noun) \"\(String(typed.prefix(40)).singleLine)\".\(suggestion)"
  }

  private static func bare(_ word: String) -> String {
    word.folded.filter { !$0.isWhitespace && $0 != "-" && $0 != "_" }
  }

  private static func distance(_ from: [Character], _ to: [Character]) -> Int {
    var above: [Int] = Array(0...to.count)
    for (line, letter) in from.enumerated() {
      var row: [Int] = [line + 1]
      for (column, other) in to.enumerated() {
        let replacement: Int = if letter == other { 0 } else { 1 }
        row.append(min(above[column] + replacement, above[column + 1] + 1, row[column] + 1))
      }
      above = row
    }
    return above[to.count]
  }
}
