import Catalog
import Platform

/// The user's folders of videos.
extension Config {
  static func readFolder(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    // Any other folder would depend on where Blossom is started.
    guard let path = value.string, path.hasPrefix("/") || path.hasPrefix("~/") || path == "~" else {
      throw SettingsError("Use whole paths in quotes, such as [\"~/Videos\", \"/mnt/films\"].")
    }
    config.folders.append(path)
  }

  /// From the root.
  package func folderPaths(environment: [String: String]) -> [String] {
    let home: String = Environment.home(in: environment)
    return folders.map { $0.absolutePath(from: "/", home: home) }.uniqued(by: \.self)
  }

  /// The edit that adds a folder, given from the root. Nil if it lies in one of the user's folders already.
  package func edit(adding folder: String, environment: [String: String]) throws(SettingsError) -> SettingEdit? {
    guard let facts = FileFacts(folder) else { throw SettingsError("There is no folder \(folder.singleLine).") }
    guard facts.isFolder else { throw SettingsError("\(folder.singleLine) is a file. Name the folder that it is in.") }
    guard !folder.unicodeScalars.contains(where: \.steersTerminal) else {
      throw SettingsError("The name of \(folder.singleLine) has a control character. Rename it.")
    }
    let real: String = Files.realPath(of: folder) ?? folder
    let known: [String] = folderPaths(environment: environment)
    guard !known.contains(where: { real.isAtOrBelow(Files.realPath(of: $0) ?? $0) }) else { return nil }
    let escaped: String = Self.shortened(folder, environment: environment).replacing("\\", with: "\\\\")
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
