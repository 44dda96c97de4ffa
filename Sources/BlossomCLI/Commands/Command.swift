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
  var options: [Option] = []
  let run: @Sendable @MainActor (Invocation) async throws -> Void

  /// The one list of commands.
  static let all: [Command] = [
    .app, .list, .search, .show, .add, .remove, .import, .export, .restore, .dashboard, .status, .setup, .doctor,
    .completions, .manual,
  ]

  var usage: String {
    (["blossom", name, argument?.placeholder ?? ""] + options.map { "[\($0.usage)]" }).filter { !$0.isEmpty }.joined(
      separator: " ")
  }
}

/// What an option or a command takes.
struct Parameter: Sendable {
  let placeholder: String
  /// What completions offer.
  var choices: [String] = []
  /// Whether only `choices` are allowed.
  var isClosed: Bool = false

  static let file: Parameter = Parameter(placeholder: "FILE")
  static let id: Parameter = Parameter(placeholder: "ID")

  static func oneOf(_ choices: [String]) -> Parameter {
    Parameter(placeholder: choices.joined(separator: "|"), choices: choices, isClosed: true)
  }

  var isFile: Bool { placeholder == Self.file.placeholder }
}

struct Option: Sendable {
  let name: String
  var value: Parameter?
  let summary: String

  var usage: String { "--\(name)" + (value.map { " " + $0.placeholder } ?? "") }

  static let source: Option = Option(
    name: "source", value: .oneOf(SourceChoice.allCases.map(\.rawValue)), summary: "where movies and shows come from")
  static let offline: Option = Option(name: "offline", summary: "use only what is on disk")
  static let images: Option = Option(
    name: "images", value: .oneOf(Config.pictureChoices), summary: "how pictures are drawn")
  static let theme: Option = Option(
    name: "theme", value: .oneOf(ThemeChoice.allCases.map(\.rawValue)), summary: "the colours to use")
  static let keys: Option = Option(name: "keys", value: .file, summary: "the keys.json to read")
  static let config: Option = Option(name: "config", value: .file, summary: "the config.json to read")
  static let log: Option = Option(name: "log", value: .file, summary: "record each request there, with keys redacted")
  static let help: Option = Option(name: "help", summary: "show help")
  static let version: Option = Option(name: "version", summary: "show the version")

  /// Every command takes these.
  static let common: [Option] = [source, offline, images, theme, keys, config, log, help, version]

  static let json: Option = Option(name: "json", summary: "print JSON")
  static let limit: Option = Option(
    name: "limit", value: Parameter(placeholder: "N"), summary: "print at most this many (20, or all of Downloads)")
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
