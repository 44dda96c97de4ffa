import Catalog
import Platform

/// What the user is to be told of the rows that were not simply added.
struct RowRemarks {
  var shows: ShowMerge = .init()
  var onMisreadTitles: [String] = []
  private(set) var correctedCount: Int = 0
  private(set) var deletedCount: Int = 0
  private var keptRatings: CappedNotes = .init()
  private var keptApart: CappedNotes = .init()
  private var keptViewings: CappedNotes = .init()
  private var unplacedNotes: CappedNotes = .init()
  private var corrected: CappedNotes = .init()
  private var moved: CappedNotes = .init()
  private var joined: CappedNotes = .init()
  private var perhapsDoubled: CappedNotes = .init()
  private var deletedTitles: CappedNotes = .init()
  private var respelt: CappedNotes = .init()

  var notes: [String] {
    keptRatings.lines { "\(counted($0, "more rating")) in the file differ from yours, which were kept." }
      + keptApart.lines { "\(counted($0, "more title")) were kept apart for the same reason." }
      + keptViewings.lines { "\(counted($0, "more viewing")) in the file differ from yours, which were kept." }
      + unplacedNotes.lines { "\(counted($0, "more note")) were left out in the same way." }
      + corrected.lines { "\(counted($0, "more title")) were corrected in the same way." }
      + notesOnDays
      + respelt.lines { "\(counted($0, "more title")) left the file in the same way." }
      + onMisreadTitles
      + deletedTitles.lines { "\(counted($0, "more title")) stay deleted." }
      + shows.notes.lines { "There are \(counted($0, "more remark")) like these about shows." }
  }

  private var notesOnDays: [String] {
    moved.lines { "\(counted($0, "more viewing")) were moved in the same way." }
      + joined.lines { "\(counted($0, "more title")) had such copies." }
      + perhapsDoubled.lines { "\(counted($0, "more viewing")) may be in the diary twice in the same way." }
  }

  mutating func note(_ viewings: ViewingMerge, _ ratings: RatingMerge, placesLeftOut: Int, of row: ImportRow) {
    deletedCount += viewings.deletedCount + ratings.deletedCount + placesLeftOut
    let corrections: Int = viewings.correctedCount + ratings.corrections.count
    correctedCount += corrections
    if corrections > 0 {
      corrected.add("\(row.item.name.quoted) now has the day, rating or note that it has in the file.")
    }
    noteDays(in: viewings, of: row)
    for (told, kept) in ratings.differing { noteKeeping(kept, against: told, of: row) }
    for viewing in viewings.differing {
      keptViewings.add(
        "The viewing of \(Self.name(of: viewing, in: row)) on \(Self.words(for: viewing.day)) has another day, rating or note in "
          + "the file. Yours was kept.")
    }
  }

  /// Blossom's CSV may have a day that this library never had for the title, as after an edit in a spreadsheet.
  mutating func noteOtherLatestDay(inCSV row: ImportRow, adding new: [Viewing], to own: Entry) {
    guard row.item.kind == .movie, let day = row.watchedOn, new.contains(where: { $0.day == day }),
      let latest = own.distinctViewings.last(where: { !$0.isVague }), latest.witness != Origin.blossomCSV
    else { return }
    // Only an export of this very entry has its moment of adding.
    guard row.added == own.added, day < latest.dayOfImport, !own.viewings.contains(where: { $0.isOrWas(on: day) })
    else { return }
    notePerhapsDoubled(latest, on: day, of: row)
  }

  mutating func note(_ titles: [RespeltTitle]) {
    for title in titles {
      respelt.add(
        "\(title.old.quoted) has left the file, and \(title.new.quoted) is new on its day. Both are kept. "
          + "If they are one, delete the first in Downloads.")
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

  mutating func noteDiffering(noteOf name: String, onList list: String, wasDeleted: Bool) {
    let outcome: String = if wasDeleted { "You deleted it, so it was left out" } else { "Yours differs, and was kept" }
    unplacedNotes.add("The file has a note on \(name.quoted) in \(list.quoted). \(outcome).")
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

  private mutating func noteDays(in viewings: ViewingMerge, of row: ImportRow) {
    correctedCount += viewings.movedDays.count + viewings.joinedCount
    for (record, day) in viewings.movedDays {
      moved.add(
        "\(Self.name(of: record, in: row)) was moved from \(Self.words(for: record.day)) to \(Self.words(for: day)), "
          + "which the file has in its place.")
    }
    if viewings.joinedCount > 0 {
      joined.add(
        "\(row.item.name.quoted) had \(counted(viewings.joinedCount, "viewing")) twice, from imports in two time zones. "
          + "Each now counts once.")
    }
    for (record, day) in viewings.perhapsDoubled { notePerhapsDoubled(record, on: day, of: row) }
  }

  private mutating func notePerhapsDoubled(_ record: Viewing, on day: Day?, of row: ImportRow) {
    perhapsDoubled.add(
      "\(Self.name(of: record, in: row)) is on \(Self.words(for: day)) in the file, and was on "
        + "\(Self.words(for: record.day)) before. \(ChangedDay.advice)")
  }

  private static func name(of viewing: Viewing, in row: ImportRow) -> String {
    guard let episode = viewing.reference else { return row.item.name.quoted }
    return "\(row.item.name.quoted) \(episode)"
  }

  private static func words(for day: Day?) -> String { day?.description ?? "an unknown day" }

  private mutating func noteKeeping(_ kept: Rating, against told: Rating, of row: ImportRow) {
    let part: String = told.season.map { "Season \($0) of " } ?? ""
    keptRatings.add(
      "\(part)\(row.item.name.quoted) is rated \(told.value) in the file. Your rating of \(kept.value) was kept.")
  }
}
