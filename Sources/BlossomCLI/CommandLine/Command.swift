/// One thing that `blossom` can be asked to do. The parser, the help, the completions and the man page read these.
struct Command: Sendable {
  /// Empty for the full-screen app.
  let name: String
  let summary: String
  var argument: Parameter?
  /// What follows an argument of one word.
  var secondArgument: Parameter?
  var options: [Option] = []
  let run: @Sendable @MainActor (Invocation) async throws -> Void

  /// The one list of commands.
  static let all: [Command] = [
    .app, .list, .search, .show, .add, .remove, .watch, .unwatch, .rate, .setStatus, .match, .keep, .shift, .order,
    .scan, .identify, .play, .follow, .connect, .disconnect, .copy, .refresh, .import, .export, .sync,
    .changes, .undo, .redo, .backup, .restore, .stats, .dashboard, .status, .setup, .doctor, .completions, .manual,
  ]

  var parameters: [Parameter] { [argument, secondArgument].compactMap(\.self) }

  var usage: String {
    let words: [String] = ["blossom", name] + parameters.map(\.usage) + options.map { "[\($0.usage)]" }
    return words.filter { !$0.isEmpty }.joined(separator: " ")
  }
}
