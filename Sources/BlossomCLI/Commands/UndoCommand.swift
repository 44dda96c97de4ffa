import Library

extension Command {
  static let undo: Command = .init(name: "undo", summary: "take back the last change, wherever it was made") {
    try await step(.undo, for: $0)
  }

  static let redo: Command = .init(name: "redo", summary: "make the last undone change again") {
    try await step(.redo, for: $0)
  }

  private static func step(_ change: Change, for invocation: Invocation) async throws {
    let receipt: Receipt = try await Workspace.downloads(for: invocation).apply(change)
    guard receipt.didChange else { throw Failure(receipt.summary + ".") }
    try Console.print(receipt)
  }
}
