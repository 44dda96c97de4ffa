import Catalog
import Library
import Platform

/// What the readers have taken from the files so far.
final class ImportDraft {
  /// A rating that was given at a viewing.
  private struct DatedRating {
    let day: Day?
    let value: Int
    let witness: String?
  }

  let log: ReadingLog = .init()
  /// As the user gave it.
  let dateOrder: DateOrder?
  /// These join the batch last, since only all of them together show which are namesakes.
  var rows: [ImportRow] = []
  var batch: ImportBatch = .init()
  private var diaryEntries: [Int] = []

  init(dateOrder: DateOrder?) { self.dateOrder = dateOrder }

  /// Names the witness of all that `read` adds.
  func attributing(to witness: String, read: () throws(FileError) -> Void) throws(FileError) {
    let firstRow = rows.count
    let firstLoose = batch.looseEpisodes.count
    try read()
    for index in firstRow..<rows.count { rows[index].attribute(to: witness) }
    for index in firstLoose..<batch.looseEpisodes.count { batch.looseEpisodes[index].viewing.witness = witness }
  }

  func add(_ row: ImportRow) throws(FileError) {
    try log.countRow()
    rows.append(row)
  }

  /// Returns the name that the list goes by, or nil if it can't be a list's.
  @discardableResult
  func add(_ list: ImportedList) throws(FileError) -> String? {
    let name: String
    do { name = try ListName.checked(list.name) } catch {
      log.oddValues.add("The list \(list.name.quoted) was left out. \(error)")
      return nil
    }
    let key: String = ListName.key(of: name)
    if let known = batch.lists[key] { return known.name }
    guard batch.lists.count < ImportBatch.listLimit else { throw .tooManyLists }
    var description: String? = list.description?.trimmed.nonEmpty
    if description?.isTooLongToKeep == true {
      description = nil
      log.oddValues.add(
        "The description of the list \(name.quoted) is longer than 100,000 characters, so it was left out.")
    }
    batch.lists[key] = ImportedList(name: name, description: description)
    return name
  }

  /// Makes these rows a diary's: each is a viewing with that day's rating, even if a film comes twice on one day.
  func makeDiary(of indices: some Sequence<Int>) {
    for index in indices where rows[index].isWatched {
      diaryEntries.append(index)
      if let rating = rows[index].rating.take() { rows[index].viewings[0].rating = rating }
    }
  }

  func finish() -> ImportBatch {
    let twins: CappedNotes = rows.separateTwins()
    numberDiaryEntries()
    var ratings: [Int: [DatedRating]] = [:]
    rows.reverse()
    while var row = rows.popLast() {
      if row.scope == .title { row.attribute(to: Origin.ownFile) }
      let rating: DatedRating? = Self.takeDatedRating(from: &row)
      let index: Int = batch.add(row)
      if let rating { ratings[index, default: []].append(rating) }
    }
    for index in batch.rows.indices {
      Self.settle(ratings[index] ?? [], in: &batch.rows[index])
      if batch.rows[index].watchAgain { batch.rows[index].isWanted = true }
      if !batch.rows[index].isWatched { batch.rows[index].watchAgain = false }
    }
    batch.report = log.report
    batch.report.notes += log.oddValues.lines { "\(counted($0, "more value")) could not be read." }
    batch.report.notes += twins.lines { "\(counted($0, "more name")) stood for several films, which were kept apart." }
    if batch.rows.isEmpty && batch.report.skipped.isEmpty && batch.looseEpisodes.isEmpty {
      batch.report.notes.append("The file holds no titles.")
    }
    return batch
  }

  private func numberDiaryEntries() {
    var counts: [String: Int] = [:]
    for index in diaryEntries {
      let key = "\(rows[index].item.id) \(rows[index].watchedOn?.description ?? "")"
      rows[index].viewings[0].repetition = counts[key, default: 0]
      counts[key, default: 0] += 1
    }
  }

  /// A rating beside a day is that viewing's. Blossom's own exports say themselves whether the title has one.
  private static func takeDatedRating(from row: inout ImportRow) -> DatedRating? {
    guard row.scope == .title, let viewing = row.viewings.only, viewing.episode == nil else { return nil }
    if row.watchedOn != nil && viewing.rating == nil { row.viewings[0].rating = row.rating }
    guard let value = row.viewings[0].rating else { return nil }
    if row.rating == value { row.rating = nil }
    return DatedRating(day: row.watchedOn, value: value, witness: row.ratedBy)
  }

  /// A title with no rating of its own gets the latest.
  private static func settle(_ ratings: [DatedRating], in row: inout ImportRow) {
    let latestDay: Day? = ratings.compactMap(\.day).max()
    let latest: DatedRating? = if latestDay == nil { ratings.first } else { ratings.last { $0.day == latestDay } }
    guard row.rating == nil, let latest else { return }
    row.rating = latest.value
    // A diary alone must not correct what the same service's list of ratings said.
    row.ratedBy = latest.witness.map { $0 == Origin.ownFile ? $0 : $0 + " diary" }
  }
}
