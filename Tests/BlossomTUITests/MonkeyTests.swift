import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// Random keys, clicks, pastes and sizes, with replies that come late, fail, or come after they were cancelled.
/// `MONKEY_STEPS` sets the steps for each of the four seeds.
struct MonkeyTests {
  private static let steps = ProcessInfo.processInfo.environment["MONKEY_STEPS"].flatMap { Int($0) } ?? 1000
  private static let keys =
    Action.allCases.flatMap(\.standard.keys) + [
      .right, .right, .down, .down, .enter, .escape, .escape, "a", "8", "é", "界", .control("w"), .alt("b"),
    ]
  private static let pastes = [
    "", "amber", "q\n\u{1B}[31m", "👨‍👩‍👧 e\u{301}", "https://youtu.be/video000001", String(repeating: "界", count: 300),
  ]

  @Test(arguments: [1, 2, 3, 4] as [UInt64])
  func nothingBreaks(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    let story = try await Story(
      config: #"{"playlists": ["\#(FakeServices.playlist)", "PLunknownPlaylist"], "services": ["Ferryflix"]}"#,
      secrets: seed == 3 ? [] : Keys.Secret.allCases, dashboard: seed == 4 ? [.upcoming, .downloads, .songs] : nil)
    var late: [Event] = []
    for step in 0..<Self.steps {
      let size = story.state.context.size
      let (x, y) = (Int.random(in: -1...size.width, using: &random), Int.random(in: -1...size.height, using: &random))
      switch Int.random(in: 0..<100, using: &random) {
      case 0..<55: await story.take(.input(.key(try #require(Self.keys.randomElement(using: &random)))))
      case 55..<61: await story.take(.input(.click(x: x, y: y)))
      case 61..<63: await story.take(.input(.wheel(Bool.random(using: &random) ? .up : .down, x: x, y: y)))
      case 63..<64: await story.take(.input(.paste(try #require(Self.pastes.randomElement(using: &random)))))
      case 64..<68:
        let most = try #require([Size(8, 8), Size(50, 16), Size(100, 30), Size(200, 60)].randomElement(using: &random))
        await story.take(
          .resized(Size(.random(in: 1...most.width, using: &random), .random(in: 1...most.height, using: &random))))
      case 68..<74 where !late.isEmpty: await story.take(late.remove(at: .random(in: late.indices, using: &random)))
      default:
        let jobs = story.state.jobs.map { (order: Self.order(of: $0), job: $0) }.sorted { $0.order < $1.order }
        guard let job = jobs.randomElement(using: &random)?.job else { continue }
        if Int.random(in: 0..<6, using: &random) == 0 { story.services.answer(with: .status(400), times: 1) }
        let answers = await story.answers(to: job)
        story.services.removeOverrides()
        guard Int.random(in: 0..<4, using: &random) > 0 else {
          late = late.suffix(20) + answers
          continue
        }
        for event in answers { await story.take(event) }
      }
      story.effects = []
      try Self.check(story.state, "seed \(seed), step \(step)")
      if step % 50 == 0 {
        await story.take(await story.worker.marks(of: story.state.view().items, version: story.state.context.version))
      }
    }
    // A job that nobody took the answer to would be asked for without end, and this would never return.
    await story.settle()
    #expect(story.state.jobs.allSatisfy { $0.isTimer })
  }

  /// A set's own order differs from run to run.
  private static func order(of job: Job) -> String {
    switch job {
    case .page(let request): "page \(request)"
    case .detail(let item, let freshness): "detail \(item.id) \(freshness)"
    case .trailer: "trailer"
    default: "\(job)"
    }
  }

  private static func check(_ state: AppState, _ place: Comment) throws {
    let (frame, size) = (state.view().frame, state.context.size)
    try #require(frame.lines.count == size.height && frame.lines.allSatisfy { $0.columns <= size.width }, place)
    try #require(frame.cursor.map { Rect(size).contains(x: $0.x, y: $0.y) } ?? true, place)
    try #require(state.stacks.values.allSatisfy { !$0.isEmpty }, place)
    for shelf in state.screen.shelves {
      try #require(shelf.cursor.index == 0 || shelf.items.indices.contains(shelf.cursor.index), place)
      try #require(shelf.job.map(state.jobs.contains) ?? true, place)
    }
    if let downloads = state.screen as? DownloadsScreen {
      try #require(downloads.cursor.index < max(1, downloads.count), place)
      try #require(downloads.pick != nil || downloads.count == 0 || !downloads.jobs(state.context).isEmpty, place)
    }
    let owned = Set(
      ([state.dashboard].compactMap { $0 } + state.stacks.values.flatMap { $0 }).flatMap(\.shelves).compactMap(\.job))
    try #require(state.jobs.allSatisfy { $0.listing == nil || owned.contains($0) }, place)
  }
}
