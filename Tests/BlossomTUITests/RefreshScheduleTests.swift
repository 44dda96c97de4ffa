import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct RefreshScheduleTests {
  private let clock = ManualClock(Story.start)
  private let runs = Locked(0)

  /// The last outcome repeats.
  private func schedule(_ outcomes: Refresher.Outcome...) -> RefreshSchedule {
    RefreshSchedule(
      time: clock.time,
      refresh: { [runs] in
        runs.withLock { runs in
          defer { runs += 1 }
          return outcomes[min(runs, outcomes.count - 1)]
        }
      }, report: { _ in })
  }

  /// The timers that are left once nothing runs.
  private func waits(of schedule: RefreshSchedule) async throws -> [TimeInterval] {
    try await waitUntil("the schedule rests") { schedule.taskCount == clock.waits.count }
    return clock.waits
  }

  @Test func backsOffFromFiveSecondsToFiveMinutesWhateverItWrites() async throws {
    let schedule = schedule(.interrupted)
    schedule.runNow()
    for wait in [5.0, 10, 20, 40, 80, 160, 300, 300] {
      #expect(try await waits(of: schedule) == [wait])
      schedule.noteLibraryChange()
      #expect(try await waits(of: schedule) == [wait])
      clock.advance(seconds: wait)
    }
    schedule.stop()
  }

  @Test func aServiceThatAnswersEndsTheWait() async throws {
    let schedule = schedule(.interrupted, .finished(nextDue: nil))
    schedule.runNow()
    #expect(try await waits(of: schedule) == [5])
    schedule.runNow()
    #expect(try await waits(of: schedule) == [] && runs.withLock { $0 } == 2)
  }

  @Test func sleepsUntilTheNextIsDue() async throws {
    let schedule = schedule(.finished(nextDue: Story.start + 7200), .finished(nextDue: nil))
    schedule.runNow()
    #expect(try await waits(of: schedule) == [7200])
    clock.advance(seconds: 7200)
    #expect(try await waits(of: schedule) == [] && runs.withLock { $0 } == 2)
  }

  @Test func changesDuringARunLeadToOneMore() async throws {
    let schedule = schedule(.finished(nextDue: nil))
    schedule.runNow()
    for _ in 0..<3 { schedule.noteLibraryChange() }
    #expect(try await waits(of: schedule) == [1])
    clock.advance(seconds: 1)
    #expect(try await waits(of: schedule) == [] && runs.withLock { $0 } == 2)
  }
}
