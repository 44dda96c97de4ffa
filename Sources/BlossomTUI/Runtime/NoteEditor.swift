import Library
import Platform

/// The user's own editor, which needs the terminal to itself.
struct NoteEditor {
  /// Enough for a note that is well past its limit to come back whole, and be shortened.
  private static let fileLimit: Int = 40 * ViewingDetails.noteLimit

  let environment: [String: String]

  func edit(_ note: String) async -> NoteEdit {
    guard let command else { return NoteEdit(problem: "There is no editor. Set EDITOR, such as: export EDITOR=nano") }
    let path: String
    let outcome: ChildProcess.Outcome
    do {
      path = try DraftFolder(environment: environment).keep(note)
      // As git does, since the setting may hold arguments. The shell sees the path only as an argument.
      let arguments: [String] = ["/bin/sh", "-c", command + " \"$1\"", "sh", path]
      outcome = await (try ChildProcess(arguments, environment: environment, attachment: .terminal)).outcome()
    } catch {
      return NoteEdit(problem: "The note can't be handed to the editor: \(error).")
    }
    var edit = read(path)
    if edit.text == note.trimmed { edit.text = nil }
    if edit.problem == nil && outcome.status != 0 {
      let fate =
        edit.text == nil ? "The note is as it was. Check EDITOR." : "What it saved is here, and Esc leaves it."
      edit.problem = "\(command.quoted) ended with code \(outcome.status). \(fate)"
    }
    return edit
  }

  private var command: String? {
    let chosen = environment["VISUAL"]?.trimmed.nonEmpty ?? environment["EDITOR"]?.trimmed.nonEmpty
    return chosen ?? ["editor", "nano", "vi"].first { ChildProcess.locate($0, in: environment["PATH"]) != nil }
  }

  /// A file that can't be read is left where it is.
  private func read(_ path: String) -> NoteEdit {
    let text: String
    do {
      text = String(decoding: try TextEncoding.utf8.decode(Files.read(path, limit: Self.fileLimit)), as: UTF8.self)
    } catch let fault as TextEncoding.Fault {
      return NoteEdit(problem: "\(path) \(fault) Save it as UTF-8.")
    } catch {
      return NoteEdit(problem: "\(path) can't be read: \(error).")
    }
    // A draft that stays behind does no harm.
    try? Files.removeFile(path)
    return NoteEdit(text: text.replacing("\r\n", with: "\n").trimmed)
  }
}
