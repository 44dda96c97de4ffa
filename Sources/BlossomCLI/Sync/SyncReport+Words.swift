import Library
import Platform

extension SyncReport {
  var isEmpty: Bool { came.isEmpty && went.isEmpty && lostNotes == 0 }

  /// Both ends notice the same losses.
  var lostNotes: Int { max(came.lostNotes, went.lostNotes) }

  /// `isPlan` says that none of it has happened.
  func lines(isPlan: Bool) -> [String] {
    let incoming: String = if isPlan { "Would come in" } else { "Came in" }
    let outgoing: String = if isPlan { "Would go out" } else { "Went out" }
    var lines: [String] = came.lines(under: incoming, namingEveryDeletion: isPlan)
    lines += went.lines(under: outgoing, namingEveryDeletion: isPlan)
    guard lostNotes > 0 else { return lines }
    let verb: String = if isPlan { "would give" } else { "gave" }
    let lost: String = "\(counted(lostNotes, "note")) \(verb) way to a later change"
    return lines + ["\(lost). Such notes are kept: blossom sync --notes"]
  }

  /// The sides on which titles or viewings would be deleted.
  var deletionLines: [String] {
    var lines: [String] = []
    if came.deletesHistory { lines += came.lines(under: "Would come in") }
    if went.deletesHistory { lines += went.lines(under: "Would go out") }
    return lines
  }

  /// For the app, which says nothing of a sync that brought nothing.
  var notice: String? {
    var parts: [String] = []
    if !came.isEmpty {
      var subject: String = ""
      if came.titleCount == 1, let only = came.examples.first { subject = only.name.singleLine + ": " }
      parts.append("Synced \(subject)\(came).")
    }
    if lostNotes > 0 { parts.append("\(counted(lostNotes, "note")) gave way: see blossom sync --notes") }
    return (parts + warnings).joined(separator: " ").nonEmpty
  }
}

extension SyncTally {
  fileprivate func lines(under heading: String, namingEveryDeletion: Bool = false) -> [String] {
    guard !isEmpty else { return ["\(heading): nothing"] }
    var lines: [String] = ["\(heading): \(self)"]
    let limit: Int = if namingEveryDeletion { max(Self.exampleLimit, deletedTitles) } else { Self.exampleLimit }
    let named: ArraySlice<Example> = examples.prefix(limit)
    lines += named.map { "  \($0.kind.sign) \($0.name.singleLine)" }
    if titleCount > named.count { lines.append("  and \(titleCount - named.count) more") }
    return lines
  }
}

extension SyncTally.Kind {
  fileprivate var sign: String {
    switch self {
    case .new: "+"
    case .changed: "~"
    case .deleted: "-"
    }
  }
}
