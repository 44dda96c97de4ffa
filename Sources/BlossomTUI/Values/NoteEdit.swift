/// What came of opening a note in the user's editor.
struct NoteEdit: Equatable, Sendable {
  /// Nil if the note stays as it was.
  var text: String?
  var problem: String?
}
