import Catalog
import Platform

/// How far a film has been played on a server that keeps a state for each part, and marks the film after the first.
struct PartsProgress {
  /// In seconds from the film's start. 0 once it is finished.
  private(set) var position: Int = 0
  let startOfLast: Int
  /// No later part has been started, so the film may just as well have been marked by hand.
  private(set) var mayBeMarked: Bool = false
  /// When the sitting began that finished it. Nil until then.
  private(set) var began: Date?

  /// Nil unless the item has parts, and its first has been played to its end. Playing always leaves a date.
  init?(of item: ServerItem, now: Date) {
    guard item.parts.count > 1, item.isWatched, item.position == 0, let start = item.lastPlayed else { return nil }
    startOfLast = item.parts.dropLast().reduce(0) { $0 + $1.seconds }
    // The later parts keep their marks from an earlier viewing.
    let reached: Int = item.parts.lastIndex { $0.lastPlayed ?? .distantPast >= start } ?? 0
    let part: ServerItem.Part = item.parts[reached]
    let partStart: Date = part.lastPlayed ?? start
    let isPartOver: Bool = part.isWatched && part.position == 0
    let isLast: Bool = reached == item.parts.count - 1
    // A part that is started again may keep its mark, and has no resume point at first.
    let isFinished: Bool = isLast && isPartOver && now >= partStart + Double(part.seconds) / 2
    mayBeMarked = reached == 0
    guard isFinished else {
      let before: Int = item.parts.prefix(reached).reduce(0) { $0 + $1.seconds }
      position = max(1, before + (isPartOver && !isLast ? part.seconds : part.position))
      return
    }
    let isOneSitting: Bool = partStart < start + Double(item.seconds ?? 0) + Sitting.longestBreak
    began = if isOneSitting { start } else { partStart }
  }
}

extension [ServerItem.Part] {
  /// A report on the whole film, as one on the part that it has reached.
  func report(onPartAt whole: PlayingReport) -> PlayingReport {
    var start: Double = 0
    for part in self {
      let length = Double(part.seconds)
      guard whole.position < start + length || part.id == last?.id else {
        start += length
        continue
      }
      var own = PlayingReport(itemID: part.id, position: Swift.min(whole.position - start, length), length: length)
      if whole.position >= whole.length { own.position = length }
      own.state = whole.state
      return own
    }
    return whole
  }
}
