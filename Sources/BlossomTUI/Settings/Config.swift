import Catalog
import Platform
import Terminal

package enum ThemeChoice: String, CaseIterable, Sendable {
  case auto, dark, light, mono
}

/// What config.json says. A wrong setting becomes a warning and keeps its default.
package struct Config: Sendable {
  package static let pictureChoices: [String] = ["auto"] + PictureProtocol.allCases.map(\.rawValue)

  package var language: String?
  package var region: String?
  package var theme: ThemeChoice = .auto
  /// Nil asks the terminal.
  package var images: PictureProtocol?
  var rows: [RowSetting] = RowSetting.standard
  var playlists: [String] = []
  var videos: [String] = []
  package var services: [String] = []
  /// A program and its arguments. Nil is mpv where it makes sense, and empty is no player.
  package var player: [String]?
  var bindings: Bindings = Bindings()
  package private(set) var warnings: [String] = []

  package init() {}

  package init(file: SettingsFile) {
    let names: [String] = [
      "language", "region", "theme", "images", "rows", "playlists", "services", "player", "bindings",
    ]
    let (values, unknown): ([String: JSON], [String]) = file.values(for: names)
    warnings = unknown
    func read(
      _ name: String, _ body: (inout Config, JSON) throws(SettingsError) -> Void, in config: inout Config,
      each: Bool = false
    ) {
      guard let value = values[name], value.string?.trimmed != "" else { return }
      for entry in each ? Array(value.list.prefix(200)) : [value] {
        do { try body(&config, entry) } catch { config.warnings.append("\(file.path): \(name): \(error)") }
      }
    }
    read("language", Self.readLanguage, in: &self)
    read("region", Self.readRegion, in: &self)
    read("theme", Self.readTheme, in: &self)
    read("images", Self.readImages, in: &self)
    read("playlists", Self.readPlaylist, in: &self, each: true)
    read("services", Self.readService, in: &self, each: true)
    read("player", Self.readPlayer, in: &self)
    read("bindings", Self.readBindings, in: &self)
    rows = []
    read("rows", Self.readRow, in: &self, each: true)
    if rows.isEmpty { rows = RowSetting.standard }
  }

  /// The word among `choices` that the value spells.
  static func choice(_ value: JSON, _ noun: String, among choices: [String]) throws(SettingsError) -> String {
    let typed: String = value.text ?? value.source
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

  private static func readPlayer(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    // A path with a space in it is one word.
    let words: [String] =
      value.text.map { Files.exists($0) ? [$0] : $0.split(separator: " ").map(String.init) }
      ?? value.list.compactMap(\.string)
    guard !words.isEmpty else {
      throw SettingsError("Use a program such as \"vlc\", a list of its arguments, or \"none\".")
    }
    config.player = words.map { $0.lowercased() } == ["none"] ? [] : words
  }

  private static func readBindings(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    guard value.isObject else { throw SettingsError("Use an object such as {\"download\": \"s\"}.") }
    var (chosen, complaints): ([String: JSON], [String]) = SettingsFile.sort(
      value.members, into: Action.all.map(\.name))
    for action in Action.all {
      guard let names = chosen[action.name]?.list.map({ $0.string ?? $0.source }) else { continue }
      if let wrong = names.first(where: { Key(name: $0) == nil }) {
        complaints.append(
          Key.complaint(about: wrong))
      } else {
        config.bindings.bind(action, to: names.compactMap(Key.init(name:)))
      }
    }
    if !complaints.isEmpty { throw SettingsError(complaints.joined(separator: " ")) }
  }
}
