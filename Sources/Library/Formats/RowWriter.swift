import Catalog
import Platform

/// Writes a file's rows as records. It only ever adds to what is saved, so running it again adds nothing.
struct RowWriter {
  /// The titles that the rows made, with whether each joined something that was saved or met before.
  private(set) var newTitles: [(id: RecordID, isJoined: Bool)] = []
  /// The title of each row that was there already.
  private(set) var knownTitles: [RecordID] = []
  private var keptRatings: CappedNotes = .init()
  private var keptApart: CappedNotes = .init()
  private var ratingsNoted: Set<RecordID> = []

  var notes: [String] {
    keptRatings.lines { "\(counted($0, "more rating")) in the file differ from yours, which were kept." }
      + keptApart.lines { "\(counted($0, "more title")) were kept apart for the same reason." }
  }

  mutating func write(_ row: ImportRow, with recorder: ChangeRecorder) throws {
    let store: Store = recorder.store
    var ids: [TitleID] = row.provenIDs
    var saved: Entry?
    let isLinked: Bool = try ids.contains { try !store.titles(with: $0).isEmpty }
    if isLinked {
      ids = try store.withoutMisleadingLocalID(ids)
      saved = try store.entry(withAnyOf: ids)
    }
    if let saved, let title = saved.title(provenBy: ids) {
      try recorder.apply(edits(adding: row, ids: ids, to: title, of: saved))
      try store.keepFactsIfBetter(of: row, ids: ids)
      return knownTitles.append(title.id)
    }
    var title = Title(id: try store.unusedTitleID(for: ids), item: row.item, ids: ids, added: row.added ?? store.now())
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
    if let own = row.rating, let other = alike?.rating, own != other {
      keptApart.add(
        "\(row.item.name.quoted) is rated \(own) in the file and \(other) here. Only their names say that they are one "
          + "film, so both are kept.")
      title.guess = []
      alike = nil
    }
    try store.keepFactsIfBetter(of: row, ids: ids + title.guess)
    let entry: Entry = entry(of: row, for: title, joining: alike)
    if isLinked || !title.guess.isEmpty {
      let isNowWatched: Bool = row.isWatched && !row.watchAgain && alike?.isWatched == false
      let leaving: [ListEntry] = isNowWatched ? alike?.watchlistEntries ?? [] : []
      try recorder.apply(entry.addition + leaving.map(\.deletion))
    } else {
      try recorder.apply(addingLone: entry)
    }
    newTitles.append((title.id, alike != nil))
  }

  /// A new title gets all of its row even if it joins another, so that nothing is missing should they part.
  private func entry(of row: ImportRow, for title: Title, joining other: Entry?) -> Entry {
    let wasWatched: Bool = other?.isWatched == true
    var entry = Entry(title)
    for var viewing in row.viewings {
      if viewing.isDayAStandIn && wasWatched { viewing.day = nil }
      entry.viewings.append(viewing.record(of: title.id))
    }
    if let rating = row.rating { entry.ratings = [Rating(of: title.id, value: rating)] }
    if !wasWatched && (!row.isWatched || row.watchAgain) { entry.listEntries = [ListEntry(of: title.id)] }
    return entry
  }

  private mutating func edits(adding row: ImportRow, ids: [TitleID], to title: Title, of entry: Entry) -> [Edit] {
    var edits: [Edit] = title.edits { title in
      if title.item.isNameless { title.name = row.item.name }
      title.year = title.year ?? row.item.year
      title.added = min(title.added, row.added ?? title.added)
      title.ids = title.ids.adding(ids)
    }
    edits += Self.edits(adding: row.viewings, to: title.id, of: entry)
    if row.isWatched && !entry.isWatched && !row.watchAgain { edits += entry.watchlistEntries.map(\.deletion) }
    guard let rating = row.rating else { return edits }
    guard let own = entry.rating else { return edits + [Rating(of: title.id, value: rating).addition] }
    if own != rating, ratingsNoted.insert(entry.lead.id).inserted {
      keptRatings.add("\(row.item.name.quoted) is rated \(rating) in the file. Your rating of \(own) was kept.")
    }
    return edits
  }

  /// A viewing is known if the entry has as many on that day. One whose day was unknown learns it.
  private static func edits(adding viewings: [ImportedViewing], to title: RecordID, of entry: Entry) -> [Edit] {
    let known: [Viewing] = entry.distinctViewings
    var undated: [Viewing] = viewings.contains { $0.day == nil } ? [] : known.filter { $0.day == nil }
    var edits: [Edit] = []
    for viewing in viewings {
      let saysOnlyWatched: Bool = viewing.isDayAStandIn || viewing.day == nil && viewings.count == 1
      if saysOnlyWatched && viewing.repetition == 0 && viewing.rating == nil && !known.isEmpty { continue }
      if let same = known.filter({ $0.day == viewing.day })[safe: viewing.repetition] {
        edits += same.edits { $0.rating = $0.rating ?? viewing.rating }
      } else if known.count == 1, let vague = undated.popLast() {
        edits += vague.edits { $0.day = viewing.day }
        edits += vague.edits { $0.rating = $0.rating ?? viewing.rating }
      } else {
        edits.append(viewing.record(of: title).addition)
      }
    }
    return edits
  }
}

extension ImportedViewing {
  fileprivate func record(of title: RecordID) -> Viewing {
    var viewing = Viewing(of: title, on: day, id: Viewing.importedID(of: title, on: day, repetition: repetition))
    viewing.rating = rating
    return viewing
  }
}

extension Store {
  /// A local id says only a name and a year, so it gives way where a row's other ids know better.
  fileprivate func withoutMisleadingLocalID(_ given: [TitleID]) throws -> [TitleID] {
    let firm: [TitleID] = given.filter { !$0.isLocal }
    guard let mark = firm.last?.text, firm.count < given.count else { return given }
    let owner: Entry? = try entry(withAnyOf: firm)
    if let owner, owner.title(provenBy: firm) != nil {
      return try given.filter { id in
        try !id.isLocal || lead(withID: id) == nil && !Identity.areDifferent([id], owner.ids)
      }
    }
    return try given.map { id in
      guard id.isLocal, let holder = try entry(withAnyOf: [id]), Identity.areDifferent(holder.provenIDs, firm),
        let own = id.itemID
      else { return id }
      return TitleID(own.twin(toldApartBy: mark))
    }
  }

  fileprivate func namesake(of row: ImportRow, ids: [TitleID]) throws -> Entry? {
    var found: ListedEntry? = try namesake(of: row.item, ids: ids)
    if found == nil, row.isBareName, row.item.id.source == .local, row.item.isAmbiguous != true {
      found = try onlyTitle(named: row.item.name, ids: ids)
    }
    return try found.flatMap { try entry(holding: $0.lead) }
  }

  /// Most rows have only a name and a year, which the record holds. What a file says never replaces a service's word.
  fileprivate func keepFactsIfBetter(of row: ImportRow, ids: [TitleID]) throws {
    var bare = Item(id: row.item.id, name: row.item.name, year: row.item.year)
    bare.aliases = row.item.aliases
    guard row.item != bare, ids.contains(TitleID(row.item.id)) else { return }
    if let kept = try facts(withAnyOf: ids), kept.item.standing >= row.item.standing { return }
    try keepFacts(of: row.item)
    try relist(titlesWith: ids)
  }
}
