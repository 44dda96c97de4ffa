import Catalog
import Platform

/// What a filter finds where the shelf adds to it: in Owned, and in Unmatched.
struct ShelfWindow {
  private enum Line {
    case saved(key: Int)
    case owned(OwnedListing.Line)
    case files([Video])
  }

  private let store: Store
  private var lines: [Line] = []
  private(set) var unknown: Int = 0

  /// Nil where the library alone answers the filter.
  init?(_ filter: Filter, in store: Store) throws {
    self.store = store
    if filter.isOwned {
      guard let found = try store.ownedListing()?.find(filter, in: store) else { return }
      lines = found.lines.map(Line.owned)
      unknown = found.unknown
      return
    }
    guard filter.isInDoubt, let lots = try store.onShelf({ try Self.lots(passing: filter, on: $0, beside: store) }),
      !lots.isEmpty
    else { return nil }
    let saved: FoundKeys = try store.keys(for: filter)
    lines = saved.keys.map(Line.saved) + lots.map(Line.files)
    unknown = saved.unknown
  }

  var count: Int { lines.count }

  func items(in range: Range<Int>) throws -> [SavedItem] {
    try lines[range.clamped(to: lines.indices)].compactMap { line in
      switch line {
      case .saved(let key): return try store.listedEntry(at: key)?.saved
      case .owned(let owned): return try store.listed(owned)
      case .files(let videos):
        guard let lot = try store.onShelf({ try $0.lot(of: videos) }) else { return nil }
        var card = SavedItem(unsaved: lot.card, found: store.now(), minutes: nil)
        card.marks.doubt = lot.doubt
        return card
      }
    }
  }

  /// Where each of these stands. Nil for one that is not found.
  func positions(of ids: [ItemID]) throws -> [Int?] {
    var byKey: [Int: Int] = [:]
    var byLead: [RecordID: Int] = [:]
    var byTitle: [Int: Int] = [:]
    var byVideo: [Int: Int] = [:]
    for (position, line) in lines.enumerated() {
      switch line {
      case .saved(let key): byKey[key] = position
      case .owned(let owned):
        byTitle[owned.title] = position
        if let lead = owned.lead { byLead[lead] = position }
      case .files(let videos): byVideo[videos[0].key] = position
      }
    }
    return try ids.map { id in
      if let video = id.videoKey { return byVideo[video] }
      if let lead = try store.lead(withID: TitleID(id)) {
        let key: Int? = try store.database.integer("SELECT key FROM listing WHERE lead = ?", lead.number)
        return byLead[lead] ?? key.flatMap { byKey[$0] }
      }
      return try store.onShelf { try $0.title(withAnyOf: [TitleID(id)]) }.flatMap { byTitle[$0] }
    }
  }

  /// A bare word may be anywhere in a lot's path.
  private static func lots(passing filter: Filter, on shelf: Shelf, beside store: Store) throws -> [[Video]] {
    guard filter.progress != .watched else { return [] }
    let all: [[Video]] = shelf.lots(among: try shelf.videosInDoubt())
    guard !filter.terms.isEmpty else { return all }
    var table = FilterTable()
    for videos in all {
      var card: Item = try shelf.lot(of: videos).card
      card.originalName = card.note
      var row = FilterTable.Row(kind: card.kind, isDescribed: true)
      row.isInDoubt = true
      table.append(card, detail: nil, saved: row)
    }
    return try zip(all, table.verdicts(on: filter.terms, in: store)).filter { $1.isFound }.map(\.0)
  }
}
