import Platform

/// Writes a file's rows as records. Running it again adds nothing, and brings back nothing that the user has deleted.
struct RowWriter {
  /// What a row brings, beyond what the library has or the user has deleted.
  private struct News {
    let viewings: ViewingMerge
    let ratings: RatingMerge
    /// The row's places on lists, but for those that the user took it off.
    let places: [ImportedPlace]
    let isOfDeletedTitle: Bool
  }

  private enum Outcome {
    /// The title that took the row, and the places to give it.
    case written(title: RecordID, places: [ImportedPlace])
    case staysDeleted
    /// What it means depends on the file's other rows.
    case waiting
  }

  /// The titles that the rows made, with whether each joined something that was saved or met before.
  private(set) var newTitles: [(id: RecordID, isJoined: Bool)] = []
  /// The title of each row that was there already.
  private(set) var knownTitles: [RecordID] = []
  /// The titles of the rows that have episodes.
  private(set) var shows: [RecordID] = []
  /// By show, the viewings that stay deleted. They still show how the file numbers the others.
  private(set) var leftOut: [RecordID: [Viewing]] = [:]
  private(set) var remarks: RowRemarks = .init()

  /// Rows are written in the order of their titles' ids, which is the tables' order and much the quickest.
  /// Their times still follow the file. Bare names go last, since they may mean any of the other rows.
  mutating func write(_ batch: ImportBatch, with recorder: ChangeRecorder, progress: (_ done: Int) -> Void) throws {
    var misread = MisreadTitles(of: batch, recorder: recorder)
    let rows: [ImportRow] = try misread.takeBack()
    remarks.onMisreadTitles = misread.notes
    var deletions = try UsersDeletions(in: recorder.store, isIgnored: batch.revivesDeleted)
    deletions.heedsUndonePlays = batch.author.isServer
    for case .showAndName(let show, let name, _) in batch.looseEpisodes.map(\.clue) {
      try deletions.forgetOlder(standIn: "\(show): \(name)")
    }
    var lists = ListWriter()
    let ids: [Int] = rows.map { RecordID(forTitleWith: $0.provenIDs).number }
    let byID: [Int] = rows.indices.sorted { ids[$0] < ids[$1] }
    var done = 0
    let order: [Int] = byID.filter { rows[$0].naming != .bare } + byID.filter { rows[$0].naming == .bare }
    let history = try FileHistory(of: batch, in: recorder.store)
    var waiting: [Int] = []
    func writeRow(at index: Int) throws {
      switch try write(rows[index], despite: deletions, in: history, with: recorder) {
      case .written(let title, let places):
        lists.remember(places, of: title, inRow: index)
        if rows[index].hasEpisodes { shows.append(title) }
      case .staysDeleted:
        break
      case .waiting:
        return waiting.append(index)
      }
      if done % 500 == 0 { progress(done) }
      done += 1
    }
    try recorder.store.writeOutOfOrder(order, write: writeRow)
    history.complete(latestDay: waiting.isEmpty ? nil : rows.compactMap(\.watchedOn).max())
    for index in waiting { try writeRow(at: index) }
    let added: [RecordID] = newTitles.map(\.id)
    remarks.note(try RespeltTitle.all(after: history, known: knownTitles, new: added, in: recorder.store))
    try history.fileNewViewingsWithTheRest(in: recorder.store)
    try lists.write(batch.lists, despite: deletions, with: recorder, remarks: &remarks)
  }

