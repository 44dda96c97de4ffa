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
    let viewings: [Viewing] = try keys.compactMap(store.viewing)
    guard let first = viewings.first, let entry = try store.entry(holding: first.header.title) else {
      throw Refusal.viewingIsGone
    }
    let isNewNote = typed.note != old.note
    // Their twins change too, or what was taken out of one would show again from the other.
    let edits: [Edit] = (viewings + entry.told.twins(of: viewings)).flatMap { viewing in
      viewing.edits { viewing in
        if new.day != old.day { entry.move(&viewing, to: new.day, today: store.today) }
        if new.rating != old.rating { viewing.rating = new.rating }
        if isNewNote { viewing.note = new.note }
      }
    }
    try apply(edits)
    let what: String = describe(viewings, of: item)
    guard !edits.isEmpty else { return try finish("Nothing was changed in \(what)") }
    var rated = ""
    if new.rating != old.rating { rated = try rateTitle(after: first.key) }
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
    let viewings: [Viewing] = try keys.compactMap(store.viewing)
    guard let first = viewings.first, let entry = try store.entry(holding: first.header.title) else {
      throw Refusal.viewingIsGone
    }
    try apply((viewings + entry.told.twins(of: viewings)).map(\.deletion))
    return try finish("Deleted \(describe(viewings, of: item))\(viewings.lostWords)")
  }

  /// Adds `viewing` with these details. If one of `earlier` has the same day and no rating or note, that one takes the
  /// details instead.
  func write(_ viewing: Viewing, _ details: ViewingDetails, fillingIn earlier: [Viewing]) throws -> ViewingKey {
    func fill(_ viewing: inout Viewing) {
      viewing.rating = details.rating
      viewing.note = details.note
    }
    if details.hasWords, let bare = earlier.last(where: { $0.day == details.day && !$0.hasWords }) {
      try apply(bare.edits(fill))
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
    let holder: RecordID = entry.told.titleShowingViewings(on: details.day) ?? title
    let viewing = entry.newViewing(of: holder, on: details.day, today: store.today)
    let earlier: [Viewing] = if fillsIn { entry.distinctViewings } else { [] }
    var tally = EpisodeTally()
    let key: ViewingKey = try counting(subject, under: title, in: &tally) { _ in
      try write(viewing, details, fillingIn: earlier)
    }
    // Logging an old viewing leaves the title on To Watch, since the user may still want to see it again.
    let isLatest: Bool = if let day = details.day { day >= (entry.watchedOn ?? day) } else { false }
    if isLatest || !entry.isWatched { try apply(entry.leavingWatchlist) }
    let rated: String = try rateTitle(after: key)
    let resumed: String = try resume(entry, afterViewingOn: details.day)
    var summary = "Logged \(item.name.singleLine)\(when(details.day))"
    if item.kind == .tv, let day = details.day, day != store.today {
      summary = "Logged \(item.name.singleLine) as seen up to \(day)"
    }
    return try finish(summary + tally.words + rated + resumed)
  }

  /// The rating of a title's latest viewing is the title's too. Returns words for the receipt if it set that.
  private func rateTitle(after key: ViewingKey) throws -> String {
    let entry: Entry = try entry(holding: key.title)
    guard let latest = entry.distinctViewings.last, latest.key == key, let value = latest.rating, value != entry.rating
    else { return "" }
    try setRating(value, replacing: entry.ownRatings, orAddingTo: key.title)
    return ", and rated it \(value)/10" + (entry.rating.map { " (was \($0))" } ?? "")
  }

  private func checked(_ details: ViewingDetails, isNewDay: Bool = true) throws -> ViewingDetails {
    if isNewDay, let day = details.day, day > store.today { throw Refusal("\(day) is in the future.") }
    guard details.note?.count ?? 0 <= ViewingDetails.noteLimit else {
      throw Refusal("A note holds at most 100,000 characters. Shorten it.")
    }
    return ViewingDetails(
      day: details.day, rating: details.rating.map(RatingScale.clamped), note: details.note?.trimmed.nonEmpty)
  }

  /// Such as `the viewing of Heat on 2026-03-14` or `3 viewings of Dark`.
  func describe(_ viewings: [Viewing], of item: Item) -> String {
    guard let only = viewings.only else {
      return "\(counted(viewings.count, "viewing")) of \(item.name.singleLine)"
    }
    let episode: String = only.reference.map { " \($0)" } ?? ""
    return "the viewing of \(item.name.singleLine)\(episode)\(when(only.day))"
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
