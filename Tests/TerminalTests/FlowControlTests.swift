import Testing

@testable import Terminal

@Suite struct FlowControlTests {
  /// Sends all that is allowed for three seconds, and returns how long the link then needs to catch up.
  func flood(bytesPerSecond: Int) -> (backlog: Duration, sent: Int) {
    var flow = FlowControl(isRemote: true)
    let start = ContinuousClock.now
    var (free, sent) = (start, 0)
    var answers: [ContinuousClock.Instant] = []
    for now in (0...3000).map({ start + .milliseconds($0) }) {
      while let answer = answers.first, answer <= now { flow.noteAnswer(at: answers.removeFirst()) }
      let count = flow.pictureRoom
      free = max(free, now) + .seconds(1) * count / bytesPerSecond
      sent += count
      if flow.send(count, forcingFence: false, at: now) { answers.append(free + .milliseconds(40)) }
    }
    return (free - (start + .seconds(3)), sent)
  }

  @Test(arguments: [30_000, 125_000, 5_000_000]) func fillsTheLinkWithoutQueueingOnIt(bytesPerSecond: Int) {
    let (backlog, sent) = flood(bytesPerSecond: bytesPerSecond)
    #expect(backlog < .milliseconds(350))
    #expect(sent > 2 * bytesPerSecond)
  }

  @Test func aSmallFrameCarriesNoFence() {
    var flow = FlowControl(isRemote: true)
    #expect(flow.send(500, forcingFence: false, at: .now) == false)
  }

  @Test func aSilentTerminalHoldsNothingUpForLong() {
    var flow = FlowControl(isRemote: true)
    _ = flow.send(1_000_000, forcingFence: false, at: .now)
    #expect(!flow.admitsText && flow.deadline != nil)
    flow.giveUpWaiting()
    #expect(flow.admitsText && flow.pictureRoom > 0 && flow.deadline == nil)
  }
}
