import Catalog
import Platform

/// The changes to the diary: logging, editing and deleting viewings.
extension ChangeRecorder {
  func make(_ change: ViewingChange, to subject: Subject) throws -> Receipt {
    guard subject.part == .whole || subject.item.kind == .tv else { throw Refusal.notAShow(subject.item) }
    switch (change, subject.part) {
    case (.log(let details, let fillsIn), .whole): return try log(subject, checked(details), fillsIn: fillsIn)
    case (.log(let details, let fillsIn), _): return try logEpisodes(subject, checked(details), fillsIn: fillsIn)
    case (.toggle, .whole) where subject.item.kind == .tv: return try markShowWatched(subject)
    case (.toggle, .whole): return try toggleWatched([subject.item])
    case (.toggle, _): return try toggleEpisodes(subject)
    case (.unwatch(let day), _): return try unwatch(subject, on: day)
    }
  }

  func edit(_ keys: [ViewingKey], of item: Item, from old: ViewingDetails, to typed: ViewingDetails) throws -> Receipt {
    let new: ViewingDetails = try checked(typed, isNewDay: typed.day != old.day)
    guard let (entry, told) = try entryAndViewings(holding: keys) else { throw Refusal.viewingIsGone }
    let chosen: [ToldViewing] = told.viewings(toldBy: keys)
    let viewings: [Viewing] = chosen.map(\.shown)
    let isNewNote = typed.note != old.note
    // Every witness's record changes, or what was taken out of one would show again from another.
    let edits: [Edit] = chosen.flatMap(\.records).flatMap { record in
      record.edits { edited in
        if new.day != old.day { entry.move(&edited, to: new.day, today: store.today) }
        if new.rating != old.rating { edited.rating = new.rating }
        if isNewNote { edited.note = new.note }
        edited.noteEdits(since: record)
        edited.remember(formerDay: record.day)
        if new.day != old.day { edited.edited.insert(.day) }
      }
    }
    try apply(edits)
    let what: String = describe(chosen, of: item)
    guard !edits.isEmpty else { return try finish("Nothing was changed in \(what)") }
    var rated = ""
    if new.rating != old.rating, let first = viewings.first { rated = try rateTitle(after: first.key) }
    // The viewings of a run can each have words of their own, which the dialog did not show.
    var replaced: [String] = []
    if new.rating != old.rating, viewings.contains(where: { ![nil, old.rating, new.rating].contains($0.rating) }) {
      replaced.append("rating")
    }
    if isNewNote, viewings.contains(where: { ![nil, old.note, new.note].contains($0.note) }) {
      replaced.append("note")
    }
    guard !replaced.isEmpty else { return try finish("Edited \(what)\(rated)") }
    return try finish("Edited \(what), replacing another \(replaced.joined(separator: " and "))\(rated)")
  }

  func deleteViewings(_ keys: [ViewingKey], of item: Item) throws -> Receipt {
    try delete([DiaryLineKey(item, keys)])
  }

  func delete(_ lines: [DiaryLineKey]) throws -> Receipt {
    var deleted: [ToldViewing] = []
    var items: [Item] = []
    for line in lines {
      guard let told = try entryAndViewings(holding: line.viewings)?.told else { continue }
      let chosen: [ToldViewing] = told.viewings(toldBy: line.viewings)
      try apply(told.records(leavingWith: chosen.map(\.shown)).map(\.deletion))
      deleted += chosen
      items.append(line.item)
    }
    guard !deleted.isEmpty else { throw Refusal.viewingIsGone }
    items = items.uniqued(by: \.id)
    let several = "\(counted(deleted.count, "viewing")) of \(counted(items.count, "title"))"
    let what: String = items.only.map { describe(deleted, of: $0) } ?? several
    return try finish("Deleted \(what)\(deleted.map(\.shown).lostWords)")
  }

  /// Nil if none of these is left.
  private func entryAndViewings(holding keys: [ViewingKey]) throws -> (entry: Entry, told: ToldViewings)? {
    for title in keys.map(\.title).uniqued(by: \.self) {
      guard let entry = try store.entry(holding: title) else { continue }
      let told: ToldViewings = try store.told(of: entry)
      if !told.viewings(toldBy: keys).isEmpty { return (entry, told) }
    }
    return nil
  }

