import Platform

/// Keeps out text that is past a note's limit, which a sync would refuse along with everything else that it carries.
///
/// This runs before and after rows are merged, since both a reader and the merge can join two notes that each fit.
extension ImportBatch {
  mutating func leaveOutLongNotes() {
    var left = CappedNotes()
    func limit(_ note: inout String?, of name: String) {
      guard note?.isTooLongToKeep == true else { return }
      note = nil
      left.add("A note on \(name.quoted) is longer than 100,000 characters, so it was left out.")
    }

    for index in rows.indices {
      let name: String = rows[index].item.name
      limit(&rows[index].note, of: name)
      for viewing in rows[index].viewings.indices { limit(&rows[index].viewings[viewing].note, of: name) }
      for place in rows[index].places.indices { limit(&rows[index].places[place].note, of: name) }
    }
    for index in looseEpisodes.indices {
      let name: String = looseEpisodes[index].name
      limit(&looseEpisodes[index].viewing.note, of: name)
    }
    report.notes += left.lines { "\(counted($0, "more note")) were left out for the same reason." }
  }
}
