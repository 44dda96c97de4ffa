import Catalog
import Platform

/// Turns each `Change` into edits. It decides on what the store holds now, and not on what a screen last showed.
extension ChangeRecorder {
  func make(_ change: Change, firstOwnChange: Int? = nil) throws -> Receipt {
    isByHand = true
    return switch change {
    case .add(let additions, let list): try add(additions, list: list)
    case .remove(let items): try remove(items)
    case .toggleWatched(let items): try toggleWatched(items)
    case .markWatched(let subjects): try markWatched(subjects)
    case .rate(let items, let rating): try rate(items, rating.map(Rating.clamped))
    case .viewing(let subject, let change): try make(change, to: subject)
    case .editViewings(let item, let keys, let old, let new): try edit(keys, of: item, from: old, to: new)
    case .deleteViewings(let item, let keys): try deleteViewings(keys, of: item)
    case .setStatus(let item, let status): try set(status, of: item)
    case .list(let name, let change): try make(change, toListNamed: name)
    case .match(let item, let chosen): try match(item, to: chosen)
    case .dismiss(let items): try dismiss(items)
    case .undo: try store.undo(firstOwnChange: firstOwnChange)
    case .redo: try store.redo()
    }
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
    guard !new.isEmpty else { return try finish("\(items.subjectAndVerb) already in Downloads") }
    let known: Int = items.count - new.count
    return try finish("Saved \(new.subject)" + (known == 0 ? "" : " (\(known) already in Downloads)"))
  }

  private func remove(_ items: [Item]) throws -> Receipt {
    var removed: [Item] = []
    var viewings: [Viewing] = []
    for item in items {
      // By id alone, so that deleting what is already gone never takes its namesake.
      guard let entry = try store.entry(withAnyOf: item.titleIDs) else { continue }
      try apply(entry.deletion)
      removed.append(item)
      viewings += entry.shownViewings
    }
    guard !removed.isEmpty else { return Change.remove(items).receiptWithoutEffect }
    var lost: [String] = []
    let notes: Int = viewings.count { $0.note != nil }
    if !viewings.isEmpty { lost.append(counted(viewings.count, "viewing")) }
    if notes > 0 { lost.append(counted(notes, "note")) }
    let history: String = lost.isEmpty ? "" : ", with " + lost.joined(separator: " and ")
    return try finish("Deleted \(removed.subject)\(history)")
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

  private func toggleWatched(_ items: [Item]) throws -> Receipt {
    let titles: [RecordID] = try items.map(title(for:))
    let areAllWatched: Bool = try titles.allSatisfy { try isSettled(entry(holding: $0)) }
    var remarks: [String] = []
    for title in titles {
      let entry: Entry = try entry(holding: title)
      guard try isSettled(entry) == areAllWatched else { continue }
      if areAllWatched {
        try putBack(entry, by: title)
      } else {
        remarks.append(try markWatched(entry, marks(of: entry), by: title))
      }
    }
    let only: Marks? = try titles.count == 1 ? marks(of: entry(holding: titles[0])) : nil
    let remark: String = remarks.first { !$0.isEmpty } ?? ""
    return try finish(summary(of: items, areReturned: areAllWatched, only: only) + remark)
  }

  private func markWatched(_ subjects: [Subject]) throws -> Receipt {
    var titles: Int = 0
    var episodes: Int = 0
    for subject in subjects {
      guard subject.part == .whole else {
        episodes += try markUnwatchedEpisodes(of: subject)
        continue
      }
      let title: RecordID = try title(for: subject.item)
      let entry: Entry = try entry(holding: title)
      guard try !isSettled(entry) else { continue }
      _ = try markWatched(entry, marks(of: entry), by: title)
      titles += 1
    }
    var parts: [String] = []
    if titles > 0 { parts.append(counted(titles, "title")) }
    if episodes > 0 { parts.append(counted(episodes, "episode")) }
    guard !parts.isEmpty else { return try finish("Nothing of those is left to watch") }
    return try finish("Marked \(parts.joined(separator: " and ")) watched")
  }

  /// Earlier viewings stay. Only today's can have been a slip of the finger, and not even that if it has a note.
  private func putBack(_ entry: Entry, by title: RecordID) throws {
    let todays: [Viewing] = entry.viewings.filter { $0.isOfWholeTitle && $0.day == store.today && $0.note == nil }
    var place = ListEntry(of: title)
    if todays.isEmpty { place.returnedOn = store.today }
    try apply(todays.map(\.deletion) + [place.addition])
  }

  /// A title that was put back today only leaves To Watch again, so that pressing the key twice changes nothing.
  private func markWatched(_ entry: Entry, _ marks: Marks, by title: RecordID) throws -> String {
    try apply(entry.watchlistEntries.map(\.deletion))
    let wasReturnedToday: Bool = marks.isWatched && entry.watchlistEntries.contains { $0.returnedOn == store.today }
    guard !wasReturnedToday else { return "" }
    try apply([entry.newViewing(of: title, on: store.today, today: store.today).addition])
    return try resume(entry, afterViewingOn: store.today)
  }

  /// Watched, off To Watch, and for a show with nothing new that marking it today would take in.
  private func isSettled(_ entry: Entry) throws -> Bool {
    let marks: Marks = try marks(of: entry)
    guard marks.isWatched, !marks.isToWatch else { return false }
    guard let show = marks.show, show.left > 0 else { return true }
    // Where it is still today, an episode can have aired whose day of broadcast is tomorrow.
    return entry.viewingsThatCount.contains { $0.isOfWholeTitle && entry.reach(of: $0) >= store.today }
  }

  private func marks(of entry: Entry) throws -> Marks {
    guard let marks = try store.marks(ledBy: entry.lead.id) else { throw StoreError.Reason.damaged }
    return marks
  }

  private func summary(of items: [Item], areReturned: Bool, only: Marks?) -> String {
    let seen: String = "seen \(only?.watchedOn?.description ?? "before")"
    if areReturned {
      guard only?.isWatched != false else { return "Marked \(items.subject) unwatched" }
      guard only != nil else { return "\(items.subjectAndVerb) back in To Watch" }
      return "\(items.subjectAndVerb) back in To Watch (\(seen))"
    }
    guard let only, only.watchedOn != store.today else { return "Marked \(items.subject) watched" }
    return "\(items.subjectAndVerb) back in Watched (\(seen))"
  }

  /// For a title that is known to be saved.
  func entry(holding title: RecordID) throws -> Entry {
    guard let entry = try store.entry(holding: title) else { throw StoreError.Reason.damaged }
    return entry
  }

  /// The title that takes what the user says of an item. It is saved first if need be.
  func title(for item: Item) throws -> RecordID {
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
