/// Keeps no more on its way to the terminal than the link carries in a tenth of a second.
///
/// sshd and TCP buffer megabytes, so only the terminal's answer to a fence proves that it has read that far. For a
/// terminal that never answers, the emptying of the local buffer has to do.
struct FlowControl {
  typealias Instant = ContinuousClock.Instant

  private struct Fence {
    let position: Int
    let load: Int
    let sent: Instant
  }

  private static let backlog: Duration = .milliseconds(100)
  private static let windows: ClosedRange<Int> = 6_000...2_000_000
  /// Text may pass the window by this much, so that a key is answered even while pictures fill it.
  private static let textReserve: Int = 6_000
  private static let fenceSpacing: Int = 2_000

  private(set) var isAnswering: Bool
  private var window: Int
  private var position: Int = 0
  private var confirmed: Int = 0
  private var fences: [Fence] = []
  private var lastAnswer: Instant?
  private var quickestTrip: Duration = .seconds(1)

  /// Over ssh, it starts out careful and expects answers.
  init(isRemote: Bool) {
    isAnswering = isRemote
    window = if isRemote { 16_000 } else { 128_000 }
  }

  var awaitsAnswer: Bool { isAnswering && !fences.isEmpty }
  var admitsText: Bool { load < window + Self.textReserve }
  var pictureRoom: Int { max(0, window - load) }
  var isIdle: Bool { load < Self.fenceSpacing }
  /// The most that may go in one piece, which is under a second's worth. A bigger picture stays as blocks.
  var largestBurst: Int { isIdle ? 8 * window : 0 }

  /// When to stop waiting for the oldest answer, allowing for a link of 100 kbit/s.
  var deadline: Instant? {
    guard isAnswering, let fence = fences.first else { return nil }
    guard let lastAnswer else { return fence.sent + .milliseconds(1500) }
    return max(fence.sent, lastAnswer) + .seconds(2) + .microseconds(80) * (fence.position - confirmed)
  }

  private var load: Int { isAnswering ? position - confirmed : 0 }

  /// Counts bytes that are about to be sent. True if a fence must follow them.
  mutating func send(_ count: Int, forcingFence: Bool, at now: Instant) -> Bool {
    position += count
    guard forcingFence || (isAnswering && position - (fences.last?.position ?? confirmed) >= Self.fenceSpacing) else {
      return false
    }
    if !isAnswering {
      fences = fences.suffix(8)
      confirmed = position - count
    }
    fences.append(Fence(position: position, load: position - confirmed, sent: now))
    return true
  }

  mutating func noteAnswer(at now: Instant) {
    isAnswering = true
    lastAnswer = now
    guard !fences.isEmpty else {
      confirmed = position
      return
    }
    let fence: Fence = fences.removeFirst()
    confirmed = max(confirmed, fence.position)
    quickestTrip = min(quickestTrip, now - fence.sent)
    adapt(to: fence.load, carriedIn: now - fence.sent, target: Self.backlog + min(quickestTrip, .milliseconds(200)))
  }

  mutating func noteDrained(_ count: Int, in time: Duration) {
    if !isAnswering { adapt(to: count, carriedIn: time, target: Self.backlog) }
  }

  mutating func giveUpWaiting() {
    isAnswering = false
    fences = []
  }

  private mutating func adapt(to load: Int, carriedIn time: Duration, target: Duration) {
    guard load >= Self.fenceSpacing else { return }
    let fitting = Int(Double(load) * min(4, target / max(time, .microseconds(1))))
    window = if time <= target { max(window, fitting) } else { min(window, fitting) }
    window = min(max(window, Self.windows.lowerBound), Self.windows.upperBound)
  }
}
