import Platform
import TestSupport
import Testing

@testable import Catalog

struct HTTP2Tests {
  private static let charts = [Listing.trendingMovies, .trendingTV, .topMovies, .topTV]
  let bench = Bench()

  private func client(of nginx: Nginx, transport: CurlTransport? = nil, cache: ScratchFolder? = nil) -> CatalogClient {
    bench.client {
      $0.transport = transport ?? nginx.transport
      $0.keys = bench.services.keys(with: [.tmdbAPIKey], origin: nginx.origin)
      $0.disk = cache.map { DiskCache(folder: $0.path) }
    }
  }

  private func askForCharts(_ client: CatalogClient) -> [Task<Page, any Error>] {
    Self.charts.map { listing in Task { try await client.page(of: listing) } }
  }

  @Test func onlyATrustedCertificateIsAccepted() async throws {
    let nginx = try await Nginx(bench.services)
    let wary = CurlTransport(.init(connectionsPerHost: 1))
    #expect(await client(of: nginx, transport: wary).refusal() == .untrustedCertificate)
    #expect(await client(of: nginx, transport: nginx.patientTransport).refusal() == nil)
  }

  @Test func listsShareOneConnectionAndOneIsCancelledAlone() async throws {
    let nginx = try await Nginx(bench.services)
    bench.services.hold()
    let client = client(of: nginx, transport: nginx.patientTransport)
    var tasks = askForCharts(client)
    try await waitUntil("all four are asked for at once") { bench.services.held.count == 4 }
    tasks[0].cancel()
    await #expect(throws: CatalogError(.cancelled, .tmdb)) { try await tasks[0].value }
    // libcurl 7.88 tells the server only with the next thing that it sends.
    tasks.append(Task { try await client.page(of: .topTV, at: Page.Cursor(source: "TMDB", token: "2")) })
    try await waitUntil("the server hears of it", within: .seconds(8)) { bench.services.cancelled.count == 1 }
    bench.services.release()
    for task in tasks.dropFirst() { #expect(try await task.value.items.count == 20) }
    let connections = try await nginx.connections(ofRequests: 5)
    #expect(connections.count == 5 && Set(connections).count == 1)
  }

  @Test func goawayLosesNoRequest() async throws {
    let nginx = try await Nginx(bench.services, requestsPerConnection: 3)
    let client = client(of: nginx, transport: nginx.patientTransport)
    for task in askForCharts(client) { #expect(try await task.value.items.count == 20) }
    #expect(try await client.items(in: .topTV, limit: 90).count == 90)
    #expect(Set(try await nginx.connections(ofRequests: 8)).count >= 3)
  }

  @Test func aConnectionThatDiesSilentlyIsReplacedWithNoFailure() async throws {
    let nginx = try await Nginx(bench.services)
    let client = client(of: nginx)
    #expect(await client.refusal(of: .upcoming) == nil)
    _ = try await nginx.connections(ofRequests: 1)
    try nginx.freeze()
    try await nginx.startAnotherWorker()
    for task in askForCharts(client) { #expect(try await task.value.items.count == 20) }
    #expect(Set(try await nginx.connections(ofRequests: 5)).count == 2)
  }

  @Test func whenTLSNeverFinishesAllListsFailTogetherAndCachedOnesStay() async throws {
    let (nginx, cache) = (try await Nginx(bench.services), try ScratchFolder())
    #expect(await client(of: nginx, cache: cache).refusal(of: .trendingMovies) == nil)
    try nginx.freeze()
    let tasks = askForCharts(client(of: nginx, cache: cache))
    let stale = try await tasks[0].value
    #expect(stale.items.count == 20 && stale.origin.failure?.reason == .timedOut)
    // Any that were still waiting their turn would now succeed.
    try await nginx.startAnotherWorker()
    for task in tasks.dropFirst() {
      await #expect(throws: CatalogError(.timedOut, .tmdb)) { try await task.value }
    }
  }
}
