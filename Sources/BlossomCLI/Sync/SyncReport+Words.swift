import Library
import Platform

extension SyncReport {
  var isEmpty: Bool { came.isEmpty && went.isEmpty && lostNotes == 0 }

  /// Both ends notice the same losses.
  var lostNotes: Int { max(came.lostNotes, went.lostNotes) }

  /// `isPlan` says that none of it has happened.
  func lines(isPlan: Bool) -> [String] {
    var lines: [String] = came.lines(under: isPlan ? "Would come in" : "Came in", namingEveryDeletion: isPlan)
    lines += went.lines(under: isPlan ? "Would go out" : "Went out", namingEveryDeletion: isPlan)
    guard lostNotes > 0 else { return lines }
    let lost: String = "\(counted(lostNotes, "note")) \(isPlan ? "would give" : "gave") way to a later change"
    return lines + ["\(lost). Such notes are kept: blossom sync --notes"]
  }

  /// The sides on which titles would be deleted.
  var deletionLines: [String] {
    var lines: [String] = []
    if came.deletedTitles > 0 { lines += came.lines(under: "Would come in") }
    if went.deletedTitles > 0 { lines += went.lines(under: "Would go out") }
    return lines
  }

  /// For the app, which says nothing of a sync that brought nothing.
  var notice: String? {
    var parts: [String] = []
    if !came.isEmpty {
      let only: String? = came.titleCount == 1 ? came.examples.first?.name.singleLine : nil
      parts.append("Synced \(only.map { $0 + ": " } ?? "")\(came).")
    }
    if lostNotes > 0 { parts.append("\(counted(lostNotes, "note")) gave way: see blossom sync --notes") }
    return (parts + warnings).joined(separator: " ").nonEmpty
  }
}

extension SyncTally {
  fileprivate func lines(under heading: String, namingEveryDeletion: Bool = false) -> [String] {
    guard !isEmpty else { return ["\(heading): nothing"] }
    var lines: [String] = ["\(heading): \(self)"]
    let named: ArraySlice<Example> = examples.prefix(max(Self.exampleLimit, namingEveryDeletion ? deletedTitles : 0))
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
