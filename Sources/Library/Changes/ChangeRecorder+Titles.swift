import Catalog
import Platform

/// Turns each `Change` into edits. It decides on what the store holds now, and not on what a screen last showed.
extension ChangeRecorder {
  func make(_ change: Change, ownChanges: Set<Int> = []) throws -> Receipt {
    isByHand = true
    if case .played = change { author = .player }
    return switch change {
    case .add(let additions, let list): try add(additions, list: list)
    case .remove(let items): try remove(items)
    case .takeOffToWatch(let items): try takeOffToWatch(items)
    case .toggleWatched(let items): try toggleWatched(items)
    case .markWatched(let subjects): try markWatched(subjects)
    case .rate(let items, let rating): try rate(items, rating.map(RatingScale.clamped))
    case .viewing(let subject, let change): try make(change, to: subject)
    case .editViewings(let item, let keys, let old, let new): try edit(keys, of: item, from: old, to: new)
    case .deleteViewings(let item, let keys): try deleteViewings(keys, of: item)
    case .deleteLines(let lines): try delete(lines)
    case .setStatus(let item, let status): try set(status, of: item)
    case .list(let name, let change): try make(change, toListNamed: name)
    case .match(let item, let chosen): try match(item, to: chosen)
    case .keepAsTheyAre(let items): try keepAsTheyAre(items)
    case .shiftSeason(let item, let season, let start): try shift(season, of: item, toStartAt: start)
    case .setOrder(let subject, let order): try set(order, of: subject)
    case .dismiss(let items): try dismiss(items)
    case .played(let play): try log(play)
    case .files: change.receiptWithoutEffect
    case .history(let step): try Undoing(store: store).take(step, ownChanges: ownChanges) ?? change.receiptWithoutEffect
    }
  }

  /// It goes by id alone, as `takeOffToWatch` does, so that removing what is already gone never takes its namesake.
  func remove(_ items: [Item]) throws -> Receipt {
    var removed: [Item] = []
    var losses = Losses()
    for item in items {
      guard let entry = try store.entry(withAnyOf: item.titleIDs) else { continue }
      let shown: [Viewing] = try store.told(of: entry).shown
      try apply(entry.deletion)
      removed.append(item)
      losses.add(entry, shown: shown)
    }
    guard !removed.isEmpty else { return Change.remove(items).receiptWithoutEffect }
    return try finish("Deleted \(removed.subject)\(losses.words)")
  }

  func takeOffToWatch(_ items: [Item]) throws -> Receipt {
    var kept: [Item] = []
    var deleted: [Item] = []
    for item in items {
      guard let entry = try store.entry(withAnyOf: item.titleIDs), try isListedInToWatch(entry) else { continue }
      if entry.hasHistory {
        try apply(entry.takingOffWatchlist)
        kept.append(item)
      } else {
        try apply(entry.deletion)
        deleted.append(item)
      }
    }
    guard !kept.isEmpty else {
      guard !deleted.isEmpty else { return Change.takeOffToWatch(items).receiptWithoutEffect }
      return try finish("Deleted \(deleted.subject)")
    }
    var summary = "Took \(kept.subject) off To Watch (still in Everything)"
    if !deleted.isEmpty { summary += ", and deleted \(deleted.subject)" }
    return try finish(summary)
  }

  private func isListedInToWatch(_ entry: Entry) throws -> Bool {
    let stored: Int? = try store.database.integer("SELECT progress FROM listing WHERE lead = ?", entry.lead.id.number)
    guard let state = stored.flatMap(Entry.WatchState.init) else { throw StoreError.Reason.damaged }
    return state.isToWatch
  }

