import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// Random keys, clicks, pastes and sizes in the real runtime, with requests that are held, fail or are cancelled.
/// `MONKEY_STEPS` sets the steps for each of the four seeds.
@MainActor struct MonkeyTests {
  private static let steps = ProcessInfo.processInfo.environment["MONKEY_STEPS"].flatMap { Int($0) } ?? 1000
  private static let keys =
    Action.all.filter { $0 != .quit }.flatMap(\.defaultKeys) + [
      .right, .right, .down, .down, .enter, .escape, .escape, "a", "8", "é", "界", .control("w"), .alt("b"),
      .enter, .control("e"), " ", " ", "A", ":", .function(2), .function(3),
    ]
  private static let pastes = [
    "", "amber", "q\n\u{1B}[31m", "👨‍👩‍👧 e\u{301}", "https://youtu.be/video000001", String(repeating: "界", count: 300),
  ]
  private static let commands = #"""
    {"Works": {"run": ["true", "{name}"], "key": "F2"},
     "Fails": {"run": ["false", "{imdb}"], "key": "F3", "terminal": true}}
    """#
  private static let sizes = [Size(8, 8), Size(50, 16), Size(100, 30), Size(200, 60)]

  @Test(arguments: [1, 2, 3, 4] as [UInt64])
  func nothingBreaks(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    var story = try await Self.story(seed: seed)
    for step in 0..<Self.steps {
      switch Int.random(in: 0..<100, using: &random) {
      case 0..<85:
        // Some input comes faster than any answer.
        let count = Int.random(in: 0..<5, using: &random) == 0 ? 3 : 1
        story.sendAtOnce(try (0..<count).map { _ in try Self.event(on: story.state.context.size, using: &random) })
      case 85..<88: story.services.hold()
      case 88..<94: story.services.release()
      case 94..<96: story.services.answer(with: .status(400), times: 1)
      default: story.clock.advance(seconds: .random(in: 0...4, using: &random))
      }
      // A job that nobody took the answer to would be asked for without end, and the app would never be idle.
      await story.settle()
      try Self.check(story, "seed \(seed), step \(step)")
      // A click on the footer may quit.
      if story.host.isClosed { story = try await Self.story(seed: seed) }
    }
    story.services.release()
    try await story.wait(until: story.state.jobs.allSatisfy { $0 is BlossomTUI.Timer })
  }

  private static func story(seed: UInt64) async throws -> Story {
    let rows = seed == 2 ? #", "rows": ["up-next", "trending-tv", "downloads", "upcoming", "list:a"]"# : ""
    return try await Story(
      config: #"""
        {"playlists": ["\#(FakeServices.playlist)", "PLunknownPlaylist"], "services": ["Ferryflix"],
         "commands": \#(commands)\#(rows)}
        """#,
      secrets: seed == 3 ? [] : Keys.Secret.allCases,
      dashboard: seed == 4 ? ["upcoming", "up-next", "calendar", "top-tv"] : nil,
      titles: seed == 1 ? [] : (10..<50).map { "Film \($0)x" })
  }

  private static func event(on size: Size, using random: inout SeededGenerator) throws -> TerminalEvent {
    let x = Int.random(in: -1...size.width, using: &random)
    let y = Int.random(in: -1...size.height, using: &random)
    switch Int.random(in: 0..<68, using: &random) {
    case 0..<55: return .input(.key(try #require(keys.randomElement(using: &random))))
    case 55..<61: return .input(.click(x: x, y: y))
    case 61: return .input(.wheel(.up, x: x, y: y))
    case 62: return .input(.wheel(.down, x: x, y: y))
    case 63: return .input(.paste(try #require(pastes.randomElement(using: &random))))
    default:
      let most = try #require(sizes.randomElement(using: &random))
      return .resized(Size(.random(in: 1...most.width, using: &random), .random(in: 1...most.height, using: &random)))
    }
  }

  private static func check(_ story: Story, _ place: Comment) throws {
    guard !story.host.isClosed else { return }
    let frame = try #require(story.host.frame)
    let size = story.state.context.size
    try #require(frame.lines.count == size.height && frame.lines.allSatisfy { $0.columns <= size.width }, place)
    try #require(frame.cursor.map { Rect(size).contains(x: $0.x, y: $0.y) } ?? true, place)
    if let marked = story.state.marked, size.width >= 20, story.state.context.overlay == nil {
      try #require(story.shows("\(marked.picks.count) marked"), place)
    }
    for list in lists(of: story.state.screen) {
      try #require(list.position.index < max(1, list.count), place)
      try #require(list.pick != nil || list.count == 0 || !list.jobs(story.state.context).isEmpty, place)
    }
  }

  private static func lists(of screen: any Screen) -> [any CardList] {
    switch screen {
    case let home as HomeScreen: home.lists
    case let dashboard as DashboardScreen: dashboard.lists
    case let downloads as DownloadsScreen:
      downloads.page == nil ? [downloads.list] : (downloads.page as? ShowsScreen)?.rows.lists ?? []
    case let upcoming as UpcomingScreen: [upcoming.list]
    case let search as SearchScreen: search.results.map { [$0] } ?? []
    default: []
    }
  }
}
