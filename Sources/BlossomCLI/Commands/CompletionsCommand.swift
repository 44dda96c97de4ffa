import Library
import Platform

extension Command {
  static let completions: Command = .init(
    name: "completions", summary: "print a shell's completion script, or the names of yours that it offers",
    argument: .oneOf(Completions.Shell.allCases.map(\.rawValue) + Completions.Names.allCases.map(\.rawValue)),
    options: [start]
  ) { invocation in
    if let shell = Completions.Shell(rawValue: invocation.argument) {
      return try Console.print(Completions.script(for: shell))
    }
    // A shell gives the word as it was typed, with its quote and backslashes, after an = so that it is never empty.
    let typed = String((invocation[start] ?? "").drop { "=\"'".contains($0) }.filter { $0 != "\\" })
    var names: [String]
    if Completions.Names(rawValue: invocation.argument) == .titles {
      names = try await invocation.library.answer(TitleNamesQuery(startingWith: typed))
    } else {
      names = try await invocation.library.answer(ListsQuery()).map(\.name.singleLine)
      names.removeAll { !$0.folded.hasPrefix(typed.folded) }
    }
    for name in names { try Console.print(name) }
  }

  private static let start: Option = .init(
    name: "start", value: Parameter(placeholder: "TEXT"), summary: "only the names that start so")
}
