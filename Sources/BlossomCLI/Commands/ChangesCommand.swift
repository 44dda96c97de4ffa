import Catalog
import Library
import Settings

extension Command {
  static let changes: Command = .init(
    name: "changes", summary: "print the changes of the last 30 days, to undo or redo by number", options: [.json]
  ) { invocation in
    let changes: [PastChange] = try await invocation.library.answer(ChangesQuery())
    if invocation.has(.json) { return try Console.print(json: changes.map(ChangeReport.init)) }
    if changes.isEmpty { Console.warn("Nothing has been changed in the last 30 days.") }
    for change in changes {
      var fields: [String] = [
        String(change.number), "\(Day(localAt: change.made)) \(Words.time(change.made))", change.summary,
      ]
      if change.isUndone { fields.append("undone") }
      try Console.print(fields.joined(separator: "\t"))
    }
  }
}

/// A change, as `--json` prints it.
private struct ChangeReport: Encodable {
  let number: Int
  let time: String
  let summary: String
  let undone: Bool
  let by: String

  init(_ change: PastChange) {
    number = change.number
    time = change.made.formatted(.iso8601)
    summary = change.summary
    undone = change.isUndone
    by = (change.author.isServer ? .server : change.author).rawValue
  }
}
