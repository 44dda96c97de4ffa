import Catalog

/// A server puts an instant on its day in GMT. That stands only until the user's own zone is known.
extension Viewing {
  /// Whether only servers have imported its instant.
  var awaitsZone: Bool {
    guard !isVague, let instant else { return false }
    return !instant.hasZone && !instant.isBareDay
  }

  /// Makes it as if it had been imported this many seconds ahead of GMT, if it awaits a zone.
  mutating func takeZone(_ offset: Int?) {
    guard awaitsZone, let offset, let seconds = instant?.seconds else { return }
    instant = Instant(seconds: seconds, offsets: [offset])
    leaveDayInGMT()
  }

  mutating func takeUsersZone() {
    guard awaitsZone, let seconds = instant?.seconds else { return }
    takeZone(UsersZone.offset(at: seconds))
  }

  /// Moves it from a server's day to its day in the one zone that it is known in.
  mutating func leaveDayInGMT() {
    guard !isVague, !edited.contains(.day), let instant, instant.knownOffsets.count == 1 else { return }
    if day == instant.dayInGMT { correctDay(to: instant.day) }
  }
}
