import Catalog
import Platform

/// A folder that desktops make for each user, and name in the user's language.
package struct UserFolder: Sendable {
  package static let videos: UserFolder = .init(variable: "XDG_VIDEOS_DIR", usual: "~/Videos")
  package static let downloads: UserFolder = .init(variable: "XDG_DOWNLOAD_DIR", usual: "~/Downloads")

  private let variable: String
  private let usual: String

  /// It may start with `~`.
  package func path(environment: [String: String]) -> String {
    let settings: String = Files.folder(of: Files.folder(of: Paths(environment: environment).config))
    // Most machines without a desktop have no such file.
    let text = String(decoding: (try? Files.read(settings + "/user-dirs.dirs", limit: 1 << 16)) ?? [], as: UTF8.self)
    let line: Substring? = text.split(whereSeparator: \.isNewline).last { $0.hasPrefix(variable + "=\"") }
    let written: String? = line?.split(separator: "\"").dropFirst().first.map {
      String($0).replacing("$HOME", with: "~")
    }
    // The home folder itself means that there is none.
    guard let named = environment[variable] ?? written, Config.isWhole(named), named != "~/", named != "~" else {
      return usual
    }
    return named
  }
}
