import Platform

/// One rating or note, as it was given at one time.
///
/// Whoever replaces or deletes an opinion leaves its mark among the record's times. So another library can tell an
/// opinion that was given up from one that was never seen.
struct Opinion: Equatable {
  static let columns: [String] = [TimedRecord.noteColumn, "rating", "value"]
  static let notePrefix: String = "gave up "
  static let ratingPrefix: String = "replaced "
  private static let displacedPrefix: String = ratingPrefix + "in sync "

  let column: String
  let value: StoredValue
  let time: Int

  var mark: String {
    switch value {
    case .text(let note): Self.notePrefix + String(note.stableHash, radix: 36)
    case .integer(let rating): "\(Self.ratingPrefix)\(rating) \(String(time, radix: 36))"
    case .null: Self.ratingPrefix
    }
  }

  /// What a sync leaves in place of `mark`. It tells a rating, so that an undo can bring that back.
  var markOfDisplacing: String {
    guard case .integer = value else { return mark }
    return Self.displacedPrefix + mark.dropFirst(Self.ratingPrefix.count)
  }

  /// Stands for every edit of a column before its time. Records that store 2 or batch 1 last edited have it, since
  /// those left too few marks.
  static func markOfAllEarlier(in column: String) -> String { "\(ratingPrefix)earlier \(column)" }

  static func isMark(_ field: String) -> Bool { field.hasPrefix(notePrefix) || field.hasPrefix(ratingPrefix) }
}

extension Opinion {
  /// Nil for any other field.
  init?(markOfDisplacing field: String, column: String) {
    guard field.hasPrefix(Self.displacedPrefix) else { return nil }
    let parts: [Substring] = field.dropFirst(Self.displacedPrefix.count).split(separator: " ")
    guard parts.count == 2, let rating = Int(parts[0]), RatingScale.range.contains(rating),
      let time = Int(parts[1], radix: 36), (0..<LibraryClock.latestTime - 1).contains(time)
    else { return nil }
    self.init(column: column, value: .integer(rating), time: time)
  }
}

extension TimedRecord {
  /// None if it is deleted.
  var opinions: [Opinion] { Opinion.columns.compactMap(opinion(in:)) }

  func opinion(in column: String) -> Opinion? {
    guard !isDeleted, Opinion.columns.contains(column), self[column] != .null else { return nil }
    return Opinion(column: column, value: self[column], time: time(of: column))
  }

  func hasGivenUp(_ opinion: Opinion) -> Bool {
    max(time(of: opinion.mark), time(of: opinion.markOfDisplacing)) > opinion.time
  }

  /// Its opinions that `other` is without, although nobody there had seen them.
  func opinions(unseenBy other: TimedRecord) -> [Opinion] {
    opinions.filter { other.opinion(in: $0.column) == nil && !other.hasSeen($0) }
  }

  private func hasSeen(_ opinion: Opinion) -> Bool {
    if hasGivenUp(opinion) || time(of: Opinion.markOfAllEarlier(in: opinion.column)) > opinion.time { return true }
    // A deleted record still has its last rating.
    return asSent[opinion.column] == opinion.value && time(of: opinion.column) == opinion.time
  }

  /// The record with these opinions, brought back if need be. It is only just later than their deletion.
  func keeping(_ opinions: [Opinion]) -> TimedRecord {
    var kept = self
    for opinion in opinions { kept = kept.setting(opinion.column, to: opinion.value) }
    guard kept.isDeleted, !opinions.isEmpty else { return kept }
    return kept.setting(deleted: false, at: kept.lifeTime + 1)
  }

  /// Marks those of another version's opinions that this one has displaced. Whoever deletes the record from now on has
  /// received them.
  func givingUpOpinions(of other: TimedRecord) -> TimedRecord {
    var marked = self
    for opinion in other.opinions where !isDeleted && !hasGivenUp(opinion) {
      // A note's mark has no time in it, so it would also stand for the same words that are still there.
      guard self.opinion(in: opinion.column)?.mark != opinion.mark else { continue }
      marked.times[opinion.markOfDisplacing] = opinion.time + 1
    }
    return marked
  }

  /// Its note, if that is gone from `merged` although the user never saw it replaced or deleted.
  func note(lostIn merged: TimedRecord) -> String? {
    guard table != LostNote.table, let opinion = opinion(in: Self.noteColumn), note != merged.note else { return nil }
    return if merged.hasGivenUp(opinion) { nil } else { note }
  }
}