  private mutating func write(
    _ row: ImportRow, despite deletions: UsersDeletions, in history: FileHistory, with recorder: ChangeRecorder
  ) throws -> Outcome {
    let store = recorder.store
    var ids: [TitleID] = row.provenIDs
    var saved: Entry?
    let isLinked = try ids.contains { try !store.titles(with: $0).isEmpty }
    if isLinked {
      ids = try store.withoutMisleadingLocalID(ids)
      saved = try store.entry(withAnyOf: ids)
    }
    let gone: [RecordID] = deletions.titles(withAnyOf: ids)
    if let saved, let title = saved.title(provenBy: ids) {
      let own: Entry = saved.part(describedBy: row, around: title)
      guard let news = try news(in: row, for: title.id, beside: own, gone: gone, deletions, history, store) else {
        return .waiting
      }
      try store.learn(news.viewings.learnt)
      try recorder.apply(edits(adding: row, news, ids: ids, to: title, of: saved))
      try store.keepFactsIfBetter(of: row, ids: ids)
      knownTitles.append(title.id)
      return .written(title: title.id, places: news.places)
    }
    let id: RecordID = try store.unusedTitleID(for: ids, wanted: row.exportedID)
    guard let news = try news(in: row, for: id, beside: nil, gone: gone, deletions, history, store) else {
      return .waiting
    }
    let isOnlyRetold = news.viewings.new.isEmpty && news.viewings.deletedCount > 0
    let isEmpty = news.viewings.new.isEmpty && news.ratings.new.isEmpty && news.places.isEmpty
    if news.isOfDeletedTitle && (isOnlyRetold || isEmpty),
      try !isWantedAnew(row, since: deletions.moment(ofDeleting: gone))
    {
      remarks.noteDeleted(row)
      return .staysDeleted
    }
    // A namesake is saved, and the row has nothing for it.
    if isOnlyRetold && isEmpty && !row.isWanted { return .staysDeleted }
    try addTitle(id, for: row, news, ids: ids, joining: saved, isLinked: isLinked, with: recorder)
    return .written(title: id, places: news.places)
  }

  /// The row is compared only with what is proven to be its own, so that nothing is missing if a guess is taken back.
  /// Nil if it must wait for the other rows.
  private mutating func news(
    in row: ImportRow, for title: RecordID, beside own: Entry?, gone: [RecordID], _ deletions: UsersDeletions,
    _ history: FileHistory, _ store: Store
  ) throws -> News? {
    // A server's viewing that was undone stays away, although its title was only taken back.
    let undone: [RecordID] = if deletions.heedsUndonePlays { [title] } else { [] }
    let holders: [RecordID] = ((own?.titles.map(\.id) ?? undone) + gone).uniqued(by: \.self)
    var viewings: [ImportedViewing] = row.viewings.identified()
    if row.scope == .summary, let own { viewings = viewings.summarised(newTo: own.viewings) }
    var places: [ImportedPlace] = row.places
    if !places.isEmpty {
      let left: [ListEntry] = try deletions.records(under: holders)
      for entry in left where own?.listEntries(on: entry.list).isEmpty != false {
        places = try places.filter {
          try store.list(named: $0.name)?.id ?? TitleList.id(forName: $0.name) != entry.list
        }
      }
    }
    let deleted: [Viewing] = try deletions.records(under: holders)
    var merge = ViewingMerge(
      adding: viewings, to: title, beside: own?.viewings ?? [], deleted: deleted, mayCorrect: row.scope == .title,
      history: row.scope == .entry ? nil : history)
    guard !merge.isWaiting else { return nil }
    let evenings: DeletedEvenings? = try deletions.evenings(of: row, under: holders)
    if let evenings, !merge.new.isEmpty { merge.leaveOutThoseRetelling(evenings) }
    if row.hasEpisodes && !merge.leftOut.isEmpty { leftOut[title, default: []] += merge.leftOut }
    let news = News(
      viewings: merge,
      ratings: RatingMerge(
        adding: row, to: title, beside: own, deleted: try deletions.records(under: holders),
        outdated: merge.outdatedRatings),
      places: places, isOfDeletedTitle: merge.deletedCount > 0 ? evenings?.isTitleDeleted == true : !gone.isEmpty)
    remarks.note(news.viewings, news.ratings, placesLeftOut: row.places.count - places.count, of: row)
    if row.scope == .summary, let own { remarks.noteOtherLatestDay(inCSV: row, adding: merge.new, to: own) }
    return news
  }

  /// Whether it was put on a tracker's watchlist after it was deleted here.
  private func isWantedAnew(_ row: ImportRow, since deletion: Date?) -> Bool {
    guard row.isWanted, row.scope == .title, let added = row.added, let deletion else { return false }
    return added > deletion
  }

