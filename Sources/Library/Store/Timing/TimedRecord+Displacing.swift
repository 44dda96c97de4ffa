/// A rating that gave way to a later one in a sync stands again if the later one is undone.
extension TimedRecord {
  /// Its time is that of the last undo which set the record's rating.
  static let ratingUndoneField: String = Opinion.ratingPrefix + "by undo"

  /// Those that a sync has displaced since a user last set the rating, the latest last.
  var displacedRatings: [Opinion] {
    guard let column = table.ratingColumn else { return [] }
    let displaced: [Opinion] = times.keys.compactMap { Opinion(markOfDisplacing: $0, column: column) }
    return displaced.filter { times[$0.mark] == nil }.sorted { ($0.time, $0.mark) < ($1.time, $1.mark) }
  }

  /// For an undo that was made without knowing what its rating had displaced.
  func reinstatingDisplacedRating() -> TimedRecord {
    guard let column = table.ratingColumn, let latest = displacedRatings.last else { return self }
    let wasSetByUndo = !isDeleted && times[Self.ratingUndoneField] == time(of: column)
    guard wasSetByUndo || isTakenBack && table == Rating.table else { return self }
    var kept: TimedRecord = keeping([latest])
    for opinion in displacedRatings + [self.opinion(in: column)].compactMap(\.self) {
      if opinion != kept.opinion(in: column) { kept.times[opinion.mark] = opinion.time + 1 }
    }
    return kept
  }
}

extension RecordTable {
  var ratingColumn: String? {
    if self == Rating.table { return "value" }
    return if self == Viewing.table { "rating" } else { nil }
  }
}
