import Platform

/// Brings a file's ratings of a title and its seasons to those that it has.
struct RatingMerge {
  private(set) var new: [Rating] = []
  private(set) var corrections: [Edit] = []
  private(set) var deletedCount: Int = 0
  /// Those of the file's that differ from one which was kept.
  private(set) var differing: [(told: Rating, kept: Rating)] = []

  /// `own` is the part of the entry that is proven to be the row's. `deleted` are the ratings that the user deleted.
  /// `outdated` are the values that the file has just replaced on the title's viewings.
  init(adding row: ImportRow, to title: RecordID, beside own: Entry?, deleted: [Rating], outdated: Set<Int>) {
    var told: [Rating] = row.show.seasonRatings.sorted(by: <).map {
      Rating(of: title, season: $0.key, value: $0.value, witness: row.ratedBy)
    }
    if let value = row.rating { told.insert(Rating(of: title, value: value, witness: row.ratedBy), at: 0) }
    let mayCorrect = row.scope == .title && Origin.corrects(witness: row.ratedBy)
    for rating in told {
      let ofSeason: Rating? = own?.ratings.filter { $0.season == rating.season }.max(by: Rating.isOlder)
      guard let known = rating.season == nil ? own?.shownRating : ofSeason else {
        // One that the user had set may have had this value before that.
        let wasDeleted = deleted.contains {
          $0.season == rating.season && ($0.value == rating.value || $0.witness == nil)
        }
        if wasDeleted { deletedCount += 1 } else { new.append(rating) }
        continue
      }
      guard known.value != rating.value else { continue }
      if (mayCorrect || outdated.contains(known.value)) && known.witness == rating.witness {
        corrections += known.corrections { $0.value = rating.value }
      } else {
        differing.append((rating, known))
      }
    }
  }
}
