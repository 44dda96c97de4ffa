import Platform

/// A media server that the user has signed in to, as keys.json has it.
package struct ServerAccount: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case jellyfin, plex

    package var name: String { rawValue.capitalisedFirst }
  }

  static let setting: String = "servers"
  private static let fields: [String] = ["kind", "name", "url", "token", "user"]

  package let kind: Kind
  /// It has no slash or colon, since it begins the paths of the server's videos.
  package var name: String
  package let url: String
  package let token: String
  /// Jellyfin's id for the user, or their `accountID` in Plex's history.
  package let user: String

  package init(kind: Kind, name: String, url: String, token: String, user: String) {
    let words: [Substring] = name.singleLine.prefix(40).split { "/:".contains($0) || $0 == " " }
    self.kind = kind
    self.name = words.joined(separator: " ").nonEmpty ?? kind.rawValue
    self.url = String(url.reversed().drop { $0 == "/" }.reversed())
    self.token = token
    self.user = user
  }

  init(_ json: JSON) throws(SettingsError) {
    let values: [String: JSON] = SettingsFile.sort(json.members, into: Self.fields).values
    guard let kind = values["kind"]?.text.flatMap({ Kind(rawValue: $0.lowercased()) }) else {
      throw SettingsError("its kind must be jellyfin or plex")
    }
    guard let url = values["url"]?.address else { throw SettingsError("its url must begin with http:// or https://") }
    guard let token = values["token"]?.text else { throw SettingsError("it has no token") }
    // On its own Plex server, the owner is 1.
    let standardUser: String? = if kind == .plex { "1" } else { nil }
    guard let user = values["user"]?.key ?? standardUser else { throw SettingsError("it has no user") }
    self.init(kind: kind, name: values["name"]?.text ?? "", url: url, token: token, user: user)
  }

  /// With no password, for the screen.
  package var address: String { WebAddress.withoutPassword(url) }

  /// The command that signs in again.
  package var commandToConnect: String {
    if kind == .plex { "blossom connect plex" } else { "blossom connect jellyfin \(address)" }
  }

  fileprivate var source: String {
    let pairs: [String] = zip(Self.fields, [kind.rawValue, name, url, token, user]).map {
      "\"\($0)\": \(SettingEdit.quoted($1))"
    }
    return "{\(pairs.joined(separator: ", "))}"
  }
}

extension SettingsFile {
  /// Adds a server, in place of any of its name.
  package func store(_ account: ServerAccount) throws(SettingsError) {
    try storeServers(otherThan: account.name, adding: [account.source])
  }

  package func removeServer(named name: String) throws(SettingsError) { try storeServers(otherThan: name, adding: []) }

  private func storeServers(otherThan name: String, adding new: [String]) throws(SettingsError) {
    let written: [JSON] = values(for: [ServerAccount.setting]).values[ServerAccount.setting]?.list ?? []
    // One that can't be read stays as it is written, for the user to mend.
    let others: [String] = written.filter { (try? ServerAccount($0))?.name != name }.map(\.source)
    let lines: [String] = (others + new).map { "\n    " + $0 }
    try store(source: "[\(lines.joined(separator: ","))\n  ]", as: ServerAccount.setting)
  }
}
