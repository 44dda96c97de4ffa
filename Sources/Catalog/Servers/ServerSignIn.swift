import Platform

/// Signs in to a media server.
package struct ServerSignIn: Sendable {
  /// What the user must type, and where.
  package struct Code: Equatable, Sendable {
    package let text: String
    /// A sentence.
    package let instruction: String
  }

  package typealias ShowCode = @Sendable (Code) async -> Void

  private static let pause: Duration = .seconds(2)
  /// A code lasts ten minutes or more.
  private static let mostPolls: Int = 300

  private let link: ServerLink

  package init(_ link: ServerLink) { self.link = link }

  /// By Quick Connect.
  package func jellyfin(at typed: String, showing show: ShowCode) async throws(ServerError) -> ServerAccount {
    let server: Jellyfin = try await jellyfin(typed)
    let started: JSON
    do {
      started = try await link.json(server.request("/QuickConnect/Initiate", posting: ""), from: server.account)
    } catch {
      guard error.reason == .status(401) else { throw error }
      let command = "\(server.account.commandToConnect) --user NAME"
      throw ServerError("\(server.account.name) has Quick Connect turned off. Use your password: \(command)")
    }
    guard let code = started["Code"].text, let secret = started["Secret"].text else {
      throw ServerError(.unreadable, from: server.account)
    }
    let instruction = "Where you are signed in to Jellyfin, open Quick Connect in your profile's settings and enter:"
    await show(Code(text: code, instruction: instruction))
    _ = try await poll(server.request("/QuickConnect/Connect", [("secret", secret)]), of: server.account) {
      if $0["Authenticated"].flag == true { secret } else { nil }
    }
    return try await authenticate(with: server, at: "/Users/AuthenticateWithQuickConnect", ["Secret": secret])
  }

  package func jellyfin(at typed: String, user: String, password: String) async throws(ServerError) -> ServerAccount {
    let server: Jellyfin = try await jellyfin(typed)
    do {
      return try await authenticate(with: server, at: "/Users/AuthenticateByName", ["Username": user, "Pw": password])
    } catch {
      guard error.reason == .status(401) else { throw error }
      throw ServerError("\(server.account.name) did not take that name and password. Check both.")
    }
  }

  /// Each of the account's servers that answers, or only the one at `typed`.
  package func plex(at typed: String?, keys: Keys, showing show: ShowCode) async throws(ServerError) -> [ServerAccount]
  {
    var named: (url: String, machine: String)?
    if let typed {
      let url: String = try Self.address(typed, port: 32400, page: "/web")
      named = (url, try await machine(at: url))
    }
    func site(_ url: String, token: String) -> Plex {
      Plex(account: ServerAccount(kind: .plex, name: "Plex", url: url, token: token, user: ""), link: link)
    }
    let url: String = keys[.plexAccountURL]
    let token: String = try await plexToken(from: site(url, token: ""), showing: show)
    let directory: Plex = site(
      url == Keys.Address.plexAccountURL.standard ? "https://clients.plex.tv" : url, token: token)
    let query: WebAddress.Query = [("includeHttps", "1"), ("includeRelay", "1")]
    let devices: JSON = try await link.json(directory.request("/api/v2/resources", query), from: directory.account)
    let servers: [JSON] = devices.list.filter { $0["provides"].text?.split(separator: ",").contains("server") == true }
    var accounts: [ServerAccount] = []
    for server in servers where named == nil || named?.machine == server["clientIdentifier"].text {
      let address: String? = if let named { named.url } else { await reachableAddress(of: server) }
      guard let address, let own = server["accessToken"].text else { continue }
      let user: String = if server["owned"].flag == true { "1" } else { try await user(at: site(url, token: token)) }
      accounts.append(ServerAccount(kind: .plex, name: server["name"].text ?? "", url: address, token: own, user: user))
    }
    guard accounts.isEmpty else { return accounts }
    guard named == nil else { throw ServerError("That server is not shared with this Plex account.") }
    guard !servers.isEmpty else { throw ServerError("This Plex account has no server.") }
    throw ServerError("None of your Plex servers answers here. If one is running, name it: blossom connect plex URL")
  }

  /// The server at an address, which may send visitors on to its https one.
  private func jellyfin(_ typed: String) async throws(ServerError) -> Jellyfin {
    func server(at url: String, named name: String) -> Jellyfin {
      Jellyfin(account: ServerAccount(kind: .jellyfin, name: name, url: url, token: "", user: ""), link: link)
    }
    var url: String = try Self.address(typed, port: 8096, page: "/web")
    let path = "/System/Info/Public"
    let unnamed: Jellyfin = server(at: url, named: "Jellyfin")
    let redirect: String? = try await link.send(unnamed.request(path), to: unnamed.account).redirect
    if let redirect, redirect.hasSuffix(path),
      URLComponents(string: redirect)?.host == URLComponents(string: url)?.host,
      redirect.hasPrefix("https:") || url.hasPrefix("http:")
    {
      url = String(redirect.dropLast(path.count))
    }
    do {
      return server(at: url, named: try await server(at: url, named: "Jellyfin").information().name)
    } catch {
      throw if error.reason == .notFound { ServerError(.unreadable, from: unnamed.account) } else { error }
    }
  }

  private func authenticate(with server: Jellyfin, at path: String, _ fields: [String: String])
    async throws(ServerError) -> ServerAccount
  {
    let body: String
    do { body = String(decoding: try JSONEncoder().encode(fields), as: UTF8.self) } catch {
      throw ServerError("The name or the password can't be sent: \(error)")
    }
    let json: JSON = try await link.json(server.request(path, posting: body), from: server.account)
    guard let token = json["AccessToken"].text, let user = json["User"]["Id"].key else {
      throw ServerError(.unreadable, from: server.account)
    }
    return ServerAccount(kind: .jellyfin, name: server.account.name, url: server.account.url, token: token, user: user)
  }

  private func plexToken(from site: Plex, showing show: ShowCode) async throws(ServerError) -> String {
    var request: Request = site.request("/api/v2/pins")
    request.body = ""
    let pin: JSON = try await link.json(request, from: site.account)
    guard let id = pin["id"].key, let code = pin["code"].text else {
      throw ServerError(.unreadable, from: site.account)
    }
    await show(Code(text: code, instruction: "On any device, open https://plex.tv/link and enter:"))
    return try await poll(site.request("/api/v2/pins/" + id), of: site.account) { $0["authToken"].text }
  }

  private func user(at site: Plex) async throws(ServerError) -> String {
    let json: JSON = try await link.json(site.request("/api/v2/user"), from: site.account)
    guard let id = json["id"].key else { throw ServerError(.unreadable, from: site.account) }
    return id
  }

  /// Local addresses come first and relays last. Whatever answers there must say that it is this server.
  private func reachableAddress(of server: JSON) async -> String? {
    func rank(_ way: JSON) -> Int {
      if way["relay"].flag == true { 2 } else if way["local"].flag == true { 0 } else { 1 }
    }
    for url in server["connections"].list.sorted(by: { rank($0) < rank($1) }).compactMap({ $0["uri"].address }) {
      // One that does not answer is not the way from here.
      if let found = try? await machine(at: url), found == server["clientIdentifier"].text { return url }
    }
    return nil
  }

  private func machine(at url: String) async throws(ServerError) -> String {
    let server = Plex(account: ServerAccount(kind: .plex, name: "Plex", url: url, token: "", user: ""), link: link)
    do {
      if let machine = try await server.container("/identity")["machineIdentifier"].text { return machine }
    } catch {
      guard error.reason == .notFound else { throw error }
    }
    throw ServerError(.unreadable, from: server.account)
  }

  /// Asks until the user has entered the code. A moment's outage does not spoil that.
  private func poll(_ request: Request, of account: ServerAccount, until answer: (JSON) -> String?)
    async throws(ServerError) -> String
  {
    for _ in 0..<Self.mostPolls {
      do {
        if let found = answer(try await link.json(request, from: account)) { return found }
      } catch {
        if error.reason == .notFound { break }
        guard CatalogError(error.reason, Service(name: account.name)).isOutage else { throw error }
      }
      do { try await link.time.sleep(Self.pause) } catch { throw ServerError(.cancelled, from: account) }
    }
    throw ServerError("The code has expired. Connect again for a new one.")
  }

  /// Takes `nas`, `nas:8096`, and what a browser shows in its address bar.
  static func address(_ typed: String, port: Int, page: String) throws(ServerError) -> String {
    var text = String(typed.trimmed.prefix { $0 != "#" && $0 != "?" })
    if !text.contains("://") {
      let isBareHost: Bool = !text.contains(":") && !text.contains("/")
      text = "http://" + text + (isBareHost ? ":\(port)" : "")
    }
    for ending in ["/index.html", "/", page] where text.hasSuffix(ending) && !text.hasSuffix("/" + ending) {
      text.removeLast(ending.count)
    }
    guard !typed.trimmed.isEmpty, let url = WebAddress.checked(text), url == text else {
      throw ServerError("\(typed.quoted) is not a server's address. Use one such as http://nas:\(port)")
    }
    guard WebAddress.withoutPassword(url) == url else {
      throw ServerError("Leave the name and password out of the address.")
    }
    return url
  }
}

extension Keys.Address {
  static let plexAccountURL: Keys.Address = .init(rawValue: "plexAccountURL", standard: "https://plex.tv")
}
