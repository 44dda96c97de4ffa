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
        try await CurlTransport(.init(connectionsPerHost: 1)).send(request).body.count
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
      try await CurlTransport(.init(connectionsPerHost: 1)).send(Request(url: "file://" + file))
    }
    withExtendedLifetime(folder) {}
  }

  @Test func whatIsCachedIsAskedForByItsTag() async throws {
    let folder = try ScratchFolder()
    server.services.override { call in
      if call.headers["if-none-match"] == #"W/"v1""# { return .status(304) }
      return .status(200, #"{"results":[{"id":1,"title":"Kept"}],"total_pages":1}"#, headers: ["etag": #"W/"v1""#])
    }
    for _ in 0..<3 {
      let client = bench.client {
        ($0.transport, $0.keys, $0.disk) = (nil, server.keys, DiskCache(folder: folder.path))
      }
      let page = try await client.page(of: .trendingMovies)
      #expect(page.items.map(\.name) == ["Kept"] && page.origin.fetched == bench.time.now())
      bench.advance(hours: 1)
    }
    #expect(server.services.calls.map { $0.headers["if-none-match"] } == [nil, #"W/"v1""#, #"W/"v1""#])
  }

  @Test func aDamagedCopyIsFetchedAgainThoughItsTagStillHolds() async throws {
    let folder = try ScratchFolder()
    server.services.override { call in
      if call.headers["if-none-match"] != nil { return .status(304) }
      return .status(200, #"{"results":[{"id":1,"title":"Kept"}],"total_pages":1}"#, headers: ["etag": "v1"])
    }
    for _ in 0..<2 {
      let client = bench.client {
        ($0.transport, $0.keys, $0.disk) = (nil, server.keys, DiskCache(folder: folder.path))
      }
      #expect(try await client.page(of: .trendingMovies).items.map(\.name) == ["Kept"])
      let damage = "grep -rl results . | xargs sed -i 's/{\"results/}}results/'"
      try #require(await Program(["sh", "-c", damage], in: folder.path).finish().status == 0)
    }
    #expect(server.services.calls.map { $0.headers["if-none-match"] } == [nil, "v1", nil])
  }

  @Test(arguments: [
    ("https://api.example.org/3", ["HTTPS_PROXY": "p:1"], "HTTPS_PROXY" as String?),
    ("https://api.example.org", ["HTTPS_PROXY": "p:1", "https_proxy": "p:2"], "https_proxy"),
    ("http://example.org", ["HTTP_PROXY": "p:1", "https_proxy": "p:2"], nil),
    ("http://example.org", ["all_proxy": "p:1", "no_proxy": "ample.org"], "all_proxy"),
    ("https://api.example.org", ["all_proxy": "p:1", "NO_PROXY": "localhost, .example.org"], nil),
  ])
  func theProxyVariableInUseIsKnown(url: String, environment: [String: String], expected: String?) {
    #expect(ProxyVariables.inUse(for: url, environment: environment) == expected)
  }
}
