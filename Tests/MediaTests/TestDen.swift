import Catalog
import Library
import Media
import Platform
import TestSupport
import Testing

/// A user who is signed in to one media server, which the real libcurl reaches.
final class TestDen {
  let loopback: LoopbackServer
  let shelf: TestShelf
  let server: FakeMediaServer

  init(_ kind: ServerAccount.Kind, isSignedIn: Bool = true) throws {
    loopback = try LoopbackServer()
    shelf = try TestShelf(server: loopback)
    server = FakeMediaServer(kind, on: loopback.services, now: shelf.clock.time.now)
    if isSignedIn { try signIn() }
  }

  func signIn() throws {
    try SettingsFile(path: shelf.home["keys.json"], mustExist: true).store(server.account(at: loopback.origin))
  }

  /// Signed in to the same server.
  func secondMachine() throws -> TestShelf {
    let other = try TestShelf(server: loopback)
    try SettingsFile(path: other.home["keys.json"], mustExist: true).store(server.account(at: loopback.origin))
    return other
  }

  var now: Date { shelf.clock.time.now() }
  var calls: [Call] { loopback.services.calls(to: "/\(server.kind)") }

  /// The evening so many days before the clock's, which is 2026-03-10.
  func evening(_ daysAgo: Double) -> Date { now - daysAgo * 86_400 - 600 }

  @discardableResult
  func look(_ depth: RemotePlaces.Depth = .news) async throws -> RemotePlaces.Report {
    let report = try await RemotePlaces(shelf.keeper).look(depth)
    try await shelf.keeper.matcher.run()
    return report
  }

  func diaryAfterLooking(_ depth: RemotePlaces.Depth = .news) async throws -> [String] {
    #expect(try await look(depth).troubles == [])
    return try await shelf.diary()
  }

  func film(_ number: Int) async throws -> OwnedCopy? { try await shelf.owned(TestShelf.film(number))?.next }
}
