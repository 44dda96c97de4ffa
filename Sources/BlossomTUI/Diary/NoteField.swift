import Library
import Platform
import Terminal

/// A note. A short one is typed in place. A long one, or one of several lines, is left to the user's editor.
enum NoteField {
  case line(TextField)
  case long(String)

  private static let lineLimit: Int = 1000

  init(_ text: String) {
    let isShort: Bool = text.utf8.count <= Self.lineLimit && text == text.singleLine
    self = isShort ? .line(TextField(text, limit: Self.lineLimit)) : .long(text)
  }

  var text: String {
    switch self {
    case .line(let field): field.text
    case .long(let text): text
    }
  }

  /// `.tooLong` means that this key needs the editor. A paste keeps its line breaks, and is never cut.
  mutating func take(_ input: Input) -> TextField.Outcome {
    if case .line(var field) = self, !input.hasSeveralLines {
      let outcome: TextField.Outcome = field.take(input)
      self = .line(field)
      if outcome != .tooLong { return outcome }
    }
    switch input {
    case .paste(let pasted): self = .long(text + pasted.paragraphs)
    case .key(.character(let character)): self = .long(text + String(character))
    case .key(.backspace), .key(.delete): return .tooLong
    default: return .ignored
    }
    return .edited
  }

  func draw(on canvas: inout Canvas, in area: Rect, isFocused: Bool) {
    switch self {
    case .line(let field): field.draw(on: &canvas, in: area.line(0), prompt: "none", isFocused: isFocused)
    case .long(let text):
      let lines: Int = text.count(where: \.isNewline) + 1
      let size: String = lines > 1 ? counted(lines, "line") : counted(text.count, "character")
      let start: String = String(text.prefix(200)).singleLine
      canvas.line([(start, canvas.theme.strong)], endingWith: [("  " + size, canvas.theme.muted)], in: area.line(0))
    }
  }
}

extension Input {
  fileprivate var hasSeveralLines: Bool {
    if case .paste(let text) = self { text.trimmed.contains(where: \.isNewline) } else { false }
  }
}
