import Platform
import TestSupport
import Testing

@testable import Catalog

struct CacheTests {
  let bench = Bench()
  let folder: ScratchFolder
  let now = Date()

  init() throws { folder = try ScratchFolder() }

  private var files: [String] { Files.names(in: folder.path).filter { $0 != "tally" }.map { folder[$0] } }

  @Test func theLeastRecentlyUsedGoFirst() {
    var cache = Cache<String, Int>(capacity: 30)
    for key in ["a", "b", "c"] { cache.insert(1, for: key, cost: 10) }
    cache.use("a")
    _ = cache.peek("b")
    cache.insert(1, for: "d", cost: 10)
    #expect(["a", "b", "c", "d"].map(cache.peek) == [1, nil, 1, 1])
    cache.insert(2, for: "a", cost: 20)
    cache.insert(1, for: "too large", cost: 31)
    #expect(["a", "c", "d", "too large"].map(cache.peek) == [2, nil, 1, nil])
    #expect(cache.totalCost == 30)
  }

  @Test func anEntryExpires() {
    var cache = Cache<String, Int>(capacity: 30)
    cache.insert(1, for: "a", cost: 10, expiry: now + 60)
    let values = [cache.use("a", at: now + 59), cache.use("a", at: now + 60)]
    #expect(values == [1, nil] && cache.totalCost == 0)
  }

  @Test func theDiskStaysWithinItsBound() {
    let disks = [0, 1].map { _ in DiskCache(folder: folder.path, capacity: 400_000) }
    for number in 0..<150 {
      disks[number % 2].write(Bytes(repeating: 1, count: 9000), for: "key \(number)", now: now)
      #expect(files.reduce(0) { $0 + (Files.facts(of: $1)?.size ?? 0) } <= 400_000)
    }
    #expect(disks[0].read("key 149", now: now) != nil && disks[0].read("key 0", now: now) == nil)
  }

  @Test func aDamagedOldOrMissingFileIsAMiss() throws {
    let disk = DiskCache(folder: folder.path)
    disk.write([1, 2, 3], for: "key", now: now)
    #expect(disk.read("key", now: now + 29 * 86_400)?.body == [1, 2, 3])
    #expect(disk.read("key", now: now + 31 * 86_400) == nil)
    let path = try #require(files.first)
    let whole = try Files.read(path, limit: .max)
    for damaged in [[], Bytes(whole.dropLast()), whole + [0], whole.reversed(), Bytes("\(Int.max) 0 key\n".utf8)] {
      try Files.replace(path, with: damaged)
      #expect(disk.read("key", now: now) == nil)
    }
    try FileManager.default.removeItem(atPath: folder.path)
    disk.write([4], for: "key", now: now)
    #expect(disk.read("key", now: now)?.body == [4])
  }

  @Test func aReaderNeverSeesHalfOfAnotherWritersFile() async {
    await withTaskGroup(of: Void.self) { group in
      for writer in UInt8(1)...4 {
        group.addTask {
          let disk = DiskCache(folder: folder.path)
          for _ in 0..<30 {
            disk.write(Bytes(repeating: writer, count: 2000 * Int(writer)), for: "shared", now: now)
            let body = disk.read("shared", now: now)?.body ?? [0]
            #expect(body == Bytes(repeating: body[0], count: 2000 * Int(body[0])))
          }
        }
      }
    }
  }

  @Test func anAnswerIsReusedUntilItExpiresOrARefreshIsAskedFor() async throws {
    let client = bench.client()
    for _ in 0..<2 { _ = try await client.page(of: .topTV) }
    #expect(bench.services.calls.count == 1)
    _ = try await client.page(of: .topTV, at: nil, freshness: .latest)
    bench.advance(hours: 1)
    _ = try await client.page(of: .topTV)
    #expect(bench.services.calls.count == 3)
  }

  @Test func theDiskServesOutagesAndOfflineButHidesNoRejectedKey() async throws {
    func client(isOffline: Bool = false) -> CatalogClient {
      bench.client { ($0.disk, $0.isOffline) = (DiskCache(folder: folder.path), isOffline) }
    }
    let live = try await client().page(of: .trendingMovies)
    #expect(try await client(isOffline: true).page(of: .trendingMovies).items == live.items)
    #expect(await client(isOffline: true).refusal(of: .topTV) == .notCached)
    #expect(bench.services.calls.count == 1)
    #expect(try !files.contains { try Files.read($0, limit: .max).contains(Bytes(FakeServices.tmdbKey.utf8)) })

    bench.services.answer(with: .text("<html>Sign in</html>"))
    let behindSignIn = try await client().page(of: .trendingMovies)
    #expect(behindSignIn.items == live.items && behindSignIn.origin.failure?.reason == .unreadable)
    #expect(await client().refusal(of: .topTV) == .unreadable)
    bench.services.fail()
    let old = try await client().page(of: .trendingMovies)
    #expect(old.items == live.items && old.origin.failure?.reason == .unreachable)
    bench.services.answer(with: .status(401))
    #expect(await client().refusal() == .keyRejected)
  }
}
