import Platform
import TestSupport
import Testing

@testable import Catalog

struct PagerTests {
  private static let outage = CatalogError(.unreachable, .tmdb)

  private func page(_ keys: some Sequence<Int>, next: Int?) -> Page {
    Page(
      items: keys.map { Item(id: ItemID(.tmdb, .movie, String($0)), name: "Film \($0)") },
      next: next.map { Page.Cursor(source: "TMDB", token: String($0)) },
      origin: PageOrigin(service: .tmdb, heading: "List", fetched: .distantPast))
  }

  private func pager(holding first: Page) throws -> Pager {
    var pager = Pager(.trendingMovies)
    pager.loadMore(near: 0)
    pager.receive(.success(first), for: try #require(pager.request))
    return pager
  }

  @Test func itLoadsWithinTenOfTheEndAndStopsAtTheLastPage() throws {
    var pager = try pager(holding: page(0..<20, next: 2))
    pager.loadMore(near: 9)
    #expect(pager.request == nil)
    pager.loadMore(near: 10)
    pager.receive(.success(page(19..<25, next: nil)), for: try #require(pager.request))
    pager.loadMore(near: 24)
    #expect(pager.items.count == 25 && pager.phase == .complete)
  }

  @Test func aFailedPageKeepsTheItemsAndWaitsForARetry() throws {
    var pager = try pager(holding: page(0..<5, next: 2))
    pager.loadMore(near: 0)
    pager.receive(.failure(Self.outage), for: try #require(pager.request))
    pager.loadMore(near: 4)
    #expect(pager.items.count == 5 && pager.failure == Self.outage && pager.request == nil)
    pager.refresh()
    #expect(pager.request?.cursor?.token == "2")
  }

  @Test func aLateAnswerIsIgnoredAndARefreshReplaces() throws {
    var pager = try pager(holding: page(0..<5, next: 2))
    pager.loadMore(near: 0)
    let old = try #require(pager.request)
    pager.refresh()
    pager.receive(.success(page(5..<9, next: 3)), for: old)
    #expect(pager.items.count == 5)
    pager.receive(.success(page([4, 7], next: 2)), for: try #require(pager.request))
    #expect(pager.items.map(\.id.key) == ["4", "7"])
  }

  @Test func liveTitlesAreNotReplacedByTheirStandIn() throws {
    var (pager, standIn) = (try pager(holding: page(0..<5, next: nil)), page([9], next: nil))
    standIn.origin = PageOrigin(service: .starter, heading: "Built in", failure: Self.outage)
    pager.refresh()
    pager.receive(.success(standIn), for: try #require(pager.request))
    #expect(pager.items.count == 5 && pager.failure == Self.outage)
  }

  @Test(arguments: [(0, 1), (1, 10)]) func aServiceThatGoesInCirclesIsLeft(step: Int, expected: Int) throws {
    var (pager, asked) = (try pager(holding: page([0], next: 0)), 0)
    while asked < 100 {
      pager.loadMore(near: 0)
      guard let request = pager.request else { break }
      asked += 1
      pager.receive(.success(page([0], next: asked * step)), for: request)
    }
    #expect(asked == expected && pager.phase == .complete)
    #expect((pager.origin?.remark?.hasPrefix("Stopped looking") == true) == (expected == 10))
  }

  @Test(arguments: 1...40) func whateverFailsOrRepeatsEachPageIsTakenOnceAndInOrder(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let pages = (0..<Int.random(in: 1...9, using: &random)).map { number in
      (0..<Int.random(in: 0...20, using: &random)).map { _ in number * 10 + Int.random(in: 0..<25, using: &random) }
    }
    var (pager, taken, answered) = (Pager(.trendingMovies), [Int](), [Pager.Request]())
    for _ in 0..<2000 where pager.phase != .complete {
      if pager.failure != nil { pager.refresh() }
      pager.loadMore(near: Int.random(in: 0...pager.items.count, using: &random))
      if let late = answered.randomElement(using: &random) { pager.receive(.success(page([-1], next: nil)), for: late) }
      guard let request = pager.request else { continue }
      let number = request.cursor.flatMap { Int($0.token) } ?? 0
      if Int.random(in: 0..<3, using: &random) == 0 {
        pager.receive(.failure(Self.outage), for: request)
      } else {
        pager.receive(.success(page(pages[number], next: number + 1 < pages.count ? number + 1 : nil)), for: request)
        (taken, answered) = (taken + [number], answered + [request])
      }
      #expect(pager.items.map(\.id.key) == pages.prefix(taken.count).joined().uniqued { $0 }.map(String.init))
    }
    #expect(taken == Array(pages.indices))
  }
}
