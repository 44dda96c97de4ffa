import Platform

/// What the user is to be told of the rows that were not simply added.
struct RowRemarks {
  var shows: ShowMerge = .init()
  private(set) var correctedCount: Int = 0
  private(set) var deletedCount: Int = 0
  private var keptRatings: CappedNotes = .init()
  private var keptApart: CappedNotes = .init()
  private var keptViewings: CappedNotes = .init()
  private var unplacedNotes: CappedNotes = .init()
  private var corrected: CappedNotes = .init()
  private var deletedTitles: CappedNotes = .init()

  var notes: [String] {
    keptRatings.lines { "\(counted($0, "more rating")) in the file differ from yours, which were kept." }
      + keptApart.lines { "\(counted($0, "more title")) were kept apart for the same reason." }
      + keptViewings.lines { "\(counted($0, "more viewing")) in the file differ from yours, which were kept." }
      + unplacedNotes.lines { "\(counted($0, "more note")) were left out in the same way." }
      + corrected.lines { "\(counted($0, "more title")) were corrected in the same way." }
      + deletedTitles.lines { "\(counted($0, "more title")) stay deleted." }
      + shows.notes.lines { "There are \(counted($0, "more remark")) like these about shows." }
  }

  mutating func note(_ viewings: ViewingMerge, _ ratings: RatingMerge, placesLeftOut: Int, of row: ImportRow) {
    deletedCount += viewings.deletedCount + ratings.deletedCount + placesLeftOut
    let corrections: Int = viewings.correctedCount + ratings.corrections.count
    correctedCount += corrections
    if corrections > 0 { corrected.add("\(row.item.name.quoted) now has the day or rating that it has in the file.") }
    for (told, kept) in ratings.differing { noteKeeping(kept, against: told, of: row) }
    for viewing in viewings.differing {
      let episode: String = viewing.reference.map { " \($0)" } ?? ""
      let day: String = viewing.day?.description ?? "an unknown day"
      keptViewings.add(
        "The viewing of \(row.item.name.quoted)\(episode) on \(day) has another day, rating or note in the file. "
          + "Yours was kept.")
    }
  }

  mutating func noteDeleted(_ row: ImportRow) {
    deletedCount += 1
    deletedTitles.add("\(row.item.name.quoted) stays deleted.")
  }

  mutating func noteLeftOut(noteOf row: ImportRow) {
    unplacedNotes.add(
      "\(row.item.name.quoted) is not on To Watch, so the note that the file has for it there was left out.")
  }

  mutating func noteDiffering(noteOf row: ImportRow) {
    unplacedNotes.add("\(row.item.name.quoted) has another note in the file. Yours was kept.")
  }

  /// Whether the row's new rating keeps a guess from joining it to the entry. The user is told if the two differ.
  mutating func areRatedApart(_ ratings: RatingMerge, of row: ImportRow, and entry: Entry) -> Bool {
    guard let own = ratings.new.first(where: \.isOfWholeTitle), let other = entry.shownRating, own.value != other.value
    else { return false }
    guard Identity.areRatedApart([own, other]) else {
      if own.witness != nil { noteKeeping(other, against: own, of: row) }
      return false
    }
    keptApart.add(
      "\(row.item.name.quoted) is rated \(own.value) in the file and \(other.value) here. Only their names say that "
        + "they are one film, so both are kept. If they are, press m on one in Downloads to join them.")
    return true
  }

  private mutating func noteKeeping(_ kept: Rating, against told: Rating, of row: ImportRow) {
    let part: String = told.season.map { "Season \($0) of " } ?? ""
    keptRatings.add(
      "\(part)\(row.item.name.quoted) is rated \(told.value) in the file. Your rating of \(kept.value) was kept.")
  }
}
