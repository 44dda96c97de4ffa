import Library
import Settings

/// The notes that were typed and are not in the library, so that closing a dialog or a failed change loses none.
struct Drafts {
  private var forms: [LogForm] = []

  /// What to print on quitting. A note whose change failed is printed with that change instead.
  var farewells: [String] {
    forms.filter { $0.submitted == nil }.map { Words.unsavedNote(about: $0.target.name, $0.note.text) }
  }

  mutating func keep(_ form: LogForm) {
    if form.hasNewNote { forms.append(form) }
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
    guard let index = forms.firstIndex(where: { $0.submitted == change }) else { return }
    if receipt.refusal == nil {
      forms.remove(at: index)
    } else {
      forms[index].submitted = nil
    }
  }
}
