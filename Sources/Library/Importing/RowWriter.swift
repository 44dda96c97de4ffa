import Platform

/// Writes a file's rows as records. It only ever adds to what is saved, so running it again adds nothing.
struct RowWriter {
  /// The titles that the rows made, with whether each joined something that was saved or met before.
  private(set) var newTitles: [(id: RecordID, isJoined: Bool)] = []
  /// The title of each row that was there already.
  private(set) var knownTitles: [RecordID] = []
  private var keptRatings: CappedNotes = .init()
  private var keptApart: CappedNotes = .init()
  private var keptViewings: CappedNotes = .init()
  private var unplacedNotes: CappedNotes = .init()
  private var shows: ShowMerge = .init()

  var notes: [String] {
    keptRatings.lines { "\(counted($0, "more rating")) in the file differ from yours, which were kept." }
      + keptApart.lines { "\(counted($0, "more title")) were kept apart for the same reason." }
      + keptViewings.lines { "\(counted($0, "more viewing")) in the file differ from yours, which were kept." }
      + unplacedNotes.lines { "\(counted($0, "more note")) were left out in the same way." }
      + shows.notes.lines { "There are \(counted($0, "more remark")) like these about shows." }
  }

  /// Rows are written in the order of their titles' ids, which is the tables' order and much the quickest.
  /// Their times still follow the file. Bare names go last, since they may mean any of the other rows.
  mutating func write(_ batch: ImportBatch, with recorder: ChangeRecorder, progress: (_ done: Int) -> Void) throws {
    let rows: [ImportRow] = batch.rows
    var lists = ListWriter()
    let ids: [Int] = rows.map { RecordID(forTitleWith: $0.provenIDs).number }
    let byID: [Int] = rows.indices.sorted { ids[$0] < ids[$1] }
    var done = 0
    let order: [Int] = byID.filter { rows[$0].naming != .bare } + byID.filter { rows[$0].naming == .bare }
    try recorder.store.writeOutOfOrder(order) { index in
      if done % 500 == 0 { progress(done) }
      done += 1
      let title: RecordID = try write(rows[index], with: recorder)
      lists.remember(rows[index].places, of: title, inRow: index)
    }
    try lists.write(batch.lists, with: recorder)
  }

  /// Returns the title that took the row.
  private mutating func write(_ row: ImportRow, with recorder: ChangeRecorder) throws -> RecordID {
    let store = recorder.store
    var ids: [TitleID] = row.provenIDs
    var saved: Entry?
    let isLinked = try ids.contains { try !store.titles(with: $0).isEmpty }
    if isLinked {
      ids = try store.withoutMisleadingLocalID(ids)
      saved = try store.entry(withAnyOf: ids)
    }
    if let saved, let title = saved.title(provenBy: ids) {
      let edits: [Edit] = edits(adding: row, ids: ids, to: title, of: saved)
      try recorder.apply(edits)
      try store.keepFactsIfBetter(of: row, ids: ids)
      if !edits.isEmpty && row.hasEpisodes { try shows.checkFit(of: title.id, named: row.item.name, in: store) }
      knownTitles.append(title.id)
      return title.id
    }
    return try addTitle(for: row, ids: ids, joining: saved, isLinked: isLinked, with: recorder)
  }

  /// `saved` is an entry that has one of the ids, but only by a guess. `isLinked` says whether any title has one.
  private mutating func addTitle(
    for row: ImportRow, ids: [TitleID], joining saved: Entry?, isLinked: Bool, with recorder: ChangeRecorder
  ) throws -> RecordID {
    let store = recorder.store
    let id: RecordID = try store.unusedTitleID(for: ids, wanted: row.exportedID)
    var title = Title(id: id, item: row.item, ids: ids, added: row.added ?? store.now())
    title.status = row.show.status?.rawValue
    title.rewatchingSince = row.show.rewatchingSince
    title.numbering = row.show.numbering?.rawValue
    var alike: Entry? = saved
    if let guess = row.guess {
      title.name = guess.name.singleLine.nonEmpty ?? title.name
      title.year = guess.year
      title.guess = guess.titleIDs
      alike = try saved ?? store.entry(withAnyOf: title.guess)
    } else if saved == nil, let namesake = try store.namesake(of: row, ids: ids) {
      title.guess = namesake.ids
      alike = namesake
    }
    if let other = alike, isRatedApart(row, from: other) {
      if row.guess == nil { title.guess = [] }
      alike = nil
    }
    try store.keepFactsIfBetter(of: row, ids: ids + title.guess)
    let entry: Entry = entry(of: row, for: title, joining: alike)
    if isLinked || !title.guess.isEmpty {
      try recorder.apply(entry.addition + (alike?.leavingWatchlist(for: row) ?? []))
    } else {
      try recorder.apply(addingLone: entry)
    }
    if alike != nil && row.hasEpisodes { try shows.checkFit(of: title.id, named: row.item.name, in: store) }
    newTitles.append((title.id, alike != nil))
    return title.id
  }

