import Settings
import Terminal

/// What `--help` prints.
enum HelpText {
  static let tagline: String = "find what to watch, and keep it, in your terminal"
  static let lists: String = (ListChoice.names + ListChoice.forms).joined(separator: ", ")
  static let moreLists: String = "blossom list also takes \(Command.printedOnly.joined(separator: " and "))"
  static let ids: String =
    "one that list or search prints, an IMDb id such as tt0133093, a link, or - for standard input"
  static let days: String = "2026-03-14, today, yesterday, a weekday for the last such day, or unknown"
  static let exitCodes: String = "0 success, 1 failure, 64 usage"

  static func help(for command: Command) -> String {
    var sections: [String] = []
    if command.name.isEmpty {
      let commands: [String] = Command.all.map { "  \($0.usage)\n      \($0.summary)" }
      sections.append("Blossom: \(tagline)")
      sections.append(section("Usage:", commands))
    } else {
      sections.append("Usage: \(command.usage)\n  \(command.summary)")
      if !command.options.isEmpty { sections.append(section("Options:", command.options.map(entry))) }
    }
    if [Command.app.name, Command.list.name, Command.dashboard.name].contains(command.name) {
      sections.append(paragraph("LIST is one of:", "\(lists). \(moreLists)."))
    }
    if command.name.isEmpty || command.usage.contains(" ID") { sections.append(paragraph("ID is:", ids)) }
    if command.name.isEmpty || command.usage.contains(" DAY") { sections.append(paragraph("DAY is:", days)) }
    sections.append(section("Options for every command:", Option.common.map(entry)))
    sections.append("Exit codes: \(exitCodes).")
    return sections.joined(separator: "\n\n")
  }

  private static func section(_ heading: String, _ lines: [String]) -> String {
    ([heading] + lines).joined(separator: "\n")
  }

  private static func paragraph(_ heading: String, _ text: String) -> String {
    section(heading, text.wrapped(to: 76).map { "  " + $0 })
  }

  /// An option that is too long for its column has its summary on the next line.
  private static func entry(for option: Option) -> String {
    let column: Int = 18
    let start: String = "  " + option.usage
    guard start.count < column else { return start + "\n" + String(repeating: " ", count: column) + option.summary }
    return start.asColumn(width: column) + option.summary
  }
}
