import Platform
import TestSupport
import Testing

@testable import Catalog

/// The real libcurl, against servers on loopback.
struct CurlTests {
  let bench = Bench()
  let server: LoopbackServer

  init() throws { server = try LoopbackServer(bench.services) }

  private func client(tmdbKey: String = FakeServices.tmdbKey) -> CatalogClient {
    bench.client {
      ($0.transport, $0.keys) = (nil, server.keys)
      $0.keys.secrets[.tmdbAPIKey] = tmdbKey
    }
  }

  @Test func pagesShareOneConnectionAndNameTheApp() async throws {
    #expect(try await client().items(in: .trendingMovies, limit: 90).count == 90)
    #expect(server.services.calls.count == 5)
    #expect(server.connections == 1)
    #expect(server.services.calls.allSatisfy { $0.headers["user-agent"] == "Blossom/\(Product.version)" })
  }

  @Test func listsAreFetchedSideBySide() async throws {
    let client = client()
    server.services.hold()
    let tasks = [Listing.trendingMovies, .trendingTV, .topMovies, .topTV].map { listing in
      Task { try await client.names(in: listing, limit: 1) }
    }
    try await waitUntil("all four are asked for") { server.services.held.count == 4 }
    server.services.release()
    for task in tasks { #expect(try await task.value.count == 1) }
  }

  @Test func gzipIsAskedForAndUnpacked() async throws {
    server.services.answer(
      with: .reply(try await .gzipped(#"{"results":[{"id":1,"title":"Packed"}],"total_pages":1}"#)))
    #expect(try await client().names(in: .trendingMovies) == ["Packed"])
    #expect(server.services.calls.first?.headers["accept-encoding"] == "gzip")
  }

  @Test func cancellingAbortsTheTransfer() async throws {
    let client = client()
    server.services.hold("trending")
    let task = Task { await client.refusal() }
    try await waitUntil("the request arrives") { server.services.held.count == 1 }
    task.cancel()
    #expect(await task.value == .cancelled)
    try await waitUntil("the server sees the hang-up") { server.services.cancelled.count == 1 }
    #expect(await client.refusal(of: .topMovies) == nil)
  }

  @Test(arguments: [false, true]) func aReplyIsReadUpToTheLimitAndNoFurther(isPacked: Bool) async throws {
    let json = #"{"results":[]}"#
    for (excess, expected) in [(0, nil), (1, CatalogError.Reason.tooLarge)] {
      let spaces = Limits.replyBytes - json.count + excess
      let reply =
        isPacked
        ? try await Reply.gzipped(json, spaces: spaces) : Reply(200, json + String(repeating: " ", count: spaces))
      server.services.answer(with: .reply(reply))
      let request = Request(url: server.origin)
      let result = await Result { () async throws(CatalogError.Reason) in
        try await CurlTransport(connectionsPerHost: 1).send(request).body.count
      }
      #expect(result == expected.map(Result.failure) ?? .success(Limits.replyBytes))
    }
  }

  @Test func brokenRepliesAreNamed() async throws {
    server.services.answer(with: .status(200, "not gzip", headers: ["Content-Encoding": "gzip"]))
    #expect(await client().refusal() == .unreadable)
    server.services.answer(with: .status(200, #"{"resu"#, headers: ["Content-Length": "99", "Connection": "close"]))
    #expect(await client().refusal() == .unreachable)
    server.services.fail()
    #expect(await client().refusal() == .unreachable)
  }

  @Test func retryAfterIsReadFromTheHeader() async throws {
    server.services.answer(with: .status(429, headers: ["Retry-After": "7"]), times: 1)
    #expect(await client().refusal() == nil)
    #expect(bench.waits == [.seconds(7)])
  }

  @Test func aRedirectToAnotherHostCarriesNoKey() async throws {
    let other = try LoopbackServer()
    other.services.answer(with: .text(#"{"results":[],"photos":[]}"#))
    server.services.answer(with: .status(307, headers: ["Location": other.origin + "/moved"]))
    #expect(await client().refusal() == nil)
    #expect(await client(tmdbKey: FakeServices.tmdbToken).refusal() == nil)
    #expect(await client().refusal(of: .photos) == nil)
    #expect(other.services.calls.map(\.target) == ["/moved", "/moved", "/moved"])
    #expect(other.services.calls.allSatisfy { $0.headers["authorization"] == nil })

    server.services.override { .status(302, headers: ["Location": other.origin + $0.target]) }
    #expect(await client().refusal() == .badRedirect)
    #expect(other.services.calls.count == 3)
  }

  @Test func aRedirectWithinTheHostKeepsTheToken() async throws {
    server.services.answer("trending", with: .status(301, headers: ["Location": "/tmdb/3/movie/top_rated"]))
    #expect(try await client(tmdbKey: FakeServices.tmdbToken).names(in: .trendingMovies, limit: 1) == ["Amber Summit"])
  }

  @Test func aRedirectReachesNoOtherSchemeAndNoLoop() async throws {
    let (folder, other) = (try ScratchFolder(), try LoopbackServer())
    let file = try folder.write(#"{"results":[]}"#, to: "list.json")
    for target in ["file://" + file, "ftp://127.0.0.1:\(other.port)/", "gopher://127.0.0.1:\(other.port)/", "/again"] {
      server.services.answer(with: .status(302, headers: ["Location": target]))
      #expect(await client().refusal() == .badRedirect, "\(target)")
    }
    #expect(other.connections == 0)
    await #expect(throws: CatalogError.Reason.badAddress) {
      try await CurlTransport(connectionsPerHost: 1).send(Request(url: "file://" + file))
    }
    withExtendedLifetime(folder) {}
  }

  @Test func onlyATrustedCertificateIsAccepted() async throws {
    let (folder, port) = (try ScratchFolder(), try LoopbackServer.freePort())
    func openssl(_ arguments: String) throws -> Program {
      try Program(["openssl"] + arguments.split(separator: " ").map(String.init), in: folder.path)
    }
    let made = try await openssl(
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -days 2 -subj /CN=test "
        + "-addext subjectAltName=IP:127.0.0.1"
    ).finish()
    try #require(made.status == 0, "\(made.errors)")
    let secure = try openssl("s_server -www -key key -cert cert -accept 127.0.0.1:\(port)")
    defer { secure.send(.kill) }
    try await waitUntil("openssl listens") { secure.output.contains("ACCEPT") }

    let request = Request(url: "https://127.0.0.1:\(port)/")
    await #expect(throws: CatalogError.Reason.untrustedCertificate) {
      try await CurlTransport(connectionsPerHost: 1).send(request)
    }
    #expect(try await CurlTransport(connectionsPerHost: 1, certificates: folder["cert"]).send(request).status == 200)
  }
}