  /// A new title gets all of its row even if it joins another, so that nothing is missing should they part.
  private mutating func entry(of row: ImportRow, for title: Title, joining other: Entry?) -> Entry {
    var entry = Entry(title)
    var taken: Set<RecordID> = []
    entry.viewings = row.viewings.uniqued { $0.id(under: title.id) }.map { $0.record(of: title.id, avoiding: &taken) }
    if let rating = row.rating { entry.ratings = [Rating(of: title.id, value: rating)] }
    for (season, value) in row.show.seasonRatings.sorted(by: <) {
      entry.ratings.append(Rating(of: title.id, season: season, value: value))
    }
    let isToWatch = other?.viewings.isEmpty != false && (!row.isWatched || row.watchAgain)
    if isToWatch || row.isTakenOffWatchlist || row.note != nil {
      var wish = ListEntry(of: title.id)
      wish.note = row.note
      wish.isTakenOff = row.isTakenOffWatchlist || !isToWatch
      entry.listEntries = [wish]
    }
    return entry
  }

  /// The row is compared only with what is proven to be its own, so that nothing is missing if a guess is taken back.
  private mutating func edits(adding row: ImportRow, ids: [TitleID], to title: Title, of entry: Entry) -> [Edit] {
    let own: Entry = entry.part(describedBy: row, around: title)
    var edits: [Edit] = title.edits { title in
      if title.item.isNameless { title.name = row.item.name }
      title.year = title.year ?? row.item.year
      title.added = min(title.added, row.added ?? title.added)
      // Blossom's own CSV lists guessed ids beside the others, which must not make proof of them.
      title.ids = title.ids.adding(ids.without(entry.ids))
      shows.fillIn(&title, of: entry, from: row)
    }
    edits += self.edits(addingViewingsOf: row, to: title.id, beside: own.viewings)
    edits += self.edits(addingNoteOf: row, to: entry)
    edits += self.edits(addingSeasonRatingsOf: row, to: title.id, beside: own.seasonRatings)
    if let rating = row.rating, let yours = own.rating, rating != yours {
      keptRatings.add("\(row.item.name.quoted) is rated \(rating) in the file. Your rating of \(yours) was kept.")
    } else if let rating = row.rating, own.rating == nil {
      edits.append(Rating(of: title.id, value: rating).addition)
      if isRatedApart(row, from: entry) { return edits + own.leavingWatchlist(for: row) }
    }
    return edits + entry.leavingWatchlist(for: row)
  }

  private mutating func edits(addingSeasonRatingsOf row: ImportRow, to title: RecordID, beside known: [Int: Int])
    -> [Edit]
  {
    var edits: [Edit] = []
    for (season, value) in row.show.seasonRatings.sorted(by: <) where value != known[season] {
      if let yours = known[season] {
        keptRatings.add(
          "Season \(season) of \(row.item.name.quoted) is rated \(value) in the file. Your rating of \(yours) was kept."
        )
      } else {
        edits.append(Rating(of: title, season: season, value: value).addition)
      }
    }
    return edits
  }

  private mutating func edits(addingNoteOf row: ImportRow, to entry: Entry) -> [Edit] {
    guard let note = row.note, !entry.watchlistRecords.contains(where: { $0.note == note }) else { return [] }
    guard let wish = entry.watchlistRecords.first else {
      reportUnplacedNote(of: row)
      return []
    }
    if wish.note != nil { unplacedNotes.add("\(row.item.name.quoted) has another note in the file. Yours was kept.") }
    return wish.edits { $0.note = $0.note ?? note }
  }

  private mutating func reportUnplacedNote(of row: ImportRow) {
    unplacedNotes.add(
      "\(row.item.name.quoted) is not on To Watch, so the note that the file has for it there was left out.")
  }

  /// Whether the two have different ratings, so that a guess cannot join them. The user is told.
  private mutating func isRatedApart(_ row: ImportRow, from entry: Entry) -> Bool {
    guard let own = row.rating, let other = entry.rating, Identity.areRatedApart([own, other]) else { return false }
    keptApart.add(
      "\(row.item.name.quoted) is rated \(own) in the file and \(other) here. Only their names say that they are one "
        + "film, so both are kept. If they are, press m on one in Downloads to join them.")
    return true
  }

  private mutating func edits(addingViewingsOf row: ImportRow, to title: RecordID, beside known: [Viewing]) -> [Edit] {
    let viewings: [ImportedViewing] =
      if row.scope == .summary { row.viewings.summarised(newTo: known) } else { row.viewings }
    let merge = ViewingMerge(adding: viewings, to: title, beside: known)
    for viewing in merge.differing {
      let episode: String = viewing.reference.map { " \($0)" } ?? ""
      let day: String = viewing.day?.description ?? "an unknown day"
      keptViewings.add(
        "The viewing of \(row.item.name.quoted)\(episode) on \(day) has another day, rating or note in the file. "
          + "Yours was kept.")
    }
    return merge.edits
  }
}

extension Entry {
  /// Takes it off the watchlist if the row is the first to say that it was watched.
  fileprivate func leavingWatchlist(for row: ImportRow) -> [Edit] {
    let isSeenWhole = row.scope != .summary && row.viewings.contains { $0.episode == nil }
    let isNews = viewings.isEmpty || isSeenWhole && !isWatched
    guard row.isWatched, !row.watchAgain, isNews else { return [] }
    return watchlistEntries.map(\.deletion)
  }

  /// The part that is proven to be the row's. An exported row is a whole entry, so it also speaks for the titles that
  /// a guess had joined to it.
  fileprivate func part(describedBy row: ImportRow, around title: Title) -> Entry {
    var part: Entry = provenPart(around: title)
    guard row.scope != .title else { return part }
    let named: [TitleID] = row.item.titleIDs.adding(row.otherIDs)
    for other in titles where other.usableIDs.overlaps(named) {
      if !part.titles.contains(where: { $0.id == other.id }) { part.join(provenPart(around: other)) }
    }
    return part
  }
}