  /// Adds `viewing` with these details. If one of `earlier` has the same day and no rating or note, that one takes the
  /// details instead.
  func write(_ viewing: Viewing, _ details: ViewingDetails, fillingIn earlier: [Viewing]) throws -> ViewingKey {
    func fill(_ viewing: inout Viewing) {
      viewing.rating = details.rating
      viewing.note = details.note
    }
    if details.hasWords, let bare = earlier.last(where: { $0.day == details.day && !$0.hasWords }) {
      let edits: [Edit] = bare.edits { edited in
        fill(&edited)
        edited.noteEdits(since: bare)
      }
      try apply(edits)
      return bare.key
    }
    var new = viewing
    fill(&new)
    try apply([new.addition])
    return new.key
  }

  /// Such as ` on 2026-03-14`. Empty for today.
  func when(_ day: Day?) -> String {
    guard let day else { return " on an unknown day" }
    return day == store.today ? "" : " on \(day)"
  }

  private func log(_ subject: Subject, _ details: ViewingDetails, fillsIn: Bool) throws -> Receipt {
    let item = subject.item
    let title: RecordID = try title(for: item)
    let entry: Entry = try entry(holding: title)
    let viewing = entry.newViewing(of: title, on: details.day, today: store.today, by: store.witness)
    let earlier: [Viewing] = if fillsIn { entry.distinctViewings } else { [] }
    var tally = EpisodeTally()
    let key: ViewingKey = try counting(subject, under: title, in: &tally) { _ in
      try write(viewing, details, fillingIn: earlier)
    }
    // Logging an old viewing leaves the title on To Watch, since the user may still want to see it again.
    let isLatest: Bool =
      if let day = details.day { day >= (entry.viewings.compactMap(\.day).max() ?? day) } else { false }
    if isLatest || !entry.isWatched { try apply(entry.leavingWatchlist) }
    let rated: String = try rateTitle(after: key)
    let resumed: String = try resume(entry, afterViewingOn: details.day)
    var summary = "Logged \(item.name.singleLine)\(when(details.day))"
    if item.kind == .tv, let day = details.day, day != store.today {
      summary = "Logged \(item.name.singleLine) as seen up to \(day)"
    }
    let isKnown =
      try key == viewing.key && self.entry(holding: title).distinctViewings.count == entry.distinctViewings.count
    let remark: String = if isKnown { ". That is one viewing with what the diary had" } else { "" }
    return try finish(summary + tally.words + rated + resumed + remark)
  }

  /// The rating of a title's latest viewing is the title's too. Returns words for the receipt if it set that.
  func rateTitle(after key: ViewingKey) throws -> String {
    let entry: Entry = try entry(holding: key.title)
    let latest: ToldViewing? = entry.told(by: nil).all.last { $0.episode == nil }
    guard let latest, latest.records.contains(where: { $0.key == key }), let value = latest.shown.rating,
      value != entry.rating
    else { return "" }
    try setRating(value, replacing: entry.ownRatings, orAddingTo: key.title)
    return ", and rated it \(value)/10" + (entry.rating.map { " (was \($0))" } ?? "")
  }

  private func checked(_ details: ViewingDetails, isNewDay: Bool = true) throws -> ViewingDetails {
    if isNewDay, let day = details.day, day > store.today { throw Refusal("\(day) is in the future.") }
    guard details.note?.count ?? 0 <= ViewingDetails.noteLimit else { throw Refusal.noteTooLong }
    return ViewingDetails(
      day: details.day, rating: details.rating.map(RatingScale.clamped), note: details.note?.trimmed.nonEmpty)
  }

  /// Such as `the viewing of Heat on 2026-03-14` or `3 viewings of Dark`.
  func describe(_ viewings: [ToldViewing], of item: Item) -> String {
    guard let only = viewings.only else {
      return "\(counted(viewings.count, "viewing")) of \(item.name.singleLine)"
    }
    let episode: String = only.episode.map { " \($0)" } ?? ""
    return "the viewing of \(item.name.singleLine)\(episode)\(when(only.shown.day))"
  }
}

extension Viewing {
  /// Keeps a file from correcting the rating or note that the user has just set.
  fileprivate mutating func noteEdits(since earlier: Viewing) {
    guard !isByHand else { return }
    if rating != earlier.rating { edited.insert(.rating) }
    if note != earlier.note { edited.insert(.note) }
  }
}

extension [Viewing] {
  /// Words for a receipt, if deleting these takes a rating or a note with them. A title keeps its own rating.
  var lostWords: String {
    var lost: [String] = []
    if contains(where: { $0.rating != nil }) { lost.append("rating") }
    if contains(where: { $0.note != nil }) { lost.append("note") }
    guard !lost.isEmpty else { return "" }
    guard count > 1 else { return ", with its " + lost.joined(separator: " and ") }
    return ", with their " + lost.map { $0 + "s" }.joined(separator: " and ")
  }
}
