import Library
import Platform

/// One file from when the player opens it until it lets it go. It tells real playing from seeking, and so decides where
/// the file was left and whether it has been watched. All times are in seconds.
struct Sitting {
  /// What to do with the file's resume point.
  enum Keeping: Equatable {
    case leave, forget
    case keep(ResumePoint)
  }

  static let watchedShare: Double = 0.9
  private static let leastToResume: Double = 60
  /// Going back to the start gives up the place only after this much playing, since it may be a slip.
  private static let leastToStartOver: Double = 10
  /// A sitting that follows the last one within this time is the same evening.
  static let longestBreak: TimeInterval = 4 * 3600
  /// For this long after a file was watched, playing its ending again is not another viewing.
  private static let timeToSeeTheEnd: TimeInterval = 7 * 86_400
  /// Each second that is skipped takes back this many that were played. So someone who watches half and skips to the
  /// end has not watched it, and someone who skips its opening has.
  private static let costOfSkipping: Double = 3

  let began: Date
  let wasJustWatched: Bool
  private let isResumed: Bool
  var length: Double
  var speed: Double = 1
  private(set) var position: Double?
  private(set) var isWatched: Bool = false
  /// Whether the position was reached by playing, and not by a seek.
  private(set) var isPlaying: Bool = false
  /// What has been played, in order and with no overlaps.
  private var stretches: [ClosedRange<Double>] = []
  /// The last position that could be a resume point. Nil until something has been played.
  private var left: Double?
  private var playedSinceSeek: Double = 0
  private var hasBeenPastStart: Bool = false
  private var hasSought: Bool = true

  /// `finished` is when the file was last played to its end.
  init(length: Double, resuming earlier: ResumePoint?, finished: Date? = nil, at now: Date) {
    self.length = length
    isResumed = earlier != nil
    wasJustWatched = finished.map { now.timeIntervalSince($0) < Self.timeToSeeTheEnd } ?? false
    if let earlier, (0..<Self.longestBreak).contains(now.timeIntervalSince(earlier.ended)) {
      began = earlier.began
    } else {
      began = now
    }
    if let earlier, earlier.played > 0 {
      stretches = [(Double(earlier.position) - Double(earlier.played))...Double(earlier.position)]
    }
  }

  /// The real playing that it takes to be watched: an eighth, but a minute at least, and half of a short clip.
  private var enough: Double {
    if wasJustWatched { length / 2 } else { min(max(60, length / 8), length / 2) }
  }

  /// The next position is not reached by playing.
  mutating func noteSeek() { hasSought = true }

  mutating func move(to new: Double) {
    let old: Double = position ?? new
    // A player may jump without saying so, as it does over a hole in a file.
    isPlaying = !hasSought && new > old && new - old <= max(30, 2 * speed)
    hasSought = false
    position = new
    playedSinceSeek = if isPlaying { playedSinceSeek + new - old } else { 0 }
    if isPlaying { add(old...new) }
    if new >= Self.watchedShare * length {
      if isPlaying && credit(at: new) >= enough { isWatched = true }
    } else if new >= Self.leastToResume {
      if isPlaying { hasBeenPastStart = true }
      if hasBeenPastStart { left = new }
    } else if playedSinceSeek >= Self.leastToStartOver {
      left = new
    }
  }

  /// What a media server is told. It is never near the end, which a server would take for a viewing. Nil leaves the
  /// server with what it has.
  var positionToReport: Double? {
    guard let left, hasBeenPastStart || !isResumed else { return nil }
    return max(0, min(left, Self.watchedShare * length - 1))
  }

  /// For a server that dates a play by its end. After a long pause, another machine would hear from it of a second one.
  func beganAsCountedBack(from now: Date) -> Date {
    guard now.timeIntervalSince(began) > length + Self.longestBreak else { return began }
    return now - Self.watchedShare * length
  }

  /// A look at a film's first minute does not lose the place in it, but starting over does.
  func keeping(at now: Date) -> Keeping {
    guard let left, !isWatched else { return .leave }
    guard left >= Self.leastToResume else { return if hasBeenPastStart { .forget } else { .leave } }
    return .keep(
      ResumePoint(position: Int(left), length: Int(length), played: Int(credit(at: left)), began: began, ended: now))
  }

  /// What was played on the way to a position, less the cost of what was skipped. It never falls below nothing, and
  /// the order of playing makes no difference.
  private func credit(at end: Double) -> Double {
    var credit: Double = 0
    var reached: Double = 0
    for stretch in stretches where stretch.lowerBound < end {
      credit = max(0, credit - Self.costOfSkipping * max(0, stretch.lowerBound - reached))
      reached = min(end, stretch.upperBound)
      credit += reached - stretch.lowerBound
    }
    return max(0, credit - Self.costOfSkipping * (end - reached))
  }

  private mutating func add(_ step: ClosedRange<Double>) {
    let touching: [ClosedRange<Double>] = stretches.filter(step.overlaps) + [step]
    let start: Double = touching.map(\.lowerBound).min() ?? step.lowerBound
    let end: Double = touching.map(\.upperBound).max() ?? step.upperBound
    stretches = stretches.filter { $0.upperBound < start } + [start...end] + stretches.filter { $0.lowerBound > end }
  }
}
