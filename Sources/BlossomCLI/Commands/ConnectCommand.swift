import Catalog
import Library
import Media
import Platform

extension Command {
  private static let user: Option = .init(
    name: "user", value: Parameter(placeholder: "NAME"), summary: "sign in to Jellyfin with this name and a password")

  static let connect: Command = .init(
    name: "connect", summary: "sign in to your media server, to play from it and log what you watch there",
    argument: .oneOf(ServerAccount.Kind.allCases.map(\.rawValue)),
    secondArgument: Parameter(placeholder: "URL", count: .atMostOne), options: [user]
  ) { invocation in
    let workspace = try Workspace(invocation, keys: keysToAddTo(invocation), config: Workspace.config(for: invocation))
    for warning in workspace.warnings { Console.warn(warning) }
    let accounts: [ServerAccount] = try await ServerConnector(workspace.keeper).connect(way(of: invocation)) { code in
      // If this can't be printed, neither can what follows, and that says so.
      try? Console.print("\(code.instruction)\n\n    \(code.text)\n")
      Console.show("Waiting for that. Ctrl-C gives up.\n")
    }
    for account in accounts { try Console.print("Connected to \(account.name), at \(account.address)") }
    let report: RemotePlaces.Report = try await workspace.look(at: accounts.map { .server($0.name) }, .whole)
    for problem in report.problems { Console.warn(problem) }
    try workspace.print(report.loggings)
    try await workspace.matchVideos()
    guard report.troubles.isEmpty else { throw Failure(report.troubles.joined(separator: "\n")) }
    try Console.print("To see what you can play: blossom list owned")
  }

  static let disconnect: Command = .init(
    name: "disconnect", summary: "sign out of a media server; your diary stays as it is",
    argument: Parameter(placeholder: "NAME")
  ) { invocation in
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let servers: [ServerAccount] = workspace.catalog.setup.keys.servers
    let typed: String = invocation.argument
    let named: ServerAccount? =
      servers.first { $0.name == typed }
      ?? servers.filter { $0.name.folded == typed.folded || $0.kind.rawValue == typed.folded }.only
    guard let account = named else {
      guard !servers.isEmpty else { throw Failure("No server is connected.") }
      throw Failure("\(typed.quoted) is none of your servers: \(servers.map(\.name).joined(separator: ", ")).")
    }
    let failure: ServerError? = try await ServerConnector(workspace.keeper).disconnect(account)
    try Console.print("Disconnected from \(account.name). Your diary and your copies stay.")
    if account.kind == .plex {
      Console.warn("Plex still lists Blossom under Authorized Devices, where you can remove it.")
    } else if failure != nil || workspace.catalog.setup.isOffline {
      Console.warn("\(account.name) could not be told, so remove Blossom under Devices in its dashboard.")
    }
  }

  /// The file that `--keys` names need not be there yet.
  private static func keysToAddTo(_ invocation: Invocation) throws(SettingsError) -> Keys {
    let file = try SettingsFile(path: Workspace.keysPath(for: invocation), mustExist: false)
    return try Keys(file: file, environment: invocation.environment)
  }

  private static func way(of invocation: Invocation) throws -> ServerConnector.Way {
    let address: String? = invocation.secondArgument.nonEmpty
    guard invocation.argument.lowercased() == ServerAccount.Kind.jellyfin.rawValue else {
      guard !invocation.has(user) else { throw UsageError("Plex signs in only by a code. Leave out --user.") }
      return .plex(address: address)
    }
    guard let address else { throw UsageError("Say where it is: blossom connect jellyfin http://nas:8096") }
    guard let name = invocation[user] else { return .jellyfin(address: address) }
    if StandardStream.input.isTerminal { Console.show("Password for \(name.singleLine), which is not kept: ") }
    guard let password = SecretInput.readLine() else { throw Failure("No password was given.") }
    if StandardStream.input.isTerminal { Console.show("\n") }
    return .jellyfinPassword(address: address, user: name, password: password)
  }
}
