import Catalog
import Library
import Platform

/// Adds servers to keys.json, and takes them off it.
package struct ServerConnector: Sendable {
  package enum Way: Equatable, Sendable {
    case jellyfin(address: String)
    case jellyfinPassword(address: String, user: String, password: String)
    case plex(address: String?)
  }

  private let keeper: FileKeeper

  package init(_ keeper: FileKeeper) { self.keeper = keeper }

  /// Signs in, and returns the servers as they are now stored.
  package func connect(_ way: Way, showing show: ServerSignIn.ShowCode) async throws -> [ServerAccount] {
    guard !keeper.isOffline else { throw RemoteFailure("Signing in needs the network. Leave out --offline.") }
    // A file that can't be read should stop this before the user has typed a code.
    let keys: Keys = try keeper.currentKeys()
    let signIn = ServerSignIn(keeper.link)
    let found: [ServerAccount] =
      switch way {
      case .jellyfin(let address): [try await signIn.jellyfin(at: address, showing: show)]
      case .jellyfinPassword(let address, let user, let password):
        [try await signIn.jellyfin(at: address, user: user, password: password)]
      case .plex(let address): try await signIn.plex(at: address, keys: keys, showing: show)
      }
    var stored: [ServerAccount] = []
    for var account in found {
      let others: [ServerAccount] = try keeper.currentKeys().servers
      account.name = Self.name(for: account, among: others, taken: stored.map(\.name))
      try file().store(account)
      stored.append(account)
    }
    return stored
  }

  /// Its videos leave Owned. Returns why the server could not be told to end the sign-in, if so.
  package func disconnect(_ account: ServerAccount) async throws -> ServerError? {
    try file().removeServer(named: account.name)
    try await RemotePlaces(keeper).drop(.server(account.name))
    guard !keeper.isOffline else { return nil }
    do { try await keeper.link.server(for: account).signOut() } catch {
      return if error.reason == .status(401) { nil } else { error }
    }
    return nil
  }

  private func file() throws(SettingsError) -> SettingsFile {
    guard let path = keeper.keysPath else { throw SettingsError("There is no keys.json to keep a server in.") }
    return try SettingsFile(path: path, mustExist: false)
  }

  /// Signing in again, or at a new address, keeps the server's name, and so its corrections and resume points.
  private static func name(for account: ServerAccount, among others: [ServerAccount], taken: [String]) -> String {
    let free: [ServerAccount] = others.filter { $0.kind == account.kind && !taken.contains($0.name) }
    let same: ServerAccount? =
      free.first { $0.url == account.url } ?? free.first { $0.name == account.name && $0.user == account.user }
    if let same { return same.name }
    let names: [String] = others.map(\.name)
    let candidates: [String] = [account.name] + (2...names.count + 2).map { "\(account.name.prefix(36))-\($0)" }
    return candidates.first { !names.contains($0) } ?? account.name
  }
}
