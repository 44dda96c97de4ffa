import Catalog
import Platform

/// Turns each `Change` into edits. It decides on what the store holds now, and not on what a screen last showed.
extension ChangeRecorder {
  func make(_ change: Change) throws -> Receipt {
    switch change {
    case .save(let item, let detail): try save(item, detail: detail)
    case .remove(let items): try remove(items)
    case .toggleWatched(let items): try toggleWatched(items)
    case .rate(let items, let rating): try rate(items, rating?.clamped(1, 10))
    case .undo: try store.undo()
    case .redo: try store.redo()
    }
  }

  private func save(_ item: Item, detail: Detail?) throws -> Receipt {
    let isNew: Bool = try store.lead(recognising: item) == nil
    _ = try title(for: item)
    if let detail { try store.keep(detail, for: item.id) }
    return try finish(isNew ? "Saved \([item].subject)" : "\([item].subjectAndVerb) already in Downloads")
  }

  private func remove(_ items: [Item]) throws -> Receipt {
    var removed: [Item] = []
    for item in items {
      // By id alone, so that deleting what is already gone never takes its namesake.
      guard let entry = try store.entry(withAnyOf: item.titleIDs) else { continue }
      try apply(entry.deletion)
      removed.append(item)
    }
    guard !removed.isEmpty else { return Change.remove(items).receiptWithoutEffect }
    return try finish("Deleted \(removed.subject)")
  }

  private func rate(_ items: [Item], _ value: Int?) throws -> Receipt {
    guard let value else {
      for item in items {
        let entry: Entry? = try store.lead(recognising: item).flatMap(store.entry(holding:))
        try apply(entry?.ownRatings.map(\.deletion) ?? [])
      }
      return try finish("Cleared your rating of \(items.subject)")
    }
    for item in items {
      // Looked up by id alone, so that a namesake's rating is never overwritten.
      let earlier: [Rating] = try store.entry(withAnyOf: item.titleIDs)?.ownRatings ?? []
      if earlier.isEmpty {
        try apply([Rating(of: title(for: item), value: value).addition])
      } else {
        try apply(earlier.flatMap { $0.edits { $0.value = value } })
      }
    }
    return try finish("Rated \(items.subject) \(value)/10")
  }

  private func toggleWatched(_ items: [Item]) throws -> Receipt {
    let titles: [RecordID] = try items.map(title(for:))
    let areAllWatched: Bool = try titles.allSatisfy { try store.entry(holding: $0)?.progress == .watched }
    for title in titles {
      guard let entry = try store.entry(holding: title) else { continue }
      if areAllWatched {
        try apply(returning(entry, by: title))
      } else {
        try apply(watching(entry, by: title))
      }
    }
    let only: Entry? = try titles.count == 1 ? store.entry(holding: titles[0]) : nil
    return try finish(summary(of: items, areReturned: areAllWatched, only: only))
  }

  /// Earlier viewings stay. Only today's can have been a slip of the finger.
  private func returning(_ entry: Entry, by title: RecordID) -> [Edit] {
    guard entry.progress == .watched else { return [] }
    let todays: [Viewing] = entry.viewings.filter { $0.isOfWholeTitle && $0.day == store.today }
    var place = ListEntry(of: title)
    if todays.isEmpty { place.returnedOn = store.today }
    return todays.map(\.deletion) + [place.addition]
  }

  /// A title that was put back today only leaves To Watch again, so that pressing the key twice changes nothing.
  private func watching(_ entry: Entry, by title: RecordID) -> [Edit] {
    guard entry.progress != .watched else { return [] }
    let leaving: [Edit] = entry.watchlistEntries.map(\.deletion)
    let wasReturnedToday: Bool = entry.isWatched && entry.watchlistEntries.contains { $0.returnedOn == store.today }
    guard !wasReturnedToday else { return leaving }
    return leaving + [Viewing(of: title, on: store.today).addition]
  }

  private func summary(of items: [Item], areReturned: Bool, only: Entry?) -> String {
    let seen: String = "seen \(only?.watchedOn?.description ?? "before")"
    if areReturned {
      guard only?.isWatched != false else { return "Marked \(items.subject) unwatched" }
      guard only != nil else { return "\(items.subjectAndVerb) back in To Watch" }
      return "\(items.subjectAndVerb) back in To Watch (\(seen))"
    }
    guard let only, only.watchedOn != store.today else { return "Marked \(items.subject) watched" }
    return "\(items.subjectAndVerb) back in Watched (\(seen))"
  }

  /// The title that takes what the user says of an item. It is saved first if need be.
  private func title(for item: Item) throws -> RecordID {
    let ids: [TitleID] = item.titleIDs
    if let entry = try store.entry(withAnyOf: ids) {
      if let listed = try store.listedEntry(ledBy: entry.lead.id), item.standing > listed.standing {
        try store.identify(entry.titles, of: entry, as: item)
      }
      return (entry.title(provenBy: [TitleID(item.id)]) ?? entry.lead).id
    }
    var title = Title(id: try store.unusedTitleID(for: ids), item: item, ids: ids, added: store.now())
    // A namesake from another source is only guessed to be the same, so each keeps records of its own.
    let namesake: Entry? = try store.lead(recognising: item).flatMap(store.entry(holding:))
    title.guess = namesake?.ids ?? []
    try store.keepFacts(of: item)
    try apply([title.addition])
    if namesake == nil { try apply([ListEntry(of: title.id).addition]) }
    return title.id
  }
}
