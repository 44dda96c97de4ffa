/// An edit under a date that is too late must not outweigh one that another library made since, without seeing it.
extension TimedRecord {
  /// What an edit of a field leaves among the times, to say that it saw the edit which is there now. Nil if there is no
  /// such edit, or its `Opinion` leaves a mark already.
  func markOfLastEdit(of column: String) -> String? {
    guard opinion(in: column) == nil, time(of: column) > created else { return nil }
    return Self.mark(ofEditOf: column, at: time(of: column))
  }

  /// The record with each edit moved on by whole leaps, if `other` would outweigh it only through a wrong date.
  ///
  /// `present` is the latest time that a right date can have given. It is nil if this machine's own date is in doubt.
  func leaping(over other: TimedRecord, present: Int?) -> TimedRecord {
    var moved = self
    for column in table.columns where !isDeleted {
      let own: Int = time(of: column)
      let theirs: Int = other.time(of: column)
      guard own > created, own < theirs, !other.hasReplacedEdit(of: column, in: self) else { continue }
      if hasReplacedEdit(of: column, in: other) {
        moved.times[column] = LibraryClock.leaping(own, past: theirs)
      } else if let present, own <= present, theirs > present {
        // The other may be a right edit that has leapt. The same leaps then keep the two in their real order.
        moved.times[column] = LibraryClock.leaping(own, past: own + theirs - present)
      }
      guard moved.time(of: column) > theirs else { continue }
      // Without the mark, the machine with the wrong date would leap over this in turn.
      moved.times[Self.mark(ofEditOf: column, at: theirs)] = theirs + 1
      moved.times[FieldEdit.deletedColumn] = max(moved.lifeTime, moved.time(of: column))
    }
    return moved
  }

  /// The edit may have leapt since it was replaced.
  private func hasReplacedEdit(of column: String, in other: TimedRecord) -> Bool {
    guard time(of: Opinion.markOfAllEarlier(in: column)) <= other.time(of: column) else { return true }
    let moments: [Int] = LibraryClock.timesBeforeLeaps(of: other.time(of: column)).filter { $0 < time(of: column) }
    return moments.contains { moment in
      let opinion = Opinion(column: column, value: other[column], time: moment)
      let isGivenUp = other.opinion(in: column) != nil && time(of: opinion.mark) > moment
      return isGivenUp || times[Self.mark(ofEditOf: column, at: moment)] != nil
    }
  }

  private static func mark(ofEditOf column: String, at time: Int) -> String {
    "\(Opinion.ratingPrefix)\(column) \(String(time, radix: 36))"
  }
}
