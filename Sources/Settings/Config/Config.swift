import Catalog
import Platform
import Terminal

package enum ThemeChoice: String, CaseIterable, Sendable {
  case auto, dark, light, mono
}

/// What config.json says. A wrong setting becomes a warning and keeps its default.
package struct Config: Sendable {
  private struct Setting {
    let name: String
    /// Whether each entry is read, and may be wrong, by itself.
    var isList: Bool = false
    let read: (inout Config, JSON) throws(SettingsError) -> Void
  }

  private static var settings: [Setting] {
    [
      Setting(name: "language", read: readLanguage),
      Setting(name: "region", read: readRegion),
      Setting(name: "theme", read: readTheme),
      Setting(name: "images", read: readImages),
      Setting(name: "colors", read: readColors),
      Setting(name: "playlists", isList: true, read: readPlaylist),
      Setting(name: "services", isList: true, read: readService),
      Setting(name: "hideWatched", read: readHideWatched),
      Setting(name: "spoilers", read: readSpoilers),
      Setting(name: "player", read: readPlayer),
      Setting(name: "folders", isList: true, read: readFolder),
      Setting(name: "copies", read: readCopies),
      Setting(name: "sync", read: readSync),
      Setting(name: "bindings", read: readBindings),
      // After the bindings, whose keys a command may not take.
      Setting(name: "commands", read: readCommands),
      Setting(name: "rows", isList: true, read: readRow),
    ]
  }

  package static var settingNames: [String] { settings.map(\.name) }
  package static let pictureChoices: [String] = ["auto"] + PictureProtocol.allCases.map(\.rawValue)

  package var language: String?
  package var region: String?
  package var theme: ThemeChoice = .auto
  /// Nil asks the terminal.
  package var images: PictureProtocol?
  /// Nil asks the terminal.
  package var colors: ColorDepth?
  package var rows: [RowSetting] = RowSetting.standard
  package var playlists: [String] = []
  package var videos: [String] = []
  package var services: [String] = []
  package var hidesWatched: Bool = false
  package var showsSpoilers: Bool = false
  /// A program and its arguments. Nil is mpv where it makes sense, and empty is no player.
  package var player: [String]?
  /// As they are written.
  package var folders: [String] = []
  var copies: String?
  var sync: SyncTarget?
  /// Where two name the same key, the later has it.
  package private(set) var bindings: [KeyBinding] = []
  /// The file that it was read from, which need not exist.
  package private(set) var path: String?
  /// The user's own, in the order of the file.
  package internal(set) var commands: [UserCommand] = []
  package private(set) var warnings: [String] = []

  package init() {}

  package init(file: SettingsFile) {
    let sorted = file.values(for: Self.settingNames)
    warnings = sorted.warnings
    path = file.path
    rows = []
    for setting in Self.settings {
      guard let value = sorted.values[setting.name], value.string?.trimmed != "" else { continue }
      let entries = if setting.isList { Array(value.list.prefix(200)) } else { [value] }
      for entry in entries {
        do {
          try setting.read(&self, entry)
        } catch {
          warnings.append("\(file.path): \(setting.name): \(error)")
        }
      }
    }
    if rows.isEmpty { rows = RowSetting.standard }
  }

  /// The pictures and colours that these settings ask for.
  package var terminalOptions: TerminalOptions {
    var options = TerminalOptions()
    options.pictures = images
    options.colors = colors
    if theme != .auto {
      options.wantsColor = theme != .mono
    }
    return options
  }

  /// The word among `choices` that the value spells.
  static func choice(_ value: JSON, _ noun: String, among choices: [String]) throws(SettingsError) -> String {
    let typed = value.text ?? value.source
    guard let word = Spelling.match(typed, in: choices) else {
      throw SettingsError(Spelling.complaint(about: typed, as: noun, among: choices))
    }
    return word
  }

  private static func readLanguage(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.language = value.text.flatMap(Audience.language)
    if config.language == nil { throw SettingsError("Use a code such as \"de\" or \"pt-BR\".") }
  }

  private static func readRegion(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.region = value.text.flatMap(Audience.region)
    if config.region == nil { throw SettingsError("Use a country's two letters, such as \"GB\".") }
  }

  private static func readTheme(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.theme =
      ThemeChoice(rawValue: try choice(value, "theme", among: ThemeChoice.allCases.map(\.rawValue))) ?? .auto
  }

  private static func readImages(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.images = PictureProtocol(rawValue: try choice(value, "kind of picture", among: pictureChoices))
  }

  private static func readColors(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    let depths: [String: ColorDepth] = ["24-bit": .direct, "256": .indexed256, "16": .ansi16]
    config.colors = depths[try choice(value, "number of colours", among: ["auto", "24-bit", "256", "16"])]
  }

  private static func readRow(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.rows.append(try RowSetting(value))
  }

  private static func readPlaylist(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    switch value.text.flatMap({ Link(youTubeIDOrLink: $0) }) {
    case .playlist(let id): config.playlists = (config.playlists + [id]).uniqued { $0 }
    case .video(let id): config.videos = (config.videos + [id]).uniqued { $0 }
    default: throw SettingsError("\(value.source.singleLine.truncated(to: 50)) is not a YouTube id or link.")
    }
  }

  private static func readService(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    guard let names = value.text else { throw SettingsError("Use names in quotes, such as [\"Netflix\", \"MUBI\"].") }
    config.services += names.split(separator: ",").compactMap { String($0).trimmed.nonEmpty }
  }

  private static func readHideWatched(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.hidesWatched = try flag(value)
  }

  private static func readSpoilers(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.showsSpoilers = try flag(value)
  }

  private static func flag(_ value: JSON) throws(SettingsError) -> Bool {
    guard let flag = value.flag else { throw SettingsError("Use true or false, without quotes.") }
    return flag
  }

  private static func readPlayer(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    var words: [String] = value.list.compactMap(\.string)
    if let text = value.text {
      // A path with a space in it is one word.
      words = if Files.exists(text) { [text] } else { text.split(separator: " ").map(String.init) }
    }
    guard !words.isEmpty else {
      throw SettingsError("Use a program such as \"vlc\", a list of its arguments, or \"none\".")
    }
    let isNone = words.map { $0.lowercased() } == ["none"]
    config.player = if isNone { [] } else { words }
  }

  private static func readBindings(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    guard value.isObject else { throw SettingsError("Use an object such as {\"download\": \"s\"}.") }
    let sorted = SettingsFile.sort(value.members, into: KeyBinding.actionNames)
    var complaints: [String] = sorted.complaints
    for action in KeyBinding.actionNames {
      guard let names = sorted.values[action]?.list.map({ $0.string ?? $0.source }) else { continue }
      if let wrong = names.first(where: { Key(name: $0) == nil }) {
        complaints.append(Key.complaint(about: wrong))
      } else {
        config.bindings.append(KeyBinding(action: action, keys: names.compactMap(Key.init(name:))))
      }
    }
    if !complaints.isEmpty { throw SettingsError(complaints.joined(separator: " ")) }
  }
}
