import Platform

/// Repairs what goes wrong when two changes, each right in its own library, are put together.
///
/// A repair is timed by the changes that caused it, and not by the clock. So every library makes the same one, and
/// whatever the user has done since, anywhere, outweighs it.
extension Merge {
  func repair() throws {
    for title in touchedTitles.sorted() { try settleDeletion(ofTitle: title) }
    for list in touchedLists.sorted() { try settleDeletion(ofList: list) }
    if !touchedLists.isEmpty { try partListsOfOneName() }
    try settleCopies()
    for title in touchedTitles.sorted() {
      guard var entry = try store.entry(holding: title) else { continue }
      // Each of these changes the entry.
      for step in [partTwins, keepChoices, joinNamesake, dropEchoes] where try step(entry) {
        entry = try store.entry(holding: title) ?? entry
      }
      try showLatestRating(of: entry)
      try takeOffWatchlist(entry)
      try putOnUsersDays(entry.viewings.filter { $0.header.title == title })
      if !entry.hasHistory { try takeBackIfOnlyEchoed(title) }
    }
  }

  private func settleDeletion(ofTitle id: RecordID) throws {
    guard let title = try deletedRecord(id, in: Title.table) else { return }
    let held: [TimedRecord] = try RecordTable.filedUnderTitle.flatMap {
      try store.timedRecords(in: $0, where: "title = ? AND NOT deleted", [id.number])
    }
    try settleDeletion(of: title, holding: held)
  }

  private func settleDeletion(ofList id: RecordID) throws {
    guard let list = try deletedRecord(id, in: TitleList.table) else { return }
    try settleDeletion(
      of: list, holding: store.timedRecords(in: ListEntry.table, where: "list = ? AND NOT deleted", [id.number]))
  }

  /// The title or list with this id, if it is deleted.
  private func deletedRecord(_ id: RecordID, in table: RecordTable) throws -> TimedRecord? {
    let address = RecordAddress(table: table, title: id, id: id)
    guard let record = try store.timedRecord(at: address), record.isDeleted else { return nil }
    return record
  }

  /// Deleting a title or a list deletes each record that it is seen to hold. So any that is left was not seen, and
  /// brings it back. A mere place on To Watch does so only if it is later than the deletion.
  private func settleDeletion(of parent: TimedRecord, holding records: [TimedRecord]) throws {
    guard let latest = records.map(\.lifeTime).max() else { return }
    let isOnlyToWatch = records.allSatisfy { $0.isOnWatchlist && $0.note == nil }
    let isWantedSince = records.contains { $0.lifeTime >= parent.lifeTime && $0["is_taken_off"] == .null }
    guard isOnlyToWatch && !isWantedSince else {
      return try mend(parent.setting(deleted: false, at: max(latest, parent.lifeTime)))
    }
    for record in records { try mend(record.setting(deleted: true, at: max(record.lifeTime + 1, parent.lifeTime))) }
  }

  /// A list is found by its name, so the later of two gets a number.
  private func partListsOfOneName() throws {
    let lists: [TitleList] = try store.namedLists().sorted(by: TitleList.isOlder)
    var taken = Set<String>(lists.map { ListName.key(of: $0.name) })
    var met: Set<String> = []
    for list in lists where !met.insert(ListName.key(of: list.name)).inserted {
      var number = 2
      while !taken.insert(ListName.key(of: "\(list.name) \(number)")).inserted { number += 1 }
      try mend(list.address) { $0.setting("name", to: "\(list.name) \(number)".stored) }
    }
  }

  /// Two libraries give the same local id to two films of one name and year, if each has only one of them.
  private func partTwins(in entry: Entry) throws -> Bool {
    var hasChanged = false
    for (index, title) in entry.titles.enumerated() where !title.isChosen {
      guard let ids = Identity.ids(parting: title, from: entry.titles.prefix(index)) else { continue }
      try mend(title.address) { $0.setting(TimedRecord.idsColumn, to: ids.stored) }
      hasChanged = true
    }
    return hasChanged
  }

  /// One library guessed at a title while the user matched it in another.
  private func keepChoices(in entry: Entry) throws -> Bool {
    let overruled: [Title] = entry.titles.filter { $0.isChosen && !$0.guess.isEmpty }
    for title in overruled {
      try mend(title.address) { $0.setting("guess", to: "".stored).setting("doubt", to: .null) }
    }
    return !overruled.isEmpty
  }

  /// A title that arrives from one source is taken for its saved namesake from another, as it would be if saved here.
  private func joinNamesake(of entry: Entry) throws -> Bool {
    let title = entry.lead
    let item = title.item
    guard newTitles.contains(title.id), entry.otherTitles.isEmpty, title.guess.isEmpty, !title.isChosen,
      !title.isAmbiguous, item.id.source != .local
    else { return false }
    guard let namesake = try store.namesake(of: item, ids: title.ids, apartFrom: title.id),
      namesake.standing > .placeholder, let other = try store.entry(holding: namesake.lead),
      !other.titles.allSatisfy({ newTitles.contains($0.id) }), Identity.mayGuess(joining: entry, to: other)
    else { return false }
    try mend(title.address) { $0.setting("guess", to: other.ids.stored) }
    return true
  }

  /// Undoing the later import takes its corrections back, as it would if both had been made here.
  private func settleCopies() throws {
    for (edits, cause) in try copies.corrections(in: store) {
      let stepsBefore: Int = try recorder.key.map(store.lastStep) ?? 0
      for case .correct(let edit) in edits {
        try mend(edit.address) { $0.setting(edit.column, to: edit.value) }
      }
      guard let sync = recorder.key, let imported = try store.ownChange(thatImported: cause) else { continue }
      try store.moveInverses(of: sync, after: stepsBefore, to: imported)
    }
  }

