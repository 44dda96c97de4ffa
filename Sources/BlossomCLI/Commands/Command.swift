import BlossomTUI
import Catalog
import Platform
import Terminal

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
    .app, .list, .search, .show, .add, .remove, .watch, .unwatch, .rate, .setStatus, .match, .import, .export, .sync,
    .undo, .redo, .restore, .stats, .dashboard, .status, .setup, .doctor, .completions, .manual,
  ]

  var parameters: [Parameter] { [argument, secondArgument].compactMap(\.self) }

  var usage: String {
    let words: [String] = ["blossom", name] + parameters.map(\.usage) + options.map { "[\($0.usage)]" }
    return words.filter { !$0.isEmpty }.joined(separator: " ")
  }
}

/// What an option or a command takes.
struct Parameter: Sendable {
  /// How many words a command takes for it.
  enum Count {
    case one, atMostOne, atLeastOne, any

    var isOptional: Bool { allows(0) }

    func allows(_ count: Int) -> Bool {
      switch self {
      case .one: count == 1
      case .atMostOne: count <= 1
      case .atLeastOne: count >= 1
      case .any: true
      }
    }
  }

  let placeholder: String
  /// What completions offer.
  var choices: [String] = []
  /// Whether only `choices` are allowed.
  var isClosed: Bool = false
  var count: Count = .one

  static let file: Parameter = .init(placeholder: "FILE")
  static let id: Parameter = .init(placeholder: "ID")
  static let ids: Parameter = .init(placeholder: "ID…", count: .atLeastOne)

  static func oneOf(_ choices: [String]) -> Parameter {
    Parameter(placeholder: choices.joined(separator: "|"), choices: choices, isClosed: true)
  }

  var usage: String { count.isOptional ? "[\(placeholder)]" : placeholder }

  var isFile: Bool { placeholder == Self.file.placeholder || placeholder.hasSuffix("FOLDER") }
}

struct Option: Sendable {
  let name: String
  var value: Parameter?
  let summary: String
  /// Giving it twice is an error, since its first value would be lost. Of other options, the last counts.
  var isOnce: Bool = false

  var usage: String { "--\(name)" + (value.map { " " + $0.placeholder } ?? "") }

  static let source: Option = .init(
    name: "source", value: .oneOf(SourceChoice.allCases.map(\.rawValue)), summary: "where movies and shows come from")
  static let offline: Option = .init(name: "offline", summary: "use only what is on disk")
  static let images: Option = .init(
    name: "images", value: .oneOf(Config.pictureChoices), summary: "how pictures are drawn")
  static let theme: Option = .init(
    name: "theme", value: .oneOf(ThemeChoice.allCases.map(\.rawValue)), summary: "the colours to use")
  static let keys: Option = .init(name: "keys", value: .file, summary: "the keys.json to read")
  static let config: Option = .init(name: "config", value: .file, summary: "the config.json to read")
  static let log: Option = .init(name: "log", value: .file, summary: "record each request there, with keys redacted")
  static let help: Option = .init(name: "help", summary: "show help")
  static let version: Option = .init(name: "version", summary: "show the version")

  /// Every command takes these.
  static let common: [Option] = [source, offline, images, theme, keys, config, log, help, version]

  static let json: Option = .init(name: "json", summary: "print JSON")
  static let limit: Option = .init(
    name: "limit", value: Parameter(placeholder: "N"), summary: "print at most this many (20, or all of your own)")
  static let filter: Option = .init(
    name: "where", value: Parameter(placeholder: "FILTER"),
    summary: "only what passes this, such as 'genre:horror year:<1990'",
    isOnce: true)
  static let sort: Option = .init(
    name: "sort", value: Parameter(placeholder: "FIELD", choices: Sorting.names),
    summary: "the order; a - before the field turns it round")
  static let day: Option = .init(
    name: "on", value: Parameter(placeholder: "DAY", choices: ["today", "yesterday", "unknown"]),
    summary: "the day of the viewing", isOnce: true)
  static let namedList: Option = .init(
    name: "list", value: Parameter(placeholder: "NAME"), summary: "the list of yours to put them on or take them off",
    isOnce: true)
}

/// The command line was wrong. The exit code is 64.
struct UsageError: Error, Equatable, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

/// The command could not be done. The exit code is 1.
struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}
