import Platform

/// The network, as media servers are asked. A token goes only to the address that it was given for.
package struct ServerLink: Sendable {
  private static let mostRedirects: Int = 5

  /// Tells this machine from the user's others. Signing in ends the older sign-in of the same device.
  let device: String
  let time: TimeSource
  private let transport: any Transport
  private let options: CurlTransport.Options
  private let log: RequestLog?

  package init(_ setup: CatalogClient.Setup, device: String) {
    self.device = device
    // A large library on a small machine is slow to sort.
    options = CurlTransport.Options(
      connectionsPerHost: 4, certificates: setup.certificates, secondsToConnect: 5, secondsOfSilence: 30)
    transport = setup.transport ?? CurlTransport(options)
    time = setup.time
    log = setup.log
  }

  package func server(for account: ServerAccount) -> any MediaServer {
    switch account.kind {
    case .jellyfin: Jellyfin(account: account, link: self)
    case .plex: Plex(account: account, link: self)
    }
  }

  func json(_ request: Request, from account: ServerAccount) async throws(ServerError) -> JSON {
    let body: Bytes = try await response(to: request, from: account).body
    do throws(JSON.Fault) { return try JSON(parsing: body) } catch { throw ServerError(error.reason, from: account) }
  }

  @discardableResult
  func response(to given: Request, from account: ServerAccount) async throws(ServerError) -> Response {
    var request = given
    for _ in 0...Self.mostRedirects {
      let response: Response = try await send(request, to: account)
      if (200..<300).contains(response.status) { return response }
      guard let redirect = response.redirect else { throw Self.failure(response.status, from: account) }
      guard let target = WebAddress.checked(redirect), Self.isSameHost(target, given.url) else { break }
      request.url = target
    }
    throw ServerError(.badRedirect, from: account)
  }

  /// One request, whatever its status.
  func send(_ request: Request, to account: ServerAccount) async throws(ServerError) -> Response {
    guard WebAddress.checked(request.url) == request.url else { throw ServerError(.badAddress, from: account) }
    let start = time.now()
    let result = await Result { () async throws(CatalogError.Reason) in try await transport.send(request) }
    // The query of a sign-in holds its secret.
    let secret = Credential.authorization(prefix: "", secret: account.token)
    let logged: String =
      if account.token.isEmpty { String(request.url.prefix { $0 != "?" }) } else { secret.redact(request.url) }
    log?.record(logged, method: request.method, result, from: start, to: time.now())
    do { return try result.get() } catch {
      throw ServerError(error, from: account, proxy: transport.proxyVariable(for: request.url))
    }
  }

  /// Reads a file from `offset` on, and blocks meanwhile. `begin` is told of the file first, and it and `take` return
  /// whether to go on.
  package func read(
    _ stream: String, of account: ServerAccount, from offset: Int, while isWanted: @escaping () -> Bool,
    begin: @escaping (FileVersion) -> Bool, take: @escaping (UnsafeRawBufferPointer) -> Bool
  ) throws(ServerError) {
    var request: Request = server(for: account).request(forStream: stream)
    let home: String = request.url
    for _ in 0...Self.mostRedirects {
      guard WebAddress.checked(request.url) == request.url else { throw ServerError(.badAddress, from: account) }
      request.headers["Range"] = "bytes=\(offset)-"
      let body = RangeReader(offset: offset, begin: begin, take: take)
      guard let transfer = CurlStream(request, options: options, isWanted: isWanted, take: body.read) else {
        throw ServerError(.libraryMissing, from: account)
      }
      let failure: CatalogError.Reason? = transfer.run()
      if let failure { throw ServerError(failure, from: account, proxy: transport.proxyVariable(for: request.url)) }
      if !isWanted() || body.finish(transfer.head) { return }
      guard let redirect = transfer.redirect else { throw Self.failure(transfer.head.status, from: account) }
      guard let target = WebAddress.checked(redirect) else { break }
      // A server may keep its files elsewhere. That host gets the request, but not the token.
      if !Self.isSameHost(target, home) {
        request.headers = [:]
        guard Credential.authorization(prefix: "", secret: account.token).redact(target) == target else { break }
      }
      request.url = target
    }
    throw ServerError(.badRedirect, from: account)
  }

  private static func isSameHost(_ one: String, _ other: String) -> Bool {
    WebAddress.origin(of: one) == WebAddress.origin(of: other)
  }

  private static func failure(_ status: Int, from account: ServerAccount) -> ServerError {
    switch status {
    case 200..<300: ServerError(.unreadable, from: account)
    case 404: ServerError(.notFound, from: account)
    default: ServerError(.status(status), from: account)
    }
  }
}
