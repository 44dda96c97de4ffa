import Platform
import TestSupport
import Testing

@testable import Catalog

/// Fake services, and a clock that jumps ahead instead of sleeping.
final class Bench: Sendable {
  let services = FakeServices()
  private let clock = Locked((now: Date(), waits: [Duration]()))

  var waits: [Duration] { clock.withLock { $0.waits } }

  var today: Day { Day(localAt: time.now()) }

  var time: TimeSource {
    TimeSource(
      now: { [clock] in clock.withLock { $0.now } },
      sleep: { [clock] wait in clock.withLock { $0 = ($0.now + wait / .seconds(1), $0.waits + [wait]) } })
  }

  func advance(hours: Double) { clock.withLock { $0.now += hours * 3600 } }

  func client(
    _ source: SourceChoice = .auto, keys: [Keys.Secret] = Keys.Secret.allCases,
    adjust: (inout CatalogClient.Setup) -> Void = { _ in }
  ) -> CatalogClient {
    var setup = CatalogClient.Setup()
    (setup.keys, setup.source, setup.transport, setup.time) = (services.keys(with: keys), source, services, time)
    adjust(&setup)
    return CatalogClient(setup)
  }
}

extension CatalogClient {
  func names(in listing: Listing, limit: Int = 20) async throws -> [String] {
    try await items(in: listing, limit: limit).map(\.name)
  }

  /// Why a list's first page fails. Nil if it does not.
  func refusal(of listing: Listing = .trendingMovies) async -> CatalogError.Reason? {
    do { _ = try await page(of: listing) } catch { return error.reason }
    return nil
  }

  func detail(_ id: String) async throws -> Detail { try await detail(of: #require(ItemID(id))) }
}
