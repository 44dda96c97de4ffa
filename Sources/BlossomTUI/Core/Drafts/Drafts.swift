import Library
import Settings

/// The notes that were typed and are not in the library, so that closing a dialog or a failed change loses none.
struct Drafts {
  private var forms: [LogForm] = []
  private var listNotes: [ListNote] = []

  /// What to print on quitting. A note whose change failed is printed with that change instead.
  var farewells: [String] {
    forms.filter { $0.submitted == nil }.map { Words.unsavedNote(about: $0.target.name, $0.note.text) }
      + listNotes.filter { !$0.isSubmitted }.map { Words.unsavedNote(about: $0.name, $0.field.text) }
  }

  mutating func keep(_ form: LogForm) {
    if form.hasNewNote { forms.append(form) }
  }

  mutating func keep(_ note: ListNote) {
    if note.isNew { listNotes.append(note) }
  }

  /// Takes out what was typed for the same entry. That may be on its way to the library, and so newer than the screen.
  mutating func take(for note: ListNote) -> NoteField? {
    let index: Int? = listNotes.lastIndex { $0.list == note.list && $0.item.id == note.item.id }
    return index.map { listNotes.remove(at: $0).field }
  }

  /// Takes out the draft for a target, unless its change is still on its way to the library.
  mutating func take(for target: LogForm.Target, pending: [Change]) -> LogForm? {
    let index: Int? = forms.lastIndex { form in
      form.target.isSame(as: target) && !pending.contains { $0 == form.submitted }
    }
    guard var form = index.map({ forms.remove(at: $0) }) else { return nil }
    form.submitted = nil
    return form
  }

  mutating func finish(_ change: Change, _ receipt: Receipt) {
    if let index = listNotes.firstIndex(where: { $0.isSubmitted && $0.change == change }) {
      listNotes[index].isSubmitted = false
      if receipt.refusal == nil { listNotes.remove(at: index) }
    }
    guard let index = forms.firstIndex(where: { $0.submitted == change }) else { return }
    if receipt.refusal == nil {
      forms.remove(at: index)
    } else {
      forms[index].submitted = nil
    }
  }
}
