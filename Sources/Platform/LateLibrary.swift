/// A library that is opened on first use, and so may be missing without keeping Blossom from starting.
package struct LateLibrary: Sendable {
  package static let curl: LateLibrary = .init(debian: "libcurl4", fedora: "libcurl", suse: "libcurl4", arch: "curl")
  package static let archive: LateLibrary = .init(
    debian: "libarchive13", fedora: "libarchive", suse: "libarchive13", arch: "libarchive")
  package static let qrencode: LateLibrary = .init(
    debian: "libqrencode4", fedora: "qrencode-libs", suse: "libqrencode4", arch: "qrencode")

  /// Its packages' names. Where Debian has renamed one, apt still finds it under this name.
  private let debian: String
  private let fedora: String
  private let suse: String
  private let arch: String

  /// How to get it on this system.
  package var remedy: String { remedy { Files.exists("/usr/bin/" + $0) } }

  func remedy(whereHas program: (String) -> Bool) -> String {
    let commands: [(program: String, command: String)] = [
      ("apt", "apt install \(debian)"), ("dnf", "dnf install \(fedora)"), ("zypper", "zypper install \(suse)"),
      ("pacman", "pacman -S \(arch)"),
    ]
    guard let known = commands.first(where: { program($0.program) }) else { return "Install its package." }
    return "Install it: \(known.command)"
  }
}
