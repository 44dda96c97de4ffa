import Testing

@testable import Terminal

@Suite struct PacerTests {
  /// Sends all that is allowed for three seconds, and returns how long the link then needs to catch up.
  func flood(bytesPerSecond: Int) -> (backlog: Duration, sent: Int) {
    var pacer = Pacer(isRemote: true)
    let start = ContinuousClock.now
    var (free, sent) = (start, 0)
    var answers: [ContinuousClock.Instant] = []
    for now in (0...3000).map({ start + .milliseconds($0) }) {
      while let answer = answers.first, answer <= now { pacer.noteAnswer(at: answers.removeFirst()) }
      let count = pacer.pictureRoom
      free = max(free, now) + .seconds(1) * count / bytesPerSecond
      sent += count
      if pacer.send(count, forcingFence: false, at: now) { answers.append(free + .milliseconds(40)) }
    }
    return (free - (start + .seconds(3)), sent)
  }

  @Test(arguments: [30_000, 125_000, 5_000_000]) func fillsTheLinkWithoutQueueingOnIt(bytesPerSecond: Int) {
    let (backlog, sent) = flood(bytesPerSecond: bytesPerSecond)
    #expect(backlog < .milliseconds(350))
    #expect(sent > 2 * bytesPerSecond)
  }

  @Test func aSmallFrameCarriesNoFence() {
    var pacer = Pacer(isRemote: true)
    #expect(pacer.send(500, forcingFence: false, at: .now) == false)
  }

  @Test func aSilentTerminalHoldsNothingUpForLong() {
    var pacer = Pacer(isRemote: true)
    _ = pacer.send(1_000_000, forcingFence: false, at: .now)
    #expect(!pacer.admitsText && pacer.deadline != nil)
    pacer.giveUpWaiting()
    #expect(pacer.admitsText && pacer.pictureRoom > 0 && pacer.deadline == nil)
  }
}
