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
        switch status {
        case .paused, .dropped:
          title.status = status.rawValue
        case .rewatching:
          title.status = nil
          title.rewatchingSince = store.today
        case .watching:
          title.status = nil
          if entry.status == nil { title.rewatchingSince = nil }
        }
      }
    }
    try apply(edits)
    return switch status {
    case .paused where edits.isEmpty, .dropped where edits.isEmpty: try finish("\(name) is already \(status.rawValue)")
    case .rewatching where edits.isEmpty: try finish("A rewatch of \(name) began today already")
    case .watching where edits.isEmpty: try finish("\(name) is neither paused nor dropped")
    case .paused: try finish("Paused \(name)")
    case .dropped: try finish("Dropped \(name)")
    case .rewatching: try finish("Rewatching \(name) from the start. Earlier viewings stay in the diary")
    case .watching where entry.status == nil: try finish("Ended the rewatch of \(name)")
    case .watching: try finish("Resumed \(name)")
    }
  }

  /// Watching a paused or dropped show today takes it up again. Returns words for the receipt if it did.
  func resume(_ entry: Entry, afterViewingOn day: Day?) throws -> String {
    guard let status = entry.status, day == store.today else { return "" }
    try apply(entry.titles.flatMap { $0.edits { $0.status = nil } })
    return ", so it is no longer \(status.rawValue)"
  }
}
