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

  var notes: [String] {
    keptRatings.lines { "\(counted($0, "more rating")) in the file differ from yours, which were kept." }
      + keptApart.lines { "\(counted($0, "more title")) were kept apart for the same reason." }
  }

  /// Rows are written in the order of their titles' ids, which is the tables' order and much the quickest.
  /// Their times still follow the file. Bare names go last, since they may mean any of the other rows.
  mutating func write(_ rows: [ImportRow], with recorder: ChangeRecorder, progress: (_ done: Int) -> Void) throws {
    let ids: [Int] = rows.map { RecordID(forTitleWith: $0.provenIDs).number }
    let byID: [Int] = rows.indices.sorted { ids[$0] < ids[$1] }
    var done: Int = 0
    try recorder.store.writeOutOfOrder(byID.filter { !rows[$0].isBareName } + byID.filter { rows[$0].isBareName }) {
      if done % 500 == 0 { progress(done) }
      done += 1
      try write(rows[$0], with: recorder)
    }
  }

  private mutating func write(_ row: ImportRow, with recorder: ChangeRecorder) throws {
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
    newTitles.append((title.id, alike != nil))
  }

  /// A new title gets all of its row even if it joins another, so that nothing is missing should they part.
  private func entry(of row: ImportRow, for title: Title, joining other: Entry?) -> Entry {
    var entry = Entry(title)
    entry.viewings = row.viewings.map { $0.record(of: title.id) }.uniqued(by: \.id)
    if let rating = row.rating { entry.ratings = [Rating(of: title.id, value: rating)] }
    let isToWatch: Bool = other?.isWatched != true && (!row.isWatched || row.watchAgain)
    if isToWatch { entry.listEntries = [ListEntry(of: title.id)] }
    return entry
  }

  /// The row is compared only with what is proven to be its own, for the same reason.
  private mutating func edits(adding row: ImportRow, ids: [TitleID], to title: Title, of entry: Entry) -> [Edit] {
    let own: Entry = entry.provenPart(around: title)
    var edits: [Edit] = title.edits { title in
      if title.item.isNameless { title.name = row.item.name }
      title.year = title.year ?? row.item.year
      title.added = min(title.added, row.added ?? title.added)
      // Blossom's own CSV lists guessed ids beside the others, which must not make proof of them.
      title.ids = title.ids.adding(ids.without(entry.ids))
    }
    edits += Self.edits(adding: row.viewings, to: title.id, beside: own.viewings.filter(\.isOfWholeTitle))
    if let rating = row.rating, let yours = own.rating, rating != yours {
      keptRatings.add("\(row.item.name.quoted) is rated \(rating) in the file. Your rating of \(yours) was kept.")
    } else if let rating = row.rating, own.rating == nil {
      edits.append(Rating(of: title.id, value: rating).addition)
      if isRatedApart(row, from: entry) { return edits + own.leavingWatchlist(for: row) }
    }
    return edits + entry.leavingWatchlist(for: row)
  }

  /// Whether the two have different ratings, so that a guess cannot join them. The user is told.
  private mutating func isRatedApart(_ row: ImportRow, from entry: Entry) -> Bool {
    guard let own = row.rating, let other = entry.rating, own != other else { return false }
    keptApart.add(
      "\(row.item.name.quoted) is rated \(own) in the file and \(other) here. Only their names say that they are one "
        + "film, so both are kept.")
    return true
  }

  /// A viewing is known if the title has as many on that day. A lone vague one gives way to the first with a real day.
  private static func edits(adding viewings: [ImportedViewing], to title: RecordID, beside known: [Viewing]) -> [Edit] {
    let byDay: [Day?: [Viewing]] = Dictionary(
      grouping: known.sorted { $0.header.created < $1.header.created }, by: \.day)
    var ids = Set(known.map(\.id))
    var vague: Viewing? = known.count == 1 ? known.first(where: \.isVague) : nil
    if viewings.contains(where: { $0.day == vague?.day }) { vague = nil }
    var edits: [Edit] = []
    for viewing in viewings where !viewing.saysOnlyWatched || known.isEmpty || viewings.count > 1 {
      if let same = byDay[viewing.day]?[safe: viewing.repetition] {
        edits += same.edits { same in
          same.rating = same.rating ?? viewing.rating
          same.isDayEstimated = same.isDayEstimated && viewing.isDayEstimated
        }
        continue
      }
      var new: Viewing = viewing.record(of: title)
      guard ids.insert(new.id).inserted else { continue }
      if !new.isVague, let replaced = vague.take() {
        new.rating = new.rating ?? replaced.rating
        new.note = replaced.note
        edits.append(replaced.deletion)
      }
      edits.append(new.addition)
    }
    return edits
  }
}

extension Entry {
  /// Takes it off the watchlist if the row is the first to say that it was watched.
  fileprivate func leavingWatchlist(for row: ImportRow) -> [Edit] {
    guard row.isWatched, !row.watchAgain, !isWatched else { return [] }
    return watchlistEntries.map(\.deletion)
  }
}

extension ImportedViewing {
  fileprivate func record(of title: RecordID) -> Viewing {
    var viewing = Viewing(of: title, on: day, id: Viewing.importedID(of: title, on: day, repetition: repetition))
    viewing.isDayEstimated = isDayEstimated
    viewing.rating = rating
    return viewing
  }
}
