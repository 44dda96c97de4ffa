import Catalog
import Library
import Platform

/// The user's folders of videos.
extension Config {
  static func readFolder(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    let advice = SettingsError("Use whole paths in quotes, such as [\"~/Videos\", \"nas:/srv/media\"].")
    guard let path = value.string else { throw advice }
    guard !isWhole(path) else { return config.folders.append(path) }
    guard isOnHost(path), case let (host, own) = try hostAndPath(in: path), own.hasPrefix("/") else { throw advice }
    let steps: [Substring] = own.split(separator: "/").filter { $0 != "." }
    guard !steps.isEmpty else { throw advice }
    config.folders.append("\(host):/" + steps.joined(separator: "/"))
  }

  static func readCopies(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    guard let path = value.string, isWhole(path) else {
      throw SettingsError("Use a whole path in quotes, such as \"~/Videos/Blossom\".")
    }
    config.copies = path
  }

  /// Any other path would depend on where Blossom is started.
  static func isWhole(_ path: String) -> Bool { path.hasPrefix("/") || path.hasPrefix("~/") || path == "~" }

  /// As for rsync, a colon before any slash names a host.
  package static func isOnHost(_ typed: String) -> Bool { typed.prefix { $0 != "/" }.contains(":") }

  /// Parts such as `me@nas:/srv/media` or `[::1]:films`.
  package static func hostAndPath(in typed: String) throws(SettingsError) -> (host: String, path: String) {
    let afterBrackets: String.Index = typed.prefix { $0 != "/" }.firstIndex(of: "]") ?? typed.startIndex
    guard let colon = typed[afterBrackets...].firstIndex(of: ":"), !typed[colon...].hasPrefix("://"),
      case .host(let host) = try SyncTarget(String(typed[...colon]))
    else {
      throw SettingsError("Write a folder over ssh as nas:/srv/media. For Jellyfin or Plex, run: blossom connect")
    }
    return (host, String(typed[colon...].dropFirst()))
  }

  /// Those that ssh reaches, such as `nas:/srv/media`.
  package var hostFolders: [String] { folders.filter { !Self.isWhole($0) }.uniqued(by: \.self) }

  /// Where copies go.
  package func copiesFolder(environment: [String: String]) -> String {
    let home: String = Environment.home(in: environment)
    return (copies ?? UserFolder.videos.path(environment: environment) + "/Blossom").absolutePath(from: "/", home: home)
  }

  /// Those on this machine, from the root.
  package func folderPaths(environment: [String: String]) -> [String] {
    let home: String = Environment.home(in: environment)
    return folders.filter(Self.isWhole).map { $0.absolutePath(from: "/", home: home) }.uniqued(by: \.self)
  }

  /// The edit that adds a folder, given from the root. Nil if it lies in one of the user's folders already.
  package func edit(adding folder: String, environment: [String: String]) throws(SettingsError) -> SettingEdit? {
    guard let facts = FileFacts(folder) else { throw SettingsError("There is no folder \(folder.singleLine).") }
    guard facts.isFolder else { throw SettingsError("\(folder.singleLine) is a file. Name the folder that it is in.") }
    let real: String = Files.realPath(of: folder) ?? folder
    let known: [String] = folderPaths(environment: environment)
    guard !known.contains(where: { real.isAtOrBelow(Files.realPath(of: $0) ?? $0) }) else { return nil }
    return try edit(appending: Self.shortened(folder, environment: environment))
  }

  /// The same for a whole path on a host.
  package func edit(addingOnHost folder: String) throws(SettingsError) -> SettingEdit? {
    let place = VideoPlace(ofPath: folder)
    guard !folder.hasSuffix(":/") else { throw SettingsError("Name the folder of videos, and not the whole machine.") }
    guard !hostFolders.contains(where: folder.isAtOrBelow) else { return nil }
    guard case .host(let host) = place, host.contains(":") else { return try edit(appending: folder) }
    return try edit(appending: "[\(host)]:" + place.ownPath(folder))
  }

  private func edit(appending folder: String) throws(SettingsError) -> SettingEdit {
    guard !folder.unicodeScalars.contains(where: \.steersTerminal) else {
      throw SettingsError("The name of \(folder.singleLine) has a control character. Rename it.")
    }
    let escaped: String = folder.replacing("\\", with: "\\\\")
    let entry = "\"" + escaped.replacing("\"", with: "\\\"") + "\""
    return .insert(entry, at: folders.count, into: "folders", otherwise: "[\(entry)]")
  }

  /// With `~` for the home folder.
  package static func shortened(_ path: String, environment: [String: String]) -> String {
    let home: String = Environment.home(in: environment)
    guard home.count > 1, path.isAtOrBelow(home) else { return path }
    return "~" + String(Substring(path.utf8.dropFirst(home.utf8.count)))
  }
}
