import Catalog
import Library
import Platform

/// Tells what was really watched from how a server's item has changed.
struct ServerWitness {
  enum Evidence: Equatable {
    /// Nil if the day is not known.
    case watched(at: Date?)
    /// It was started then, and the server can't say whether it was finished.
    case perhaps(at: Date)
  }

  /// In seconds, for clocks that differ.
  private static let slack: TimeInterval = 600
  private static let longestFilm: Int = 3 * 3600
  /// Around a play that Blossom saw to its end, a server's report is of that play.
  private static let echo: TimeInterval = 4 * 3600

  let keepsMarkOnStart: Bool
  /// With one, a count that rises by itself is a mark. Without, it is more likely the end of a play.
  let hasHistory: Bool
  let now: Date

  static func isUnchanged(_ item: ServerItem, from earlier: ServerItemState?) -> Bool {
    guard let earlier else { return false }
    return item.isWatched == earlier.isWatched && item.finishes ?? 0 == earlier.finishes
      && (item.position == earlier.position || awaitsParts(item, after: earlier))
      && (item.lastPlayed == earlier.settled || item.lastPlayed == earlier.underWay && earlier.underWay != nil)
  }

  /// Whether its first part is as it was when the others were still to be played. A listing shows no more.
  static func awaitsParts(_ item: ServerItem, after earlier: ServerItemState?) -> Bool {
    guard item.lacksParts, item.isWatched, item.position == 0, let underWay = earlier?.underWay else { return false }
    return item.lastPlayed == underWay
  }

  /// Whether the server only repeats what Blossom told it. Logging that would bring back a viewing that was undone.
  static func isEcho(at moment: Date, seconds: Int?, of use: ServerVideoUse?) -> Bool {
    guard let finished = use?.finished else { return false }
    // A sitting may have been paused for days.
    if let opened = use?.opened, opened <= finished, abs(moment.timeIntervalSince(opened)) < slack { return true }
    return (-echo - Double(seconds ?? 0)...echo).contains(moment.timeIntervalSince(finished))
  }

  /// `rows` counts the item's rows of the history that are new, which tell of their plays themselves.
  func judge(_ item: ServerItem, after earlier: ServerItemState?, rows: Int, use: ServerVideoUse?)
    -> (state: ServerItemState, evidence: Evidence?)
  {
    var state = ServerItemState()
    state.isWatched = item.isWatched
    state.finishes = item.finishes ?? 0
    state.position = item.position
    state.settled = item.lastPlayed
    state.told = earlier?.told
    state.identity = item.identity
    if let finishes = item.finishes {
      guard rows == 0, finishes > earlier?.finishes ?? 0 else { return (state, nil) }
      // With a resume point, the date is that of a later sitting than the one which finished it.
      guard item.position == 0, let moment = item.lastPlayed else { return (state, .watched(at: nil)) }
      return (state, .watched(at: hasHistory ? moment : Self.start(ofPlayEnding: moment, seconds: item.seconds)))
    }
    guard item.isWatched else { return (state, nil) }
    if let parts = PartsProgress(of: item, now: now) {
      return judge(parts, of: item, in: state, after: earlier, use: use)
    }
    let isUnderWay: Bool = keepsMarkOnStart && item.position > 0
    if isUnderWay {
      state.underWay = item.lastPlayed
      state.settled = earlier?.settled
    }
    guard let earlier, earlier.isWatched else { return (state, .watched(at: isUnderWay ? nil : item.lastPlayed)) }
    guard !isUnderWay, let began = item.lastPlayed, began > earlier.settled ?? .distantPast else { return (state, nil) }
    guard keepsMarkOnStart else { return (state, .watched(at: began)) }
    // Blossom knows how its own play ended.
    if Self.wasOpenedHere(at: began, use) { return (state, nil) }
    if began == earlier.underWay { return (state, .watched(at: began)) }
    guard now >= began + Double(item.seconds ?? 0) else {
      state.settled = earlier.settled
      return (state, nil)
    }
    return (state, .perhaps(at: began))
  }

  private func judge(
    _ parts: PartsProgress, of item: ServerItem, in given: ServerItemState, after earlier: ServerItemState?,
    use: ServerVideoUse?
  ) -> (state: ServerItemState, evidence: Evidence?) {
    var state = given
    let wasSettled: Bool = earlier?.isWatched == true && earlier?.settled == item.lastPlayed
    guard let began = item.lastPlayed, !wasSettled else { return (state, nil) }
    if let sitting = parts.began {
      let wasSeenInLastPart: Bool = earlier?.underWay == began && earlier?.position ?? 0 > parts.startOfLast
      guard keepsMarkOnStart, state.told != nil, !wasSeenInLastPart else { return (state, .watched(at: sitting)) }
      // The last part's mark may be that of the viewing before.
      let isOwn: Bool = use?.opened ?? .distantPast > began - Self.slack
      return (state, isOwn ? nil : .perhaps(at: sitting))
    }
    state.position = parts.position
    state.underWay = began
    state.settled = nil
    state.asked = earlier?.asked
    let isOver: Bool = now >= began + Double(item.seconds ?? 0)
    guard parts.mayBeMarked, isOver, state.asked != began, !Self.wasOpenedHere(at: began, use) else {
      return (state, nil)
    }
    state.asked = began
    return (state, .perhaps(at: began))
  }

  private static func wasOpenedHere(at moment: Date, _ use: ServerVideoUse?) -> Bool {
    guard let opened = use?.opened else { return false }
    return abs(moment.timeIntervalSince(opened)) < slack
  }

  /// A viewing belongs to the day on which it began.
  static func start(ofPlayEnding end: Date, seconds: Int?) -> Date {
    end - Sitting.watchedShare * Double(min(seconds ?? 0, longestFilm))
  }

  /// Where the item was left, if that is news. A position of 0 gives the place up.
  func resumePoint(of item: ServerItem, after earlier: ServerItemState?) -> ResumePoint? {
    let reached: Int = PartsProgress(of: item, now: now)?.position ?? item.position
    guard reached != earlier?.position ?? 0, let length = item.seconds else { return nil }
    // A server that has only forgotten takes nothing away.
    guard reached > 0 || item.isWatched else { return nil }
    let position: Int = min(reached, length)
    let moment: Date = min(item.parts.compactMap(\.lastPlayed).max() ?? item.lastPlayed ?? now, now)
    return ResumePoint(position: position, length: length, played: position, began: moment, ended: moment)
  }
}
