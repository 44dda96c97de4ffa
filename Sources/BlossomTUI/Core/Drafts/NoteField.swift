import Platform
import Terminal

/// A note. A short one is typed in place. A long one, or one of several lines, is left to the user's editor.
enum NoteField {
  case line(TextField)
  case long(LongNote)

  private static let lineLimit: Int = 1000

  init(_ text: String) {
    let isShort: Bool = text.utf8.count <= Self.lineLimit && text == text.singleLine
    self = isShort ? .line(TextField(text, limit: Self.lineLimit)) : .long(LongNote(text))
  }

  var text: String {
    switch self {
    case .line(let field): field.text
    case .long(let note): note.text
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
    case .paste(let pasted): append(pasted.paragraphs)
    case .key(.character(let character)): append(String(character))
    case .key(.backspace), .key(.delete): return .tooLong
    default: return .ignored
    }
    return .edited
  }

  func draw(on canvas: inout Canvas, in area: Rect, isFocused: Bool) {
    switch self {
    case .line(let field): field.draw(on: &canvas, in: area.line(0), prompt: "none", isFocused: isFocused)
    case .long(let note):
      let size: String = "  " + note.size
      // Typing adds to its end, so that is the part to show.
      let part: String = isFocused ? note.end(columns: area.width - size.count) : note.start
      canvas.line([(part, canvas.theme.strong)], endingWith: [(size, canvas.theme.muted)], in: area.line(0))
    }
  }

  private mutating func append(_ more: String) {
    var note: LongNote = if case .long(let long) = self { long } else { LongNote(text) }
    note.append(more)
    self = .long(note)
  }
}

/// A note that is counted as it grows, so that no key or frame has to read all of it.
struct LongNote {
  private static let mostShown: Int = 200

  private(set) var text: String = ""
  private var lines: Int = 1
  private var characters: Int = 0

  init(_ text: String) { append(text) }

  var size: String { lines > 1 ? counted(lines, "line") : counted(characters, "character") }
  var start: String { String(text.prefix(Self.mostShown)).singleLine }

  func end(columns: Int) -> String {
    let line: String = String(text.suffix(Self.mostShown)).singleLine
    guard line.columns > columns else { return line }
    var end: Substring = line.suffix(max(0, columns))
    while !end.isEmpty && end.columns >= columns { end.removeFirst() }
    return "…" + end
  }

  mutating func append(_ more: String) {
    text += more
    lines += more.count(where: \.isNewline)
    characters += more.count
  }
}

extension Input {
  fileprivate var hasSeveralLines: Bool {
    if case .paste(let text) = self { text.trimmed.contains(where: \.isNewline) } else { false }
  }
}
