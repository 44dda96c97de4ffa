import BlossomTUI
import Catalog
import Terminal

/// What `--help` prints.
enum HelpText {
  static let tagline: String = "find what to watch, and keep it, in your terminal"
  static let lists: String = (ListChoice.names + ["playlist:ID"]).joined(separator: ", ")
  static let exitCodes: String = "0 success, 1 failure, 64 usage"

  static func help(for command: Command) -> String {
    let takesLists: Bool = ["", Command.list.name, Command.dashboard.name].contains(command.name)
    let own: String = command.options.isEmpty || command.name.isEmpty ? "" : "\n\nOptions:\n" + table(command.options)
    let commands: String = Command.all.map { "  \($0.usage)\n      \($0.summary)" }.joined(separator: "\n")
    let head: String =
      command.name.isEmpty
      ? "Blossom: \(tagline)\n\nUsage:\n\(commands)" : "Usage: \(command.usage)\n  \(command.summary)"
    let listed: String =
      takesLists ? "\n\nLIST is one of:\n" + lists.wrapped(to: 76).map { "  " + $0 }.joined(separator: "\n") : ""
    return "\(head)\(own)\(listed)\n\nOptions for every command:\n\(table(Option.common))\n\nExit codes: \(exitCodes)."
  }

  private static func table(_ options: [Option]) -> String {
    options.map { option in
      let gap: String =
        option.usage.count < 16
        ? String(repeating: " ", count: 16 - option.usage.count) : "\n" + String(repeating: " ", count: 18)
      return "  \(option.usage)\(gap)\(option.summary)"
    }.joined(separator: "\n")
  }
}
