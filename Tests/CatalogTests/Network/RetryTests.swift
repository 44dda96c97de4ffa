import Platform
import TestSupport
import Testing

@testable import Catalog

struct RetryTests {
  let bench = Bench()

  @Test(arguments: [Answer.status(500), .status(503), .failure(.unreachable)])
  func anOutageIsTriedTwiceMoreWithLongerWaits(answer: Answer) async throws {
    bench.services.answer(with: answer, times: 2)
    #expect(await bench.client().refusal() == nil)
    try #require(bench.waits.count == 2)
    #expect((.milliseconds(250) ... .milliseconds(313)).contains(bench.waits[0]))
    #expect((.seconds(1) ... .milliseconds(1250)).contains(bench.waits[1]))

    bench.services.answer(with: answer)
    #expect(await bench.client().refusal() != nil)
    #expect(bench.services.calls.count == 6)
  }

  @Test(arguments: [
    (Answer.status(401), CatalogError.Reason.keyRejected), (.status(404), .notFound), (.status(400), .status(400)),
    (.failure(.timedOut), .timedOut), (.failure(.untrustedCertificate), .untrustedCertificate),
    (.text("<html>Sign in</html>"), .unreadable), (.text(#"{"results":[{"id""#), .unreadable),
    (.text("{}"), .unreadable), (.text(""), .unreadable), (.status(429, headers: ["Retry-After": "31"]), .rateLimited),
  ])
  func whatWouldNotGetBetterIsAskedOnce(answer: Answer, reason: CatalogError.Reason) async {
    bench.services.answer(with: answer)
    #expect(await bench.client().refusal() == reason)
    #expect(bench.services.calls.count == 1)
  }

  @Test func retryAfterIsHonouredAndGuessedWhenMissing() async {
    bench.services.answer(with: .status(429), times: 1)
    bench.services.answer(with: .status(503, headers: ["Retry-After": "30"]), times: 1)
    #expect(await bench.client().refusal() == nil)
    #expect(bench.waits == [.seconds(30), .seconds(2)])
  }

  @Test func cancellingEndsTheWait() async throws {
    bench.services.answer(with: .status(500))
    let client = bench.client {
      $0.time = TimeSource(now: { Date() }, sleep: { _ in try await Task.sleep(for: .seconds(600)) })
    }
    let task = Task { await client.refusal() }
    try await waitUntil("the first try is made") { !bench.services.calls.isEmpty }
    task.cancel()
    #expect(await task.value == .cancelled)
    #expect(bench.services.calls.count == 1)
  }

  @Test func aServicesRateIsKept() async throws {
    let client = bench.client(.open)
    for number in 0..<20 { _ = try await client.page(of: .search("q\(number)", in: .tv)) }
    #expect(bench.waits.isEmpty)
    _ = try await client.page(of: .search("one more", in: .tv))
    #expect(bench.waits.map { ($0 / .seconds(1)).rounded() } == [10])
  }

  @Test func theLogHoldsEachOutcomeAndNoSecret() async throws {
    let folder = try ScratchFolder()
    let log = try RequestLog(path: folder["log"])
    bench.services.fail(times: 1)
    let client = bench.client { $0.log = log }
    for listing in [Listing.trendingMovies, .photos, .search("boats", in: .video)] {
      _ = try await client.page(of: listing)
    }
    let odd = bench.client {
      ($0.log, $0.keys.secrets[.tmdbAPIKey]) = (log, "odd+key/=")
      $0.keys.addresses[.tmdbBaseURL] = "http://me:hunter2@services.invalid/tmdb"
    }
    #expect(await odd.refusal() == .keyRejected)

    let text = folder.read("log")
    #expect(
      text.split(separator: "\n").map { $0.split(separator: " ")[3] } == ["unreachable", "200", "200", "200", "401"])
    #expect(text.contains("api_key=REDACTED") && text.contains("&key=REDACTED"))
    for secret in [FakeServices.tmdbKey, FakeServices.youTubeKey, FakeServices.pexelsKey, "odd", "hunter2"] {
      #expect(!text.contains(secret))
    }
  }
}