  private func add(_ additions: [Addition], list: String?) throws -> Receipt {
    var new: [Item] = []
    for addition in additions {
      if try store.lead(recognising: addition.item) == nil { new.append(addition.item) }
      _ = try title(for: addition.item)
      if let detail = addition.detail { try store.keep(detail, for: addition.item.id) }
    }
    let items: [Item] = additions.map(\.item)
    if let list { return try put(items, onListNamed: list) }
    let restored: [Item] = try restoreToWatchlist(items)
    var done: [String] = []
    if !new.isEmpty { done.append("saved \(new.subject)") }
    if !restored.isEmpty { done.append("put \(restored.subject) back on To Watch") }
    guard !done.isEmpty else { return try finish("\(items.subjectAndVerb) already in Downloads") }
    let known = items.count - new.count - restored.count
    var summary: String = done.joined(separator: ", and ").capitalisedFirst
    if known > 0 { summary += " (\(known) already in Downloads)" }
    return try finish(summary)
  }

  /// Returns the items that it put back.
  private func restoreToWatchlist(_ items: [Item]) throws -> [Item] {
    var restored: [Item] = []
    for item in items {
      guard let entry = try store.entry(withAnyOf: item.titleIDs), entry.isTakenOffWatchlist else { continue }
      let edits: [Edit] = entry.restoringToWatchlist(given: try store.showSummary(ledBy: entry.lead.id))
      try apply(edits)
      if !edits.isEmpty { restored.append(item) }
    }
    return restored
  }

  private func dismiss(_ items: [Item]) throws -> Receipt {
    try apply(items.map { Dismissal(ids: $0.titleIDs, name: $0.name, year: $0.year).addition })
    return try finish("Dismissed \(items.subject)")
  }

  private func rate(_ items: [Item], _ value: Int?) throws -> Receipt {
    guard let value else {
      for item in items {
        let entry: Entry? = try store.entry(recognising: item)
        try apply(entry?.ownRatings.map(\.deletion) ?? [])
      }
      return try finish("Cleared your rating of \(items.subject)")
    }
    for item in items {
      // Looked up by id alone, so that a namesake's rating is never overwritten.
      let earlier: [Rating] = try store.entry(withAnyOf: item.titleIDs)?.ownRatings ?? []
      try setRating(value, replacing: earlier, orAddingTo: title(for: item))
    }
    return try finish("Rated \(items.subject) \(value)/10")
  }

  /// Changes an entry's ratings, or gives a title its first. `title` is evaluated only then, since that may save it.
  func setRating(_ value: Int, replacing earlier: [Rating], orAddingTo title: @autoclosure () throws -> RecordID) throws
  {
    if earlier.isEmpty {
      try apply(Rating(of: title(), value: value).giving)
    } else {
      try apply(earlier.flatMap { $0.changing(to: value) })
    }
  }

  /// For a title that is known to be saved.
  func entry(holding title: RecordID) throws -> Entry {
    guard let entry = try store.entry(holding: title) else { throw StoreError.Reason.damaged }
    return entry
  }

  /// The title that takes what the user says of an item. It is saved first if need be.
  func title(for item: Item) throws -> RecordID {
    guard item.id.videoKey == nil else { throw Refusal("\(item.name.singleLine) is only a file. Match it first.") }
    let ids: [TitleID] = item.titleIDs
    if let entry = try store.entry(withAnyOf: ids) {
      if let listed = try store.listedEntry(ledBy: entry.lead.id), item.standing > listed.standing {
        try store.identify(entry.titles, of: entry, as: item)
      }
      return (entry.title(provenBy: [TitleID(item.id)]) ?? entry.lead).id
    }
    var title = Title(id: try store.unusedTitleID(for: ids), item: item, ids: ids, added: store.now())
    // A namesake from another source is only guessed to be the same, so each keeps records of its own.
    let namesake: Entry? = try store.entry(recognising: item)
    title.guess = namesake?.ids ?? []
    try store.keepFacts(of: item)
    try apply([title.addition])
    if namesake == nil { try apply([ListEntry(of: title.id).addition]) }
    lookalike = try store.titleInDoubt(like: item, apartFrom: title.id)
    return title.id
  }
}
