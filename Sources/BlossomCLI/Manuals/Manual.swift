import BlossomTUI
import Catalog
import Platform
import Settings

/// The man page and docs/reference.md, written from the tables that the app itself uses.
enum Manual {
  private static let terms: [(name: String, meaning: String)] = [
    ("LIST", "is one of: \(HelpText.lists). \(HelpText.moreLists)"),
    ("ID", "is \(HelpText.ids)"),
    ("DAY", "is \(HelpText.days)"),
  ]

  static var manPage: String {
    func entry(_ term: String, _ text: String) -> String { ".TP\n\\fB\(roff(term))\\fR\n\(roff(text))" }
    let commands: [String] = Command.all.map { command in
      var lines: [String] = [entry(command.usage, command.summary)]
      if !command.options.isEmpty { lines += [".RS"] + command.options.map { entry($0.usage, $0.summary) } + [".RE"] }
      return lines.joined(separator: "\n")
    }
    let sections: [(String, [String])] = [
      ("NAME", ["blossom \\- \(HelpText.tagline)"]),
      ("SYNOPSIS", ["\\fBblossom\\fR [\\fICOMMAND\\fR] [\\fIOPTION\\fR]..."]),
      ("COMMANDS", commands + terms.flatMap { [".PP", roff("\($0.name) \($0.meaning).")] }),
      ("OPTIONS", Option.common.map { entry($0.usage, $0.summary) }),
      (
        "KEYS",
        KeyReference.all.map { entry($0.keys.joined(separator: ", "), "\($0.meaning) (\($0.name))") }
      ),
      (
        "FILES",
        [
          entry("$XDG_CONFIG_HOME/blossom/keys.json", "secrets and service addresses"),
          entry(
            "$XDG_CONFIG_HOME/blossom/config.json",
            Config.settingNames.joined(separator: ", ")),
          entry("$XDG_DATA_HOME/blossom/downloads.sqlite", "Downloads, pictures included"),
          entry("$XDG_CACHE_HOME/blossom/", "a bounded cache, safe to delete"),
        ]
      ),
      ("ENVIRONMENT", Keys.Secret.allCases.map { entry($0.variable, "fills in a missing \($0.service.name) key") }),
      ("EXIT STATUS", [HelpText.exitCodes + "."]),
      ("CREDITS", Service.all.map { ".PP\n" + roff($0.credit) }),
    ]
    var lines: [String] = [".TH BLOSSOM 1 \"\" \"Blossom \(Product.version)\"", ".ad l", ".nh"]
    for (heading, body) in sections { lines += [".SH \(heading)"] + body }
    return lines.joined(separator: "\n")
  }

  static var reference: String {
    func row(_ cells: [String]) -> String {
      "| " + cells.map { $0.replacing("|", with: "\\|") }.joined(separator: " | ") + " |"
    }
    let keys: [[String]] = KeyReference.all.map {
      [$0.keys.map { "`\($0)`" }.joined(separator: " "), $0.meaning, "`\($0.name)`"]
    }
    // In two columns, as the app's help has them.
    let half: Int = (keys.count + 1) / 2
    let keyRows: [String] = (0..<half).map { row(keys[$0] + (keys[safe: half + $0] ?? ["", "", ""])) }
    let options: [Option] = (Option.common + Command.all.flatMap(\.options)).uniqued(by: \.usage)
    return """
      # Keys and commands

      `blossom manual markdown` writes this page from the tables that the app uses.

      ## Keys

      | Keys | Action | Name in `bindings` | Keys | Action | Name |
      |---|---|---|---|---|---|
      \(keyRows.joined(separator: "\n"))

      ## Commands

      | Command | What it does |
      |---|---|
      \(Command.all.map { row(["`\($0.usage)`", $0.summary]) }.joined(separator: "\n"))

      \(terms.map { "- `\($0.name)` \($0.meaning)." }.joined(separator: "\n"))

      Exit codes: \(HelpText.exitCodes). [Scripts](scripts.md) has the output's fields.

      ## Options

      Every command takes the first \(Option.common.count).

      | Option | Meaning |
      |---|---|
      \(options.map { row(["`\($0.usage)`", $0.summary]) }.joined(separator: "\n"))
      """
  }

  private static func roff(_ text: String) -> String {
    "\\&" + text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("…", with: "...")
  }
}
