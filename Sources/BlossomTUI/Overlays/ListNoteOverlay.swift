import Library
import Platform
import Settings
import Terminal

/// Writes the note on one entry of a list.
struct ListNoteOverlay: Overlay {
  private var note: ListNote
  private var problem: String?

  var isTyping: Bool { true }
  var hints: [Hint] { [Hint(key: "Enter", "save"), Hint(key: "Ctrl-E", "editor"), Hint(key: "Ctrl-U", "clear")] }

  static func open(_ stored: ListNote, _ context: inout Context) {
    var note: ListNote = stored
    if let draft = context.drafts.take(for: stored) { note.field = draft }
    context.overlay = ListNoteOverlay(note: note)
  }

  func cancel(_ context: inout Context) {
    context.drafts.keep(note)
    if note.isNew { context.say(Words.editKept) }
  }

  mutating func take(_ edit: NoteEdit) {
    if let text = edit.text { note.field = NoteField(text) }
    problem = edit.problem
  }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    problem = nil
    switch input {
    case .key(.enter): return save(&context)
    case .key(.control("e")): context.effects.append(.editNote(note.field.text))
    case .key(.control("u")): note.field = NoteField("")
    default:
      let outcome: TextField.Outcome = note.field.take(input)
      if outcome == .ignored { return nil }
      if outcome == .tooLong { context.effects.append(.editNote(note.field.text)) }
    }
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let line: Rect = canvas.fieldPanel(title: "Note on \(note.name)", explanation: "", problem: problem, context)
    note.field.draw(on: &canvas, in: line, isFocused: true)
  }

  private mutating func save(_ context: inout Context) -> OverlayOutcome {
    guard note.field.text.count <= ViewingDetails.noteLimit else {
      problem = Words.noteTooLong
      return .stay
    }
    // A note that is left as it was must not overwrite one that a sync has brought meanwhile.
    guard note.field.text != note.stored || !context.library.pendingChanges.isEmpty else { return .close }
    note.isSubmitted = true
    context.drafts.keep(note)
    context.apply(note.change)
    return .close
  }
}
