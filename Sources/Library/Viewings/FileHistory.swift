import Catalog

/// Tells which earlier imports the file that is being written is a later copy of.
///
/// That shows only once every row has been compared with the library, so a row that depends on it must wait until then.
final class FileHistory {
  enum Kinship {
    case laterCopy, unclear, unrelated
  }

  /// What is left of an earlier import's dated viewings.
  struct Extent {
    let count: Int
    let latestDay: Day?
  }

  private struct Overlap {
    /// The records whose film or episode this file has, on whatever day.
    var mentioned: Int = 0
    /// Those that it has on the same day.
    var retold: Int = 0
    /// The viewings that it has on another day.
    var changed: Int = 0
    /// The witness of this file's rows for them.
    let teller: String

    mutating func count(isRetold: Bool, isCopy: Bool) {
      mentioned += 1
      if isRetold { retold += 1 }
      if !isRetold && !isCopy { changed += 1 }
    }
  }

  /// Nil if the file has no name.
  let source: ViewingSource?
  /// Whether every row has been compared.
  private(set) var isComplete: Bool = false

  private let extents: [EarlierImport: Extent]
  private var overlaps: [EarlierImport: Overlap] = [:]
  /// The imports that have a day which this file repeats, though another order of day and month would have changed it.
  private var inSameOrder: Set<EarlierImport> = []
  private var kinships: [EarlierImport: Kinship] = [:]
  /// This file's.
  private var latestDay: Day?

  init(of source: ViewingSource?, after extents: [EarlierImport: Extent]) {
    self.source = source
    self.extents = extents
  }

  /// Takes the file's viewings of one title, and that title's records.
  func compare(_ viewings: [ImportedViewing], with records: [Viewing], isRetold: (Viewing) -> Bool) {
    guard let teller = viewings.first?.witness else { return }
    // Most records are retold, and then this is not needed.
    lazy var parts = Set<EpisodeReference?>(viewings.map(\.occasion.episode))
    var changed: Set<Origin> = []
    for record in records where record.witness == nil || record.witness == teller {
      guard let earlier = record.earlierImport else { continue }
      let hasDay = isRetold(record)
      guard hasDay || parts.contains(record.reference?.byNumbers) else { continue }
      if hasDay, let day = record.day, day.day <= 12, day.day != day.month { inSameOrder.insert(earlier) }
      // Two machines may each have made a record of one row.
      let isCopy: Bool = !hasDay && record.origin.map { !changed.insert($0).inserted } ?? false
      overlaps[earlier, default: Overlap(teller: teller)].count(isRetold: hasDay, isCopy: isCopy)
    }
  }

  func complete(latestDay: Day?) {
    self.latestDay = latestDay
    for (earlier, overlap) in overlaps { kinships[earlier] = judge(earlier, by: overlap) }
    isComplete = true
  }

  func kinship(with earlier: EarlierImport) -> Kinship { kinships[earlier] ?? .unrelated }

  /// The imports of the user's own files that this one is a later copy of.
  var ownEarlierCopies: [EarlierImport] {
    kinships.filter { $0.key.witness == Origin.ownFile && $0.value == .laterCopy }.map(\.key)
  }

  /// As when the same file is imported again with another `--dates`.
  func mayHaveOtherDateOrder(than earlier: EarlierImport) -> Bool {
    source != nil && earlier.source == source && !inSameOrder.contains(earlier)
  }

  /// Whether one of two days lies after everything in the other's file, which may simply have been too old to have it.
  func isEitherUnknowable(old: Day, in earlier: EarlierImport, new: Day) -> Bool {
    if new > old { return new > extents[earlier]?.latestDay ?? old }
    return old > latestDay ?? new
  }

  /// The largest import that this file is a later copy of under a new name. Nil if it has been imported under its own.
  var renamed: (earlier: EarlierImport, count: Int)? {
    guard source != nil, !extents.keys.contains(where: { $0.witness != nil && $0.source == source }) else { return nil }
    let copied: [(earlier: EarlierImport, count: Int)] = kinships.compactMap { earlier, kinship in
      guard kinship == .laterCopy, earlier.witness != nil, let extent = extents[earlier] else { return nil }
      return (earlier, extent.count)
    }
    return copied.max { ($0.count, $0.earlier.source?.text ?? "") < ($1.count, $1.earlier.source?.text ?? "") }
  }

  private func judge(_ earlier: EarlierImport, by overlap: Overlap) -> Kinship {
    // What the user has deleted is mentioned too.
    let count: Int = max(extents[earlier]?.count ?? 0, overlap.mentioned)
    if earlier.isNamed(like: source, of: overlap.teller) {
      // Two folders may each have a `films.csv`, and those share a few films but no days.
      if overlap.retold == 0 && overlap.changed > 1 { return .unclear }
      let hasMostTitles = overlap.mentioned * 2 > count
      let isExcerpt = overlap.retold * 2 >= overlap.mentioned
      return if hasMostTitles || isExcerpt { .laterCopy } else { .unclear }
    }
    // Another tracker may know many of the same evenings, but seldom nearly all of the titles.
    let hasMostDays = overlap.retold * 2 > count
    let hasNearlyAllTitles = overlap.mentioned * 4 >= count * 3
    let isMoreThanChance = overlap.retold > 1 || earlier.source == nil
    if hasMostDays && hasNearlyAllTitles && isMoreThanChance { return .laterCopy }
    // With every day changed, only its titles suggest that it is the same table.
    let mayBeRenamed = hasNearlyAllTitles && !earlier.isOfOtherYear(than: source)
    return if overlap.retold > 0 || mayBeRenamed { .unclear } else { .unrelated }
  }
}
