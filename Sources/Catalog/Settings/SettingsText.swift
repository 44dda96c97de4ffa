import Platform

/// The text of a settings file, changed in one place so that its comments, order and layout stay as the user has them.
///
/// json-c keeps none of those, and does not say where in the text a value was.
struct SettingsText {
  private(set) var characters: [Character]

  init(_ text: String) { characters = Array(text.trimmed.isEmpty ? "{\n}\n" : text) }

  /// Gives a setting this value, which is JSON. Comments inside the old one go before it.
  mutating func set(_ name: String, to value: String) {
    let tokens: [Range<Int>] = tokens
    if let old = self.value(of: name, among: tokens) {
      let comments: [String] = old.dropLast().map {
        String(characters[tokens[$0].upperBound..<tokens[$0 + 1].lowerBound])
      }
      let kept: String = comments.filter { $0.contains("/") }.joined()
      characters.replaceSubrange(
        tokens[old.lowerBound].lowerBound..<tokens[old.upperBound].upperBound, with: kept + value)
    } else if !tokens.isEmpty {
      insert("\"\(name)\": \(value)", at: 1, among: tokens)
    }
  }

  /// Puts a value into a setting's array, after the first `place` others. False if the setting is no array.
  mutating func insert(_ element: String, at place: Int, into name: String) -> Bool {
    let tokens: [Range<Int>] = tokens
    guard let array = value(of: name, among: tokens), first(of: tokens[array.lowerBound]) == "[" else { return false }
    var next: Int = array.lowerBound + 1
    for _ in 0..<place where next < array.upperBound {
      next = min(end(ofValueAt: next, among: tokens) + 2, array.upperBound)
    }
    insert(element, at: next, among: tokens)
    return true
  }

  /// It goes before the token `next`, on a line of its own if that token has one.
  private mutating func insert(_ element: String, at next: Int, among tokens: [Range<Int>]) {
    guard let following = tokens[safe: next] else { return }
    let previous: Range<Int> = tokens[next - 1]
    let before: ArraySlice<Character> = characters[previous.upperBound..<following.lowerBound]
    let lineStart: String? = before.lastIndex(where: \.isNewline).map {
      String(before[$0...].prefix(while: \.isWhitespace))
    }
    guard "]}".contains(first(of: following)) else {
      // It goes right before the next token, so that a comment at the end of the line above stays on that line.
      characters.insert(contentsOf: element + "," + (lineStart ?? " "), at: following.lowerBound)
      return
    }
    let needsComma: Bool = !"[{,".contains(first(of: previous))
    var separator: String = if needsComma { "," } else { "" }
    if let lineStart {
      separator += lineStart + "  "
    } else if needsComma {
      separator += " "
    }
    characters.insert(contentsOf: separator + element, at: previous.upperBound)
  }

  /// The first and last token of a setting's value. Of a setting that stands twice, the later counts.
  private func value(of name: String, among tokens: [Range<Int>]) -> ClosedRange<Int>? {
    var found: ClosedRange<Int>?
    var next: Int = 1
    while next + 2 < tokens.count {
      let last: Int = end(ofValueAt: next + 2, among: tokens)
      let written = String(characters[tokens[next]].dropFirst().dropLast())
      if Spelling.match(written, in: [name]) != nil { found = next + 2...last }
      next = last + 2
    }
    return found
  }

  private func end(ofValueAt start: Int, among tokens: [Range<Int>]) -> Int {
    var depth: Int = 0
    for index in start..<tokens.count {
      if "[{".contains(first(of: tokens[index])) { depth += 1 }
      if "]}".contains(first(of: tokens[index])) { depth -= 1 }
      if depth <= 0 { return index }
    }
    return tokens.count - 1
  }

  private func first(of token: Range<Int>) -> Character { characters[token.lowerBound] }

  /// Its strings, other values and punctuation, without space and comments.
  private var tokens: [Range<Int>] {
    var tokens: [Range<Int>] = []
    var start: Int = 0
    while start < characters.count {
      let isSkipped: Bool = characters[start].isWhitespace || characters[start] == "/"
      let end: Int = min(end(ofPieceAt: start), characters.count)
      if !isSkipped { tokens.append(start..<end) }
      start = end
    }
    return tokens
  }

  private func end(ofPieceAt start: Int) -> Int {
    let rest: ArraySlice<Character> = characters[(start + 1)...]
    switch characters[start] {
    case "/" where rest.first == "*": return rest.dropFirst().firstRange(of: ["*", "/"])?.upperBound ?? rest.endIndex
    case "/": return rest.firstIndex(where: \.isNewline) ?? rest.endIndex
    case "\"", "'":
      var end: Int = start + 1
      while end < characters.count && characters[end] != characters[start] {
        if characters[end] == "\\" { end += 1 }
        end += 1
      }
      return end + 1
    case let other where other.isWhitespace || "[]{},:".contains(other): return start + 1
    default: return rest.firstIndex { $0.isWhitespace || "[]{},:/".contains($0) } ?? rest.endIndex
    }
  }
}
