import Platform

/// Asks a service over the network: signs the request, follows redirects, retries and names what went wrong.
final class APIClient: Sendable {
  private static let backOff: [Duration] = [.milliseconds(250), .seconds(1)]
  /// A service that asks for a longer wait than this gets no retry, and the user is told.
  private static let longestWait: Duration = .seconds(30)
  private static let mostRedirects: Int = 5

  private let transport: any Transport
  private let time: TimeSource
  private let log: RequestLog?
  private let throttle: RequestThrottle = .init()

  init(transport: any Transport, time: TimeSource, log: RequestLog? = nil) {
    self.transport = transport
    self.time = time
    self.log = log
  }

  func failure<Value>(of endpoint: Endpoint<Value>, _ reason: CatalogError.Reason) -> CatalogError {
    var failure = CatalogError(reason, endpoint.service)
    if reason == .unreachable || reason == .timedOut { failure.proxy = transport.proxyVariable(for: endpoint.url) }
    return failure
  }

  /// With `tag`, the answer may be a 304 with no body.
  func response<Value>(to endpoint: Endpoint<Value>, tag: String?) async throws(CatalogError.Reason) -> Response {
    var waits: ArraySlice<Duration> = Self.backOff[...]
    while true {
      let failure: CatalogError.Reason
      var askedWait: Duration?
      switch await followingRedirects(endpoint, tag: tag) {
      case .success(let response):
        let isUnchanged: Bool = response.status == 304 && tag != nil
        if (200..<300).contains(response.status) || isUnchanged { return response }
        if let diagnosis = endpoint.diagnose(response) { throw diagnosis }
        failure = Self.reason(for: response.status, isSigned: endpoint.credential != nil)
        askedWait = response.retryAfter
        if askedWait == nil && response.status == 429 { askedWait = .seconds(2) }
      case .failure(let reason):
        // A timeout is not retried, since the user has already waited a long time.
        if reason == .timedOut { throw reason }
        failure = reason
      }
      guard CatalogError(failure, endpoint.service).isOutage, let wait = waits.popFirst() else { throw failure }
      if let askedWait, askedWait > Self.longestWait { throw failure }
      let spreadWait: Duration = wait * Double.random(in: 1...1.25)
      do { try await time.sleep(askedWait ?? spreadWait) } catch { throw .cancelled }
    }
  }

  /// libcurl could follow redirects itself, but would carry a key in the query wherever it was told to.
  private func followingRedirects<Value>(_ endpoint: Endpoint<Value>, tag: String?) async -> Result<
    Response, CatalogError.Reason
  > {
    guard let url = WebAddress.checked(endpoint.url) else { return .failure(.badAddress) }
    do { try await throttle.wait(for: endpoint.service, time: time) } catch { return .failure(.cancelled) }
    var request = Request(url: url, sizeLimit: endpoint.sizeLimit)
    request.headers["If-None-Match"] = tag
    endpoint.credential?.sign(&request)
    for _ in 0...Self.mostRedirects {
      let result: Result<Response, CatalogError.Reason> = await send(request, credential: endpoint.credential)
      guard case .success(let response) = result, let redirect = response.redirect else { return result }
      guard let target = WebAddress.checked(redirect) else { break }
      if WebAddress.origin(of: target) != WebAddress.origin(of: request.url) {
        request.headers["Authorization"] = nil
        if let credential = endpoint.credential, credential.redact(target) != target { break }
      }
      request.url = target
    }
    return .failure(.badRedirect)
  }

  private func send(_ request: Request, credential: Credential?) async -> Result<Response, CatalogError.Reason> {
    let start: Date = time.now()
    let result: Result<Response, CatalogError.Reason>
    do { result = .success(try await transport.send(request)) } catch { result = .failure(error) }
    log?.record(credential?.redact(request.url) ?? request.url, result, from: start, to: time.now())
    return result
  }

  private static func reason(for status: Int, isSigned: Bool) -> CatalogError.Reason {
    switch status {
    case 401 where isSigned: .keyRejected
    case 404: .notFound
    case 429: .rateLimited
    default: .status(status)
    }
  }
}