  /// `saved` is an entry that has one of the ids, but only by a guess. `isLinked` says whether any title has one.
  private mutating func addTitle(
    _ id: RecordID, for row: ImportRow, _ news: News, ids: [TitleID], joining saved: Entry?, isLinked: Bool,
    with recorder: ChangeRecorder
  ) throws {
    let store = recorder.store
    var title = Title(id: id, item: row.item, ids: ids, added: row.added ?? store.now())
    title.status = row.show.status?.rawValue
    title.rewatchingSince = row.show.rewatchingSince
    title.numbering = row.show.numbering?.rawValue
    title.episodeOrder = row.show.episodeOrder
    title.keptWithUnplaced = row.keptWithUnplaced
    title.isOnlyListed = !row.isWanted && news.viewings.new.isEmpty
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
    if let other = alike, remarks.areRatedApart(news.ratings, of: row, and: other) {
      if row.guess == nil { title.guess = [] }
      alike = nil
    }
    try store.keepFactsIfBetter(of: row, ids: ids + title.guess)
    let entry: Entry = entry(of: row, news, for: title, joining: alike)
    if isLinked || !title.guess.isEmpty {
      try recorder.apply(entry.addition + (alike?.leavingWatchlist(for: row, gaining: entry.viewings) ?? []))
    } else {
      try recorder.apply(addingLone: entry)
    }
    newTitles.append((title.id, alike != nil))
  }

  /// A new title gets all of its row even if it joins another, so that nothing is missing should they part.
  private func entry(of row: ImportRow, _ news: News, for title: Title, joining other: Entry?) -> Entry {
    var entry = Entry(title)
    entry.viewings = news.viewings.new
    entry.ratings = news.ratings.new
    let isToWatch = other?.viewings.isEmpty != false && (row.isWanted && !row.isWatched || row.watchAgain)
    if isToWatch || row.isTakenOffWatchlist || row.note != nil {
      var wish = ListEntry(of: title.id)
      wish.note = row.note
      wish.isTakenOff = row.isTakenOffWatchlist || !isToWatch
      entry.listEntries = [wish]
    }
    return entry
  }

  private mutating func edits(adding row: ImportRow, _ news: News, ids: [TitleID], to title: Title, of entry: Entry)
    -> [Edit]
  {
    var edits: [Edit] = title.edits { title in
      if title.item.isNameless { title.name = row.item.name }
      title.year = title.year ?? row.item.year
      // A day begins at another moment in each time zone.
      if let added = row.added, added < title.added - 26 * 3600 { title.added = added }
      // Blossom's own CSV lists guessed ids beside the others, which must not make proof of them.
      title.ids = title.ids.adding(ids.without(entry.ids))
      remarks.shows.fillIn(&title, of: entry, from: row)
    }
    edits += news.viewings.corrections + news.viewings.new.map(\.addition)
    edits += news.ratings.corrections + news.ratings.new.map(\.addition)
    edits += self.edits(addingWishOf: row, to: entry)
    guard !remarks.areRatedApart(news.ratings, of: row, and: entry) else {
      return edits + entry.provenPart(around: title).leavingWatchlist(for: row, gaining: news.viewings.new)
    }
    return edits + entry.leavingWatchlist(for: row, gaining: news.viewings.new)
  }

  /// Puts on To Watch what was only rated or listed until now, and adds the row's note there.
  private mutating func edits(addingWishOf row: ImportRow, to entry: Entry) -> [Edit] {
    guard let wish = entry.watchlistRecords.first else {
      var new = ListEntry(of: entry.lead.id)
      new.note = row.note
      let isWanted = row.isWanted && !row.isWatched && !row.isTakenOffWatchlist
      if isWanted && entry.isTakenOffWatchlist && entry.viewings.isEmpty { return [new.addition] }
      if row.note != nil { remarks.noteLeftOut(noteOf: row) }
      return []
    }
    guard let note = row.note, !entry.watchlistRecords.contains(where: { $0.note == note }) else { return [] }
    if wish.note != nil { remarks.noteDiffering(noteOf: row) }
    return wish.edits { $0.note = $0.note ?? note }
  }
}

extension Entry {
  /// Takes it off the watchlist if the row is the first to say that it was watched.
  fileprivate func leavingWatchlist(for row: ImportRow, gaining new: [Viewing]) -> [Edit] {
    let isSeenWhole = row.scope != .summary && new.contains(where: \.isOfWholeTitle)
    let isNews = viewings.isEmpty || isSeenWhole && !isWatched
    guard !new.isEmpty, !row.watchAgain, isNews else { return [] }
    return leavingWatchlist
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
