/// Matches what a user typed against the words that were possible.
package enum Spelling {
  /// The word that was meant, whatever its case, spaces, hyphens and underscores.
  package static func match(_ typed: String, in words: [String]) -> String? {
    if words.contains(typed) { return typed }
    let wanted: String = bare(typed)
    return words.first { bare($0) == wanted }
  }

  /// The word that takes the fewest edits to reach, however many that is.
  package static func nearest(to typed: String, in words: [String]) -> String? {
    words.min { cost(from: typed, to: $0) < cost(from: typed, to: $1) }
  }

  /// The nearest word, if a slip of the fingers could explain the difference: one edit in three letters.
  package static func nearMiss(for typed: String, in words: [String]) -> String? {
    guard let word = nearest(to: typed, in: words) else { return nil }
    let length: Int = max(bare(typed).count, bare(word).count)
    guard cost(from: typed, to: word) * 3 <= length else { return nil }
    return word
  }

  /// A sentence such as `Unknown theme "drak". Did you mean "dark"?` With no near miss, it names a few choices in full.
  package static func complaint(about typed: String, as noun: String, among words: [String]) -> String {
    let unknown: String = "Unknown \(noun) \"\(String(typed.prefix(40)).singleLine)\"."
    if let word = nearMiss(for: typed, in: words) { return "\(unknown) Did you mean \"\(word)\"?" }
    guard (1...8).contains(words.count) else { return unknown }
    return "\(unknown) Use one of: \(words.joined(separator: ", "))."
  }

  private static func cost(from typed: String, to word: String) -> Int {
    let letters: [Character] = Array(bare(typed).prefix(64))
    if letters.count > 2 && bare(word).contains(String(letters)) { return 1 }
    return distance(letters, Array(bare(word)))
  }

  private static func bare(_ word: String) -> String {
    word.folded.filter { !$0.isWhitespace && $0 != "-" && $0 != "_" }
  }

  /// Two letters in the wrong order count as one edit.
  private static func distance(_ from: [Character], _ to: [Character]) -> Int {
    var twoAbove: [Int] = []
    var above: [Int] = Array(0...to.count)
    for (line, letter) in from.enumerated() {
      var row: [Int] = [line + 1]
      for (column, other) in to.enumerated() {
        let replacement: Int = if letter == other { 0 } else { 1 }
        var edits: Int = min(above[column] + replacement, above[column + 1] + 1, row[column] + 1)
        if line > 0 && column > 0 && letter == to[column - 1] && other == from[line - 1] {
          edits = min(edits, twoAbove[column - 1] + 1)
        }
        row.append(edits)
      }
      twoAbove = above
      above = row
    }
    return above[to.count]
  }
}
