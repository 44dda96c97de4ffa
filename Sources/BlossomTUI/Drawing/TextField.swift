import Catalog
import Platform
import Terminal

/// One line of text with the usual editing keys.
struct TextField: Equatable {
  enum Outcome { case edited, moved, tooLong, ignored }

  private var characters: [Character] = []
  private var caret: Int = 0
  /// Whether all of it is selected, so that typing replaces it.
  private var isSelected: Bool = false
  /// In characters.
  let limit: Int

  init(_ text: String = "", limit: Int = Limits.queryLength) {
    self.limit = limit
    characters = Array(text)
    caret = text.count
  }

  var text: String { String(characters) }

  mutating func selectAll() {
    isSelected = !characters.isEmpty
    caret = characters.count
  }

  mutating func take(_ input: Input) -> Outcome {
    switch input {
    case .paste(let pasted):
      guard pasted.utf8.count <= 64 * limit else { return .tooLong }
      return insert(pasted.singleLine)
    case .key(.character(let character)): return insert(String(character))
    case .key(.backspace): return remove(max(0, caret - 1)..<caret)
    case .key(.delete), .key(.control("d")): return remove(caret..<min(caret + 1, characters.count))
    case .key(.control("u")): return remove(0..<caret)
    case .key(.control("k")): return remove(caret..<characters.count)
    case .key(.control("w")): return remove(wordStart..<caret)
    case .key(.left), .key(.control("b")): return move(to: isSelected ? 0 : caret - 1)
    case .key(.right), .key(.control("f")): return move(to: caret + 1)
    case .key(.home), .key(.control("a")): return move(to: 0)
    case .key(.end), .key(.control("e")): return move(to: characters.count)
    case .key(.alt("b")): return move(to: wordStart)
    case .key(.alt("f")):
      return move(to: characters[caret...].drop(while: \.isWhitespace).drop { !$0.isWhitespace }.startIndex)
    default: return .ignored
    }
  }

  func draw(on canvas: inout Canvas, in line: Rect, prompt: String, isFocused: Bool) {
    guard !line.isEmpty else { return }
    let beforeCaret: Int = String(characters[..<caret]).columns
    let scroll: Int = isFocused ? max(0, beforeCaret - line.width + 1) : 0
    if characters.isEmpty { canvas.text(prompt, in: line, canvas.theme.muted) }
    let style: Style = isSelected && isFocused ? Style(.standard, .reverse) : canvas.theme.strong
    canvas.frame.write(text, x: line.x - scroll, y: line.y, style: style, clip: line.intersection(canvas.clip))
    let x: Int = line.x + beforeCaret - scroll
    if isFocused && canvas.clip.contains(x: x, y: line.y) { canvas.frame.cursor = (x, line.y) }
  }

  /// The same after a slash, as every field that finds something has.
  func drawAfterSlash(on canvas: inout Canvas, in line: Rect, prompt: String, isFocused: Bool) {
    canvas.text("/", in: line, canvas.theme.accent.adding(.bold))
    draw(on: &canvas, in: line.dropping(left: 2), prompt: prompt, isFocused: isFocused)
  }

  private var wordStart: Int {
    let end: Int = characters[..<caret].lastIndex { !$0.isWhitespace } ?? 0
    return characters[..<end].lastIndex(where: \.isWhitespace).map { $0 + 1 } ?? 0
  }

  private mutating func insert(_ more: String) -> Outcome {
    let replaced: Range<Int> = isSelected ? characters.indices : caret..<caret
    // Joined as text, so that a combining mark becomes part of the letter before it.
    let head: String = String(characters[..<replaced.lowerBound]) + more
    let whole: String = head + String(characters[replaced.upperBound...])
    let byteLimit: Int = limit * (Limits.queryBytes / Limits.queryLength)
    guard whole.count <= limit, whole.utf8.count <= byteLimit else { return .tooLong }
    characters = Array(whole)
    caret = min(head.count, whole.count)
    isSelected = false
    return .edited
  }

  private mutating func remove(_ range: Range<Int>) -> Outcome {
    let doomed: Range<Int> = isSelected ? characters.indices : range
    characters.removeSubrange(doomed)
    caret = doomed.lowerBound
    isSelected = false
    return doomed.isEmpty ? .moved : .edited
  }

  private mutating func move(to place: Int) -> Outcome {
    caret = place.clamped(0, characters.count)
    isSelected = false
    return .moved
  }
}
