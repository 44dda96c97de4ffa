import Catalog
import Library
import Settings
import Terminal

/// The dialog that logs or edits a viewing: its day, rating and note.
struct LogOverlay: Overlay {
  private static let labelWidth: Int = 8

  private var form: LogForm
  private var focus: LogForm.Row
  private var problem: String?
  private let isDraft: Bool

  private init(_ form: LogForm, focus: LogForm.Row, isDraft: Bool) {
    self.form = form
    self.focus = form.rows.contains(focus) ? focus : .day
    self.isDraft = isDraft
  }

  var isTyping: Bool { true }

  var hints: [Hint] {
    var hints: [Hint] = [Hint(key: "Enter", "save")]
    guard form.rows.count > 1 else { return hints }
    hints.append(Hint(key: "↓↑", "move"))
    if focus == .rating { hints.append(Hint(key: "1-9 0", "set")) }
    if focus == .rating || focus == .reach { hints.append(Hint(key: "←→", "change")) }
    return hints + [Hint(key: "Ctrl-E", "editor")]
  }

  /// With the draft for this target, if there is one.
  static func open(_ target: LogForm.Target, at row: LogForm.Row = .day, _ context: inout Context) {
    let draft = context.drafts.take(for: target, pending: context.library.pendingChanges)
    context.overlay = LogOverlay(draft ?? LogForm(target), focus: row, isDraft: draft != nil)
  }

  mutating func take(_ edit: NoteEdit) {
    if let text = edit.text { form.note = NoteField(text) }
    problem = edit.problem
  }

  func cancel(_ context: inout Context) {
    context.drafts.keep(form)
    guard form.hasNewNote else { return }
    switch form.target {
    case .new: context.say(Words.draftKept(key: context.keys[.log]))
    case .existing: context.say(Words.editKept)
    }
  }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    problem = nil
    switch input {
    case .key(.enter): return save(&context)
    case .key(.down), .key(.tab): moveFocus(by: 1)
    case .key(.up), .key(.backTab): moveFocus(by: -1)
    case .key(.control("e")) where form.rows.contains(.note): openEditor(&context)
    case .key(.character), .key(.backspace), .paste:
      // Whatever the row makes of these, none of them may close the dialog.
      _ = edit(input, &context)
    default: return edit(input, &context) ? .stay : nil
    }
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let padding = context.size.height >= 14 ? 1 : 0
    let panel = context.panel(Size(64, form.rows.count + 4 + 2 * padding))
    let verb = form.target.details == nil ? "Log" : "Edit"
    let inner = canvas.panel(panel, title: "\(verb) \(form.target.name)", theme.accent).dropping(top: padding)
    for (offset, row) in form.rows.enumerated() {
      let line = inner.line(offset)
      if row == focus { canvas.selectionBar(x: line.x - 1, y: line.y, height: line.height) }
      canvas.text(label(of: row), in: line, row == focus ? theme.accent.adding(.bold) : theme.muted)
      draw(row, on: &canvas, in: line.dropping(left: Self.labelWidth), today: context.today)
    }
    let foot = inner.dropping(top: form.rows.count + padding)
    if let problem {
      canvas.paragraph(problem, in: foot, theme.warning)
    } else {
      canvas.paragraph(advice(context), in: foot, theme.muted)
    }
  }

  private func label(of row: LogForm.Row) -> String {
    switch row {
    case .day: "Day"
    case .rating: "Rating"
    case .note: "Note"
    case .reach: "Mark"
    }
  }

  private func draw(_ row: LogForm.Row, on canvas: inout Canvas, in line: Rect, today: Day) {
    switch row {
    case .day:
      // While it is no day yet, there is nothing to preview. Enter says what is wrong with it.
      var preview = ""
      if line.width >= 30, let day = try? form.chosenDay(today: today) { preview = Words.date(day, withWeekday: true) }
      canvas.text(preview, in: line, canvas.theme.muted, .trailing)
      form.day.draw(on: &canvas, in: line.dropping(right: preview.count), prompt: "today", isFocused: focus == .day)
    case .rating:
      let stars: [Canvas.Span] = canvas.theme.stars(form.rating)
      canvas.spans(line.width >= canvas.width(of: stars) ? stars : stars.suffix(1), in: line)
    case .note: form.note.draw(on: &canvas, in: line, isFocused: focus == .note)
    case .reach:
      let choice = form.includesEarlier ? "This, and all before it" : "Only this"
      canvas.text(focus == .reach ? "‹ \(choice) ›" : choice, in: line)
    }
  }

  private func advice(_ context: Context) -> String {
    var lines: [String] = []
    switch focus {
    case .day: lines = ["Such as \(context.today), yesterday, friday or unknown."]
    case .rating: lines = ["Backspace clears the rating."]
    case .note: lines = ["Ctrl-E opens it in your editor."]
    case .reach: lines = ["Episodes that are watched already keep their days."]
    }
    if isDraft {
      lines.append("This is your draft from before.")
    } else if form.rows.count == 1 {
      lines.append("For ratings and notes, \(context.keys[.history]) lists them one by one.")
    } else if case .new(let subject) = form.target, subject.part == .whole {
      let seen = context.library.marks[subject.item.id]?.viewings ?? 0
      if subject.item.kind == .tv { lines.append("This marks every episode that had aired by then.") }
      if seen > 0 && lines.count == 1 {
        lines.append("You have logged it \(seen == 1 ? "once" : "\(seen) times") before.")
      }
    }
    return lines.joined(separator: "\n")
  }

  private mutating func moveFocus(by steps: Int) {
    focus = form.rows.cycling(from: focus, by: steps)
    if focus == .day { form.day.selectAll() }
  }

  /// False if the focused row has no use for the input.
  private mutating func edit(_ input: Input, _ context: inout Context) -> Bool {
    switch (focus, input) {
    case (.day, _): return form.day.take(input) != .ignored
    case (.rating, .key(.left)): form.rating = max(0, form.rating - 1)
    case (.rating, .key(.right)): form.rating = min(10, form.rating + 1)
    case (.rating, .key(.backspace)), (.rating, .key(.delete)): form.rating = 0
    case (.rating, _):
      guard let rating = input.rating else { return false }
      form.rating = rating
    case (.reach, .key(.left)), (.reach, .key(.right)), (.reach, .key(" ")): form.includesEarlier.toggle()
    case (.reach, _): return false
    case (.note, _):
      let outcome = form.note.take(input)
      if outcome == .tooLong { openEditor(&context) }
      return outcome != .ignored
    }
    return true
  }

  private mutating func openEditor(_ context: inout Context) {
    focus = .note
    context.effects.append(.editNote(form.note.text))
  }

  private mutating func save(_ context: inout Context) -> OverlayOutcome {
    guard form.note.text.count <= ViewingDetails.noteLimit else { return refuse(Words.noteTooLong, at: .note) }
    let change: Change
    do {
      change = form.change(on: try form.chosenDay(today: context.today))
    } catch {
      return refuse(error.description, at: .day)
    }
    form.submitted = change
    context.drafts.keep(form)
    context.apply(change)
    return .close
  }

  private mutating func refuse(_ cause: String, at row: LogForm.Row) -> OverlayOutcome {
    problem = cause
    focus = row
    return .stay
  }
}
