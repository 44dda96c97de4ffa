import Catalog
import Library
import Platform
import Settings

/// The sentences about the user's own commands.
extension Words {
  static func commandNeedsTitle(_ name: String) -> String { "Select a title for \(name) first" }

  static func running(_ what: String, paletteKey: String) -> String {
    paletteKey.isEmpty ? "Running \(what)…" : "Running \(what)… Press \(paletteKey) to stop"
  }

  static func tooManyCommands(key: String) -> String {
    "\(RunningCommands.mostAtOnce) commands are running. Wait, or press \(key) to stop one"
  }

  static func looksLikeOption(_ item: Item) -> String {
    """
    The name \(item.name.singleLine.truncated(to: 60).quoted) starts with a dash, so the program may take it for an \
    option. With "--" before "{name}" in config.json, Blossom does not ask.
    """
  }

  static func cannotStart(_ command: UserCommand, _ error: SystemError) -> String {
    // A whole command line that was written as the program may hold a key.
    let program: String = command.program.prefix { $0 != " " && $0 != "=" } + (command.program.contains(" ") ? "…" : "")
    let cause = error == .noSuchFile ? "it is not there, or not executable" : error.description
    return "\(command.name) can't start \(program.singleLine): \(cause). Check \"run\" in config.json."
  }

  static func terminalIsTaken(_ name: String) -> String {
    "\(name) did not run, since the terminal was no longer free. Run it again."
  }

  static func commandFailed(_ name: String, on title: String, status: Int32, lastLine: String?) -> String {
    guard let lastLine else { return "\(name) failed on \(title) with code \(status), and gave no reason." }
    return "\(name) failed on \(title): \(lastLine)"
  }

  static func waitingForCommands(_ count: Int, seconds: Int) -> String {
    "Waiting up to \(seconds) seconds for \(counted(count, "command")) to end."
  }

  static func lacks(_ placeholder: Placeholder, _ described: DescribedItem, command: String) -> String {
    let title = described.item.name.singleLine
    let start = "\(command) needs {\(placeholder.rawValue)}"
    switch placeholder {
    case .season: return "\(start). Open a show, and select a season or an episode."
    case .episode: return "\(start). Open a show, and select an episode that has a number."
    case _ where described.item.awaitsMatch: return "\(start), and \(title) has none. Match it first, in Downloads."
    default: break
    }
    if let failure = described.failure, failure.reason != .notFound {
      return "\(start), and the details of \(title) can't be fetched. \(failure)"
    }
    let needsKey = placeholder == .tmdb && described.item.kind.isTitle
    return "\(start), and \(title) has none." + (needsKey ? " That takes a TMDB key: blossom setup" : "")
  }
}
