import Platform
import Testing

@testable import Terminal

@MainActor
struct TmuxWatchTests {
  /// What a watch did until tmux had given all of its answers.
  struct Run {
    var waits: [Duration]
    var reports: [TmuxFacts?]
  }

  private func facts(client: Int, isActive: Bool = true, attached: Date = Date() - 3600) throws -> TmuxFacts {
    let created = Int(attached.timeIntervalSince1970)
    let report: String =
      "3.6|on|1|10|kitty(0.35.2)|xterm-kitty|RGB|10|20|1|\(client)|\(created)|1|0|\(isActive ? 1 : 0)"
    return try #require(TmuxFacts(report: report))
  }

  /// Each wait ends at once, and the one that follows the last answer ends the watch.
  private func run(answers: [TmuxFacts?]) async -> Run {
    let remaining = Locked<[TmuxFacts?]>(answers)
    let waits = AsyncStream<Duration>.makeStream()
    let time = TimeSource(
      now: { Date() },
      sleep: { wait in
        waits.continuation.yield(wait)
        guard remaining.withLock({ $0.isEmpty }) else { return }
        waits.continuation.finish()
        throw CancellationError()
      })
    let watch = TmuxWatch(time: time) { remaining.withLock { $0.removeFirst() } }
    defer { watch.stop() }
    let reports = Locked<[TmuxFacts?]>([])
    watch.onFacts = { facts in reports.withLock { $0.append(facts) } }
    watch.start()
    var all: [Duration] = []
    for await wait in waits.stream { all.append(wait) }
    return Run(waits: all, reports: reports.withLock { $0 })
  }

  @Test func aPaneWithoutTheFocusAsksMoreOften() async throws {
    let answers: [TmuxFacts?] = [try facts(client: 7), try facts(client: 7, isActive: false)]
    let run: Run = await run(answers: answers)
    #expect(run.waits == [.zero, .seconds(6), .seconds(2)])
    #expect(run.reports == answers)
  }

  @Test func anotherTerminalIsReportedOnceItHasHadTimeToAttach() async throws {
    let first: TmuxFacts = try facts(client: 7)
    let attached: TmuxFacts = try facts(client: 8)
    let run: Run = await run(answers: [first, try facts(client: 8, isActive: false), attached])
    #expect(run.waits == [.zero, .seconds(6), .milliseconds(600), .seconds(6)])
    #expect(run.reports == [first, attached])
  }

  @Test func theFirstTerminalIsGivenTimeIfItHasJustAttached() async throws {
    // A time in the future still counts as just now, however slowly this test runs.
    let fresh: TmuxFacts = try facts(client: 7, attached: Date() + 3600)
    let run: Run = await run(answers: [fresh, fresh])
    #expect(run.waits == [.zero, .milliseconds(600), .seconds(6)])
    #expect(run.reports == [fresh])
  }

  @Test func aSilenceIsReportedAndTheTerminalIsRemembered() async throws {
    let first: TmuxFacts = try facts(client: 7)
    let second: TmuxFacts = try facts(client: 8)
    let run: Run = await run(answers: [first, nil, second, second])
    #expect(run.waits == [.zero, .seconds(6), .seconds(6), .milliseconds(600), .seconds(6)])
    #expect(run.reports == [first, nil, second])
  }
}
