import Library
import Platform

/// One file from when the player opens it until it lets it go. It tells real playing from seeking, and so decides where
/// the file was left and whether it has been watched. All times are in seconds.
struct Sitting {
  static let watchedShare: Double = 0.9
  static let leastToResume: Double = 60
  /// A sitting that follows the last one within this time is the same evening.
  private static let longestBreak: TimeInterval = 4 * 3600
  /// For this long after a file was watched, playing its ending again is not another viewing.
  private static let timeToSeeTheEnd: TimeInterval = 7 * 86_400
  /// Each second that is skipped takes back this many that were played. So someone who watches half and skips to the
  /// end has not watched it, and someone who skips its opening has.
  private static let costOfSkipping: Double = 3

  let began: Date
  var length: Double
  var speed: Double = 1
  private(set) var position: Double?
  private(set) var isWatched: Bool = false
  /// Whether the position was reached by playing, and not by a seek.
  private(set) var isPlaying: Bool = false
  private var played: Double
  /// Going back, and then forward again as far as this, skips nothing.
  private var furthest: Double
  /// The last position that could be a resume point. Nil until something has been played.
  private var left: Double?
  private var hasBeenPastStart: Bool = false
  private var hasSought: Bool = true
  private let wasJustWatched: Bool

  /// `finished` is when the file was last played to its end.
  init(length: Double, resuming earlier: ResumePoint?, finished: Date? = nil, at now: Date) {
    self.length = length
    wasJustWatched = finished.map { now.timeIntervalSince($0) < Self.timeToSeeTheEnd } ?? false
    played = Double(earlier?.played ?? 0)
    furthest = Double(earlier?.position ?? 0)
    if let earlier, (0..<Self.longestBreak).contains(now.timeIntervalSince(earlier.ended)) {
      began = earlier.began
    } else {
      began = now
    }
  }

  /// The real playing that it takes to be watched: an eighth, but a minute at least, and half of a short clip.
  private var enough: Double { if wasJustWatched { length / 2 } else { min(max(60, length / 8), length / 2) } }

  /// The next position is not reached by playing.
  mutating func noteSeek() { hasSought = true }

  mutating func move(to new: Double) {
    let step: Double = new - (position ?? new)
    let skipped: Double = new - max(furthest, position ?? 0)
    // A player may jump without saying so, as it does over a hole in a file.
    isPlaying = !hasSought && step > 0 && step <= max(30, 2 * speed)
    hasSought = false
    position = new
    if isPlaying {
      played += step
      if new >= Self.leastToResume { hasBeenPastStart = true }
    } else if skipped > 0 {
      played = max(0, played - Self.costOfSkipping * skipped)
    }
    if new >= Self.watchedShare * length {
      if isPlaying && played >= enough { isWatched = true }
    } else if isPlaying || left != nil {
      left = new
      if isPlaying { furthest = max(furthest, new) }
    }
  }

  /// What to do with the file's resume point.
  enum Keeping: Equatable {
    case leave, forget
    case keep(ResumePoint)
  }

  /// A look at a film's first minute does not lose the place in it, but going back there does.
  func keeping(at now: Date) -> Keeping {
    guard let left, !isWatched else { return .leave }
    guard left >= Self.leastToResume else { return if hasBeenPastStart { .forget } else { .leave } }
    return .keep(ResumePoint(position: Int(left), length: Int(length), played: Int(played), began: began, ended: now))
  }
}
