import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// Random keys, clicks, pastes and sizes in the real runtime, with requests that are held, fail or are cancelled.
@MainActor struct Monkey {
  private static let keys =
    Action.all.filter { $0 != .quit }.flatMap(\.defaultKeys) + [
      .right, .right, .down, .down, .enter, .escape, .escape, "a", "8", "é", "界", .control("w"), .alt("b"),
      .enter, .control("e"), " ", " ", "A", ":", .function(2), .function(3), .function(4),
    ]
  private static let pastes = [
    "", "amber", "q\n\u{1B}[31m", "👨‍👩‍👧 e\u{301}", "https://youtu.be/video000001", String(repeating: "界", count: 300),
    "genre:drama year:>2000", "is:watched", "yesterday",
  ]
  private static let sizes = [Size(8, 8), Size(50, 16), Size(100, 30), Size(200, 60)]

  private(set) var coverage = MonkeyCoverage()
  private var story: Story
  private var setup: MonkeySetup
  private var random: SeededGenerator
  private let seed: UInt64
  private var steps = 0
  private var lastAction: Action?
  /// How often each action was tried in each place.
  private var tries: [String: [Action: Int]] = [:]

  init(_ setup: MonkeySetup, seed: UInt64) async throws {
    self.setup = setup
    self.seed = seed
    random = SeededGenerator(seed: seed)
    story = try await setup.start()
  }

  /// Starts the app again with a new library, since the monkey wears one down.
  mutating func restart(_ setup: MonkeySetup) async throws {
    try await finish()
    self.setup = setup
    coverage.forgetExhaustedViews()
    story = try await setup.start()
  }

  /// Once nothing is held, all work must come to an end.
  func finish() async throws {
    story.services.release()
    try await story.wait(until: story.state.jobs.allSatisfy { $0 is BlossomTUI.Timer })
  }

  /// Does anything at all.
  mutating func stumble() async throws {
    switch Int.random(in: 0..<100, using: &random) {
    case 0..<85:
      // Some input comes faster than any answer.
      let count = Int.random(in: 0..<5, using: &random) == 0 ? 3 : 1
      var events = try (0..<count).map { _ in try randomEvent() }
      // Where a path is typed, a slash would name this whole machine.
      if count > 1 || story.state.context.overlay != nil || story.state.screen is ImportScreen {
        events.removeAll(where: Self.isSlash)
      }
      story.sendAtOnce(events)
    case 85..<88: story.services.hold()
    case 88..<94: story.services.release()
    case 94..<96: story.services.answer(with: .status(400), times: 1)
    default: story.clock.advance(seconds: .random(in: 0...4, using: &random))
    }
    try await endStep()
  }

  /// Presses the key of whichever action it has tried least in this place. Chance alone seldom gets far into the app.
  mutating func explore() async throws {
    let state = story.state
    // One type of panel serves many actions, so the action that opened it is part of the place.
    let place = MonkeyCoverage.place(of: state) + (state.takesActions ? "" : lastAction?.name ?? "")
    let choices = usefulActions(in: state)
    let novelty = state.takesActions ? coverage.novelty(among: choices, on: state.screen) : nil
    let action = try #require(novelty ?? choices.min { tries[place]?[$0] ?? 0 < tries[place]?[$1] ?? 0 })
    tries[place, default: [:]][action, default: 0] += 1
    let key = try #require(MonkeySetup.key(for: action))
    if state.takesActions {
      coverage.actions[action, default: 0] += 1
      lastAction = action
    }
    story.sendAtOnce([.input(.key(key))])
    try await endStep()
  }

  private mutating func usefulActions(in state: AppState) -> [Action] {
    // Under a panel or in a field, other keys type or do nothing.
    guard state.takesActions else { return [.open, .back, .down] }
    let commands = state.context.keys.commands
    return (Action.all + commands).filter { $0 != .quit && state.canPerform($0, on: state.picks) }.shuffled(
      using: &random)
  }

  private static func isSlash(_ event: TerminalEvent) -> Bool {
    if case .input(.key("/")) = event { true } else { false }
  }

  private mutating func randomEvent() throws -> TerminalEvent {
    let size = story.state.context.size
    let x = Int.random(in: -1...size.width, using: &random)
    let y = Int.random(in: -1...size.height, using: &random)
    switch Int.random(in: 0..<68, using: &random) {
    case 0..<55: return .input(.key(try #require(Self.keys.randomElement(using: &random))))
    case 55..<61: return .input(.click(x: x, y: y))
    case 61: return .input(.wheel(.up, x: x, y: y))
    case 62: return .input(.wheel(.down, x: x, y: y))
    case 63: return .input(.paste(try #require(Self.pastes.randomElement(using: &random))))
    default:
      let most = try #require(Self.sizes.randomElement(using: &random))
      return .resized(Size(.random(in: 1...most.width, using: &random), .random(in: 1...most.height, using: &random)))
    }
  }

  private mutating func endStep() async throws {
    steps += 1
    // A job that nobody took the answer to would be asked for without end, and the app would never be idle.
    await story.settle()
    guard !story.host.isClosed else {
      // A click on the footer may quit.
      story = try await setup.start()
      return
    }
    try check("\(setup), seed \(seed), step \(steps)")
    coverage.note(story.state)
  }

  private func check(_ place: Comment) throws {
    let frame = try #require(story.host.frame)
    let size = story.state.context.size
    try #require(frame.lines.count == size.height && frame.lines.allSatisfy { $0.columns <= size.width }, place)
    try #require(frame.cursor.map { Rect(size).contains(x: $0.x, y: $0.y) } ?? true, place)
    if let marked = story.state.marked, size.width >= 20, story.state.context.overlay == nil {
      try #require(story.shows("\(marked.picks.count) marked"), "\(place):\n\(story.text)")
    }
    for list in story.state.cardLists {
      try #require(list.position.index < max(1, list.count), place)
      try #require(list.pick != nil || list.count == 0 || !list.jobs(story.state.context).isEmpty, place)
    }
  }
}

extension AppState {
  /// Whether a key is taken for the action that it is bound to.
  fileprivate var takesActions: Bool { context.overlay == nil && !screen.isTyping }

  var cardLists: [any CardList] {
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
