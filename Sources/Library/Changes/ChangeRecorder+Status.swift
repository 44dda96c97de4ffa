import Catalog
import Platform

/// The changes to a show's status: pausing, dropping, resuming and rewatching it.
extension ChangeRecorder {
  func set(_ status: ShowStatus, of item: Item) throws -> Receipt {
    guard item.kind == .tv else { throw Refusal.notAShow(item) }
    let entry: Entry = try entry(holding: title(for: item))
    let name: String = item.name.singleLine
    var edits: [Edit] = []
    for title in entry.titles {
      edits += title.edits { title in
        title.status = status == .paused || status == .dropped ? status.rawValue : nil
        if status == .rewatching { title.rewatchingSince = store.today }
        if status == .watching && entry.status == nil { title.rewatchingSince = nil }
      }
    }
    try apply(edits)
    guard !edits.isEmpty else {
      let state: String = status == .watching ? "neither paused nor dropped" : "already \(status.rawValue)"
      return try finish(status == .rewatching ? "A rewatch of \(name) began today already" : "\(name) is \(state)")
    }
    return switch status {
    case .paused: try finish("Paused \(name)")
    case .dropped: try finish("Dropped \(name)")
    case .rewatching: try finish("Rewatching \(name) from the start. Earlier viewings stay in the diary")
    case .watching: try finish(entry.status == nil ? "Ended the rewatch of \(name)" : "Resumed \(name)")
    }
  }

  /// Watching a paused or dropped show today takes it up again. Returns words for the receipt if it did.
  func resume(_ entry: Entry, afterViewingOn day: Day?) throws -> String {
    guard let status = entry.status, day == store.today else { return "" }
    try apply(entry.titles.flatMap { $0.edits { $0.status = nil } })
    return ", so it is no longer \(status.rawValue)"
  }
}
