import Catalog
import Platform

/// Takes back what store 2 got wrong of a file that is imported again, unless the user has edited that since.
///
/// A title stays if the user has matched it or added to it, and the row that was meant is then led to it.
struct MisreadTitles {
  private let batch: ImportBatch
  private let recorder: ChangeRecorder
  private var kept: [(title: Title, misread: MisreadRow)] = []
  /// By the moment of an earlier import.
  private var isOfThisFile: [Int: Bool] = [:]
  private var replaced: CappedNotes = .init()
  private var leftBeside: CappedNotes = .init()

  /// No file has more rows of one name on one day.
  private static let mostRepeats: Int = 50

  init(of batch: ImportBatch, recorder: ChangeRecorder) {
    self.batch = batch
    self.recorder = recorder
  }

  var notes: [String] {
    replaced.lines { "\(counted($0, "more title")) were taken back for the same reason." }
      + leftBeside.lines { "\(counted($0, "more title")) were kept for the same reason." }
  }

  /// Returns the rows to write.
  mutating func takeBack() throws -> [ImportRow] {
    let byTitle: [TitleID: [MisreadRow]] = Dictionary(grouping: batch.misreadRows, by: \.title)
    for (id, misread) in byTitle.sorted(by: { $0.key.text < $1.key.text }) {
      for title in try store.titles(with: id).compactMap(store.title) { try takeBack(misread, under: title) }
    }
    guard !kept.isEmpty else { return batch.rows }
    var rows: [ImportRow] = batch.rows
    for (title, misread) in kept {
      guard let index = misread.meant.flatMap(batch.index(ofRowWith:)) else {
        try noteIfWatched(title, misread)
        continue
      }
      rows[index].otherIDs = rows[index].otherIDs.adding([misread.title])
      try rename(title, as: rows[index].item)
    }
    return rows
  }

  private var store: Store { recorder.store }

  private mutating func takeBack(_ misread: [MisreadRow], under title: Title) throws {
    guard let first = misread.first else { return }
    // An earlier import has led its row here.
    if let meant = first.meant, meant != first.title, title.ids.contains(meant) { return }
    let viewings: [Viewing] = try store.records(of: title.id)
    let places: [ListEntry] = try store.records(of: title.id)
    let own: [Viewing] = Self.viewings(madeOf: misread, among: viewings, under: title.id)
    let cameWithRest: Bool = try misread.contains { $0.proof == .savedWithTheRest } && wasSavedWithTheRest(title, first)
    guard cameWithRest || misread.contains(where: { isProven($0.proof, by: own, places) }) else { return }
    let ratings: [Rating] = try store.records(of: title.id)
    let ownRatings: [Rating] = ratings.filter { rating in
      rating.witness == nil && misread.contains { $0.rating == rating.value }
    }
    let wrong: [Edit] = try deletions(ofUntouched: own.map(\.address) + ownRatings.map(\.address))
    let wishes: [Edit] = try deletions(ofUntouched: places.filter { $0.list == TitleList.watchlist }.map(\.address))
    let hasMore = wrong.count + wishes.count < viewings.count + ratings.count + places.count
    guard !hasMore, !title.isChosen else {
      try recorder.takeBack(wrong)
      return kept.append((title, first))
    }
    try recorder.takeBack(wrong + wishes + [title.deletion])
    if first.proof == .name || first.proof == .savedWithTheRest {
      replaced.add("\(title.name.quoted) was taken back, as an earlier import had misread it.")
    }
  }

  private static func viewings(madeOf misread: [MisreadRow], among viewings: [Viewing], under title: RecordID)
    -> [Viewing]
  {
    let older: [Viewing] = viewings.filter { $0.witness == nil }
    guard !older.isEmpty else { return [] }
    let ids = Set<RecordID>(
      Set(misread.flatMap(\.days)).flatMap { day in
        (0..<mostRepeats).map { Occasion(day: day, episode: nil, rewatch: nil).id(under: title, repetition: $0) }
      })
    return older.filter { ids.contains($0.id) }
  }

  private func isProven(_ proof: MisreadRow.Proof, by viewings: [Viewing], _ places: [ListEntry]) -> Bool {
    switch proof {
    case .name: true
    case .viewing: !viewings.isEmpty
    case .viewingOfThisFile: viewings.contains { $0.source?.fileName == batch.source }
    case .savedWithTheRest: false
    case .note(let note): viewings.contains { $0.note == note } || places.contains { $0.note == note }
    }
  }

  private mutating func wasSavedWithTheRest(_ title: Title, _ misread: MisreadRow) throws -> Bool {
    // The file may have a film of that name too.
    guard batch.index(ofRowWith: misread.title) == nil else { return false }
    let moment: Int = title.header.created >> EarlierImport.momentShift
    if let known = isOfThisFile[moment] { return known }
    let together: [[TitleID]] = try store.database.all(
      "SELECT ids FROM titles WHERE created >> \(EarlierImport.momentShift) = ?", moment
    ) { [TitleID](stored: $0.value(0)) ?? [] }
    let others = Set<TitleID>(batch.misreadRows.map(\.title))
    let own: Int = together.count { ids in ids.contains { others.contains($0) || batch.index(ofRowWith: $0) != nil } }
    let isOwn: Bool = own > 1 && own * 4 >= together.count * 3
    isOfThisFile[moment] = isOwn
    return isOwn
  }

  private func deletions(ofUntouched addresses: [RecordAddress]) throws -> [Edit] {
    try addresses.filter { try store.timedRecord(at: $0)?.times.isEmpty ?? false }.map { .set(.deleting($0)) }
  }

  /// Under its right name it can be matched. The user's own match stays.
  private func rename(_ title: Title, as item: Item) throws {
    guard !title.isChosen, title.name != item.name || title.kind != item.kind else { return }
    let edits: [Edit] = title.corrections { renamed in
      renamed.name = item.name
      renamed.year = item.year
      renamed.kindName = item.kind.rawValue
      // The first id gives the kind that shows.
      renamed.ids = [TitleID(item.id)].adding(title.ids)
      renamed.guess = []
      renamed.doubt = nil
    }
    try recorder.apply(edits)
  }

  private mutating func noteIfWatched(_ title: Title, _ misread: MisreadRow) throws {
    let viewings: [Viewing] = try store.records(of: title.id)
    guard !Self.viewings(madeOf: [misread], among: viewings, under: title.id).isEmpty else { return }
    leftBeside.add(
      "An earlier import misread \(title.name.quoted). You have edited its viewing, so that stays beside the file's. "
        + "Delete it if you do not need it.")
  }
}
