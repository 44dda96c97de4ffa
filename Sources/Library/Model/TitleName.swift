import Platform

/// A title's name, in the forms in which two spellings of it can be compared.
struct TitleName {
  /// How well a service's name fits a written one, worst first.
  enum Fit: Comparable {
    case unrelated
    /// It only holds the written words, as `Aliens` holds `Alien`.
    case partial
    /// The written name is what comes before its subtitle.
    case shortened
    /// They differ in an article, or in how a number is written.
    case respelled
    case same
  }

  private static let articles: Set<String> = [
    "the", "a", "an", "der", "die", "das", "le", "la", "les", "l", "el", "los", "las", "il", "o", "de", "het",
  ]
  /// People leave these out, as in `The Godfather 2`.
  private static let wordsBeforeNumbers: Set<String> = ["part", "vol", "volume", "chapter", "teil", "partie", "parte"]
  private static let numbers: [String: String] = {
    let words: [String] = [
      "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    ]
    let romans: [String] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii"]
    var table: [String: String] = [:]
    for (index, (word, roman)) in zip(words, romans).enumerated() {
      table[word] = String(index + 1)
      table[roman] = String(index + 1)
    }
    return table
  }()

  let text: String
  private let words: [String]

  /// `Godfather, The` is read as `The Godfather`.
  init(_ written: String) {
    var text = written
    if let comma = written.lastIndex(of: ",") {
      let tail: String = String(written[comma...].dropFirst()).trimmed
      if Self.articles.contains(tail.folded.filter(\.isLetter)) { text = tail + " " + written[..<comma] }
    }
    self.text = text
    words = Self.words(of: text)
  }

  /// Without the case, accents and punctuation that services differ on.
  var spelling: String { words.joined().nonEmpty ?? text }

  /// One that every other spelling of the name has too. Empty if there is none.
  var longestWord: String {
    let lasting: [String] = Self.withoutArticle(words).filter { word in
      !Self.isNumber(word) && word != "and" && !Self.wordsBeforeNumbers.contains(word)
    }
    return lasting.max { $0.count < $1.count } ?? ""
  }

  /// Other things to search for, if the name itself finds nothing.
  var variants: [String] {
    var all: [String] = []
    if text.last == ")", let bracket = text.lastIndex(of: "(") { all.append(String(text[..<bracket]).trimmed) }
    if words.count > 1, let first = words.first, Self.articles.contains(first) || words.contains("and") {
      all.append(Self.withoutArticle(words).filter { $0 != "and" }.joined(separator: " "))
    }
    if words.count > 1 && words.contains(where: Self.isNumber) {
      all.append(words.filter { !Self.isNumber($0) }.joined(separator: " "))
    }
    return all.filter { !$0.isEmpty }
  }

  func fit(of name: String) -> Fit {
    let other = TitleName(name)
    if other.spelling == spelling { return .same }
    let wanted: String = Self.loosely(words)
    guard !wanted.isEmpty else { return .unrelated }
    if Self.loosely(other.words) == wanted { return .respelled }
    if other.mainParts.contains(wanted) || text.last == ")" && mainParts.contains(Self.loosely(other.words)) {
      return .shortened
    }
    let hasEveryWord = words.allSatisfy { word in other.words.contains { $0.hasPrefix(word) } }
    return if hasEveryWord { .partial } else { .unrelated }
  }

  /// What comes before each place where a subtitle may start.
  private var mainParts: [String] {
    [":", " - ", " – ", " or ", " or:", " ("].flatMap { mark in
      text.ranges(of: mark).map { Self.loosely(Self.words(of: String(text[..<$0.lowerBound]))) }
    }
  }

  private static func words(of text: String) -> [String] {
    text.folded.replacing("&", with: " and ").split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }

  private static func isNumber(_ word: String) -> Bool { numbers[word] != nil || word.count <= 2 && Int(word) != nil }

  private static func withoutArticle(_ words: [String]) -> [String] {
    guard words.count > 1, articles.contains(words[0]) else { return words }
    return Array(words.dropFirst())
  }

  private static func loosely(_ words: [String]) -> String {
    let all: [String] = withoutArticle(words)
    let kept: [Int] = all.indices.filter {
      !(wordsBeforeNumbers.contains(all[$0]) && isNumber(all[safe: $0 + 1] ?? ""))
    }
    return kept.map { numbers[all[$0]] ?? all[$0] }.joined()
  }
}