  /// Another machine may hear from a media server of what was played here, before it hears that that was taken back.
  private func dropEchoes(in entry: Entry) throws -> Bool {
    guard entry.viewings.contains(where: \.isOfServer) else { return false }
    let holders: [RecordID] = entry.titles.map(\.id) + entry.ids.map { RecordID(forTitleWith: [$0]) }
    var evenings = DeletedEvenings(deleted: try holders.uniqued(by: \.self).flatMap(store.deletedPlays))
    let heard: [Viewing] = try entry.viewings.filter { viewing in
      guard viewing.isOfServer, let start = viewing.instant,
        evenings.deleted.compactMap(\.instant).contains(where: {
          Origin.isOneSitting($0, start, toldBy: viewing.witness)
        })
      else { return false }
      // One that the user has edited or brought back is wanted.
      return try store.timedRecord(at: viewing.address)?.time(of: FieldEdit.deletedColumn) == 0
    }
    guard !heard.isEmpty else { return false }
    let keys = Set<ViewingKey>(heard.map(\.key))
    evenings.live = entry.viewings.filter { !keys.contains($0.key) }
    evenings.index = try store.guide(of: entry).map { EpisodeIndex($0.episodes) }
    let echoes: Set<ViewingKey> = evenings.retold(among: heard)
    for echo in heard where echoes.contains(echo.key) {
      try mend(echo.address) { $0.setting(deleted: true, at: $0.lifeTime + 1) }
    }
    return !echoes.isEmpty
  }

  /// A title that was undone outlasts that if another library saved it too, but not if only for a server's viewing that
  /// has gone.
  private func takeBackIfOnlyEchoed(_ id: RecordID) throws {
    let address = RecordAddress(table: Title.table, title: id, id: id)
    guard let title = try store.timedRecord(at: address), title.hasOutlastedUndo, try !store.holdsRecords(address),
      try (store.usersDeletions(under: [id]) as [Viewing]).contains(where: \.isOfServer)
    else { return }
    var undone: TimedRecord = title.setting(deleted: true, at: title.lifeTime + 1)
    undone.times[TimedRecord.takenBackField] = undone.lifeTime
    try mend(undone)
  }

  /// Each of an entry's titles can have a rating, and the one that shows need not be the one that was given last.
  private func showLatestRating(of entry: Entry) throws {
    guard entry.ownRatings.count > 1, let shown = entry.shownRating else { return }
    let ratings: [TimedRecord] = try entry.ownRatings.compactMap { try store.timedRecord(at: $0.address) }
    guard let latest = ratings.max(by: { $0.time(of: "value") < $1.time(of: "value") }) else { return }
    try mend(shown.address) { record in
      guard record.time(of: "value") < latest.time(of: "value") else { return record }
      return record.setting("value", to: latest["value"], at: latest.time(of: "value"))
    }
  }

  /// Takes a title off To Watch if it was there only because this library had not yet heard that it was watched.
  private func takeOffWatchlist(_ entry: Entry) throws {
    let watched: [RecordID] = entry.viewings.filter(\.isOfWholeTitle).map(\.header.title)
    guard !watched.isEmpty, watched.allSatisfy(newlyWatched.contains),
      !entry.titles.contains(where: { wanted.contains($0.id) })
    else { return }
    for wish in entry.watchlistEntries where wish.note == nil && wish.returnedOn == nil {
      try mend(wish.address) { $0.setting(deleted: true, at: $0.lifeTime + 1) }
    }
  }

  /// Gives this machine's zone to what a server imported. It is written into the records, and so reaches the server too.
  private func putOnUsersDays(_ viewings: [Viewing]) throws {
    var mended: [TimedRecord] = []
    for viewing in viewings where viewing.instant != nil {
      var placed = viewing
      // One library may have given it a zone while another corrected its instant, and the old day may have won.
      if try hasLostItsDay(viewing) { placed.correctDay(to: viewing.instant?.day) }
      placed.takeUsersZone()
      placed.leaveDayInGMT()
      guard placed != viewing, var record = try store.timedRecord(at: viewing.address) else { continue }
      if placed.day != viewing.day && record.hasDayTypedInStore2 {
        placed = viewing
        placed.edited.insert(.day)
      }
      for case .set(let edit) in viewing.edits({ $0 = placed }) { record = record.setting(edit.column, to: edit.value) }
      mended.append(record)
    }
    if !mended.isEmpty { try write(mended, isRepair: true) }
  }

  /// Whether its instant has been corrected to one that falls on its day nowhere.
  private func hasLostItsDay(_ viewing: Viewing) throws -> Bool {
    guard let instant = viewing.instant, let day = viewing.day, !viewing.isVague, !viewing.edited.contains(.day),
      day != instant.day, !instant.possibleDays.contains(day), let record = try store.timedRecord(at: viewing.address)
    else { return false }
    return record.time(of: "instant") > 0
  }

  private func mend(_ record: TimedRecord) throws { try write([record], isRepair: true) }

  private func mend(_ address: RecordAddress, _ change: (TimedRecord) -> TimedRecord) throws {
    if let record = try store.timedRecord(at: address) { try mend(change(record)) }
  }
}

extension TimedRecord {
  /// Store 2 did not mark a viewing as edited. But only the user's edits are timed by the clock, and an undo of an
  /// import times the instant too.
  fileprivate var hasDayTypedInStore2: Bool { time(of: "day") > created && time(of: "instant") < created }
}
