import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI
@testable import Library

@MainActor struct RefreshingTests {
  private let film = Item(id: ItemID(.tmdb, .movie, "100003"), name: Invented.name("Harbour", 3))

  private func toFillIn(_ story: Story) -> Int? { story.state.context.library.status?.toFillIn }

  /// Moves the clock a second at a time, since the app hears of another process's writes in its own time.
  private func passTime(in story: Story, until holds: () -> Bool) async throws {
    try await waitUntil("refreshing gets there, with:\n\(story.text)", within: .seconds(30)) {
      await story.advance(seconds: 1)
      return holds()
    }
  }

  @Test func whatAnotherProcessAddsIsFilledInAndThenAllIsQuiet() async throws {
    let story = try await Story()
    await story.press("4")
    _ = try await story.library.apply(.save(film, nil))
    try await story.wait(until: story.shows("Filling in 1 title"))
    try await passTime(in: story) { toFillIn(story) == 0 }
    #expect(!story.shows("Filling in"))
    #expect(try await story.library.answer(DetailQuery(film)) != nil)
    try await passTime(in: story) { story.clock.waits.allSatisfy { $0 > 3600 } }
  }

  @Test func titlesThatNoSourceCanMatchDoNotKeepItBusy() async throws {
    let story = try await Story(source: .starter, titles: ["No Such Film (1999)"])
    await story.press("4")
    try await passTime(in: story) { story.shows("1 title to fill in later") }
    for _ in 0..<10 { await story.advance(seconds: 1) }
    let revision = story.state.context.library.revision
    for _ in 0..<30 { await story.advance(seconds: 1) }
    #expect(story.state.context.library.revision == revision && story.clock.waits.allSatisfy { $0 > 600 })
  }

  @Test func aRejectedKeyIsTriedEverMoreRarely() async throws {
    let story = try await Story()
    story.services.answer("/movie/100003", with: .status(401))
    _ = try await story.library.apply(.save(film, nil))
    try await passTime(in: story) { !story.services.calls(to: "/movie/100003").isEmpty }
    for _ in 0..<60 { await story.advance(seconds: 1) }
    #expect((2...4).contains(story.services.calls(to: "/movie/100003").count))
  }

  @Test func resumesByItselfAfterAnOutage() async throws {
    let story = try await Story()
    await story.press("4")
    story.services.fail()
    _ = try await story.library.apply(.save(film, nil))
    try await passTime(in: story) { story.shows("1 title to fill in later") }
    story.services.removeOverrides()
    try await passTime(in: story) { toFillIn(story) == 0 }
  }

  @Test func aPictureThatDoesNotDecodeIsNotKept() async throws {
    let story = try await Story { $0.answer("/pictures", with: .reply(Reply(bytes: [0xFF, 0xD8, 0xFF, 0, 0, 0]))) }
    let poster = try #require(story.state.screen.pick?.item.picture)
    await story.press("d")
    #expect(!story.services.calls(to: "/pictures").isEmpty)
    #expect(try await story.library.answer(PictureQuery(picture: poster)) == nil)
  }

  @Test(arguments: [(80, "2 titles to fill in once online"), (40, "2 to fill in")])
  func offlineItOnlySaysHowManyAreLeft(width: Int, note: String) async throws {
    let story = try await Story(Size(width, 24), isOffline: true, titles: ["Alien (1979)", "Heat (1995)"])
    await story.press("4")
    #expect(story.lines.contains { $0.hasSuffix("\(note)  1 / 2") })
    #expect(story.clock.waits.isEmpty && story.services.calls.isEmpty)
  }
}
