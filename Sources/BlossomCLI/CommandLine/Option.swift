import Catalog
import Library
import Settings

/// One `--name`, with or without a value. Those that only one command takes are declared with that command.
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
    name: "list", value: Parameter(placeholder: "NAME", takesOwnLists: true),
    summary: "the list of yours to put them on or take them off",
    isOnce: true)
}
