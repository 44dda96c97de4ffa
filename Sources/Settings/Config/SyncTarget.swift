import Catalog
import Platform

/// What a library is synced with.
package enum SyncTarget: Equatable, Sendable {
  /// As ssh takes it, perhaps with a user's name.
  case host(String)
  case folder(String)

  package init(_ text: String) throws(SettingsError) {
    let start = text.prefix { $0 != "/" }
    guard Config.isOnHost(text) else {
      self = .folder(text)
      return
    }
    guard text.hasSuffix(":"), start.count == text.count else {
      throw SettingsError(
        "Name the host alone, as in server: or me@server:, since the Blossom there knows where its library is. "
          + "A port goes in your ssh config, and a folder with a colon in its name needs ./ before it.")
    }
    let host = text.dropLast().filter { $0 != "[" && $0 != "]" }
    guard !host.isEmpty, !host.hasPrefix("-"), !host.contains(where: \.isWhitespace), host == host.singleLine else {
      throw SettingsError("\(text.singleLine) is not a host. Use one such as server: or me@server:")
    }
    self = .host(host)
  }

  /// One that can be a setting. Any other folder would depend on where Blossom is started.
  package init(lasting text: String) throws(SettingsError) {
    try self.init(text)
    guard case .folder(let path) = self, !path.hasPrefix("/"), !path.hasPrefix("~/") else { return }
    throw SettingsError("Use a host with a colon, such as \"server:\", or a folder such as \"~/Sync/blossom\".")
  }

  /// As it would be typed.
  package var text: String {
    switch self {
    case .host(let host): host + ":"
    case .folder(let path): path
    }
  }

  /// What remembers it in config.json. A folder must not be a relative one.
  package var setting: SettingEdit { .set("sync", to: SettingEdit.quoted(text)) }

  /// No shell has seen a setting, so a folder's `~` is still there.
  package func expanding(home: String?) -> SyncTarget {
    guard case .folder(let path) = self, let home, path == "~" || path.hasPrefix("~/") else { return self }
    return .folder(home + path.dropFirst())
  }
}

extension Config {
  static func readSync(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    config.sync = try SyncTarget(lasting: value.text ?? "")
  }

  package func syncTarget(environment: [String: String]) -> SyncTarget? {
    sync?.expanding(home: environment["HOME"]?.nonEmpty ?? Environment.accountHome)
  }
}
