import Catalog
import Platform

/// Finds the days that were changed between two copies of one file, where each library imported one before they met.
///
/// It comes to what importing both here, in the order of time, would have.
struct MeetingCopies {
  /// One entry's records that the two imports made, or that both did.
  private struct Sides {
    let entry: Entry
    let earlier: [Viewing]
    let later: [Viewing]
  }

  private var arrived: Set<ViewingKey> = []
  /// The records that each library made by itself.
  private var shared: Set<RecordID> = []
  private var titles: Set<RecordID> = []
  private var doubts: CappedNotes = .init()
  /// A library with no such records has nothing for them to meet, as in most first syncs.
  private let hasOwn: Bool

  init(in store: Store) throws {
    hasOwn = try store.database.hasRow("SELECT 1 FROM viewings LIMIT 1")
  }

  /// What the user is to be told.
  var notes: [String] { doubts.lines { "\(counted($0, "more viewing")) may be in the diary twice in the same way." } }

  mutating func note(_ record: TimedRecord, over old: TimedRecord?) {
    guard hasOwn else { return }
    if let old {
      if old.created != record.created { shared.insert(record.address.id) }
    } else if record.table == Viewing.table && record["source"] != .null {
      arrived.insert(ViewingKey(title: record.address.title, id: record.address.id))
      titles.insert(record.address.title)
    }
  }

  /// The edits that move the earlier copy's records to the later copy's days, which makes each pair one viewing.
  mutating func corrections(in store: Store) throws -> [Edit] {
    var edits: [Edit] = []
    for (earlier, later) in try pairsOfImports(in: store) {
      let all: [Sides] = try sides(of: earlier, and: later, in: store)
      let records: [Viewing] = all.flatMap(\.earlier)
      guard let file = earlier.earlierImport, areUnaware(all, isLaterOwn: !arrived.contains(later.key)) else {
        continue
      }
      let extent = FileHistory.Extent(count: records.count, latestDay: records.compactMap(\.day).max())
      let history = FileHistory(of: later.source, after: [file: extent])
      let waiting: [Sides] = all.filter { merge($0, by: history).isWaiting }
      history.complete(latestDay: all.flatMap(\.later).compactMap(\.day).max())
      for own in waiting {
        let merge: ViewingMerge = merge(own, by: history)
        edits += merge.corrections
        for (record, day) in merge.perhapsDoubled { noteDoubt(of: record, on: day, in: own.entry) }
      }
    }
    return edits
  }

  /// A record of each of two imports, wherever one library has a film or episode on another day than the other.
  private func pairsOfImports(in store: Store) throws -> [(earlier: Viewing, later: Viewing)] {
    var pairs: [(earlier: Viewing, later: Viewing)] = []
    var met: Set<[EarlierImport?]> = []
    for title in titles.sorted() {
      let records: [Viewing] = try store.entry(holding: title)?.viewings.filter(\.isOfFileWithoutIDs) ?? []
      let own: [Viewing] = records.filter { !arrived.contains($0.key) && !shared.contains($0.id) }
      let byPart = Dictionary(grouping: own, by: \.reference?.byNumbers)
      for new in records where arrived.contains(new.key) {
        for old in byPart[new.reference?.byNumbers] ?? [] where old.witness == new.witness {
          let isNewLater: Bool = Viewing.isOlder(old, than: new)
          let sides: [EarlierImport?] = [old.earlierImport, isNewLater ? old.earlierImport : nil, new.earlierImport]
          if met.insert(sides).inserted { pairs.append(isNewLater ? (old, new) : (new, old)) }
        }
      }
    }
    return pairs
  }

  private func sides(of earlier: Viewing, and later: Viewing, in store: Store) throws -> [Sides] {
    func isBeside(_ record: Viewing, _ sample: Viewing) -> Bool {
      guard record.isOfFileWithoutIDs, record.witness == sample.witness else { return false }
      if shared.contains(record.id) { return true }
      return record.source == sample.source && arrived.contains(record.key) == arrived.contains(sample.key)
    }
    let holders: [RecordID] = try store.database.recordIDs(
      "SELECT DISTINCT title FROM viewings WHERE source IN (?, ?) AND NOT deleted", earlier.source?.text,
      later.source?.text)
    return try holders.compactMap(store.entry(holding:)).uniqued(by: \.lead.id).map { entry in
      var older: [Viewing] = entry.viewings.filter { isBeside($0, earlier) }
      // A record that both made has the name of only one of the files.
      for index in older.indices { older[index].source = earlier.source }
      return Sides(entry: entry, earlier: older, later: entry.viewings.filter { isBeside($0, later) })
    }
  }

  /// An import that knew of the other's records has weighed them already.
  private func areUnaware(_ all: [Sides], isLaterOwn: Bool) -> Bool {
    guard !isLaterOwn else { return true }
    return all.contains { own in
      let madeByBoth: [RecordID] = own.later.map(\.id) + own.later.map(\.header.title)
      return !own.earlier.isEmpty && madeByBoth.contains(where: shared.contains)
    }
  }

  private func merge(_ sides: Sides, by history: FileHistory) -> ViewingMerge {
    ViewingMerge(
      adding: sides.later.map(ImportedViewing.init), to: sides.entry.lead.id, beside: sides.earlier, deleted: [],
      mayCorrect: true, history: history)
  }

  private mutating func noteDoubt(of record: Viewing, on day: Day?, in entry: Entry) {
    let name: String = [entry.lead.name.quoted, record.reference?.description].compactMap(\.self).joined(separator: " ")
    let days: String = [record.day, day].compactMap(\.?.description).joined(separator: " and ")
    doubts.add("Two machines imported \(name) on different days: \(days). \(ChangedDay.advice)")
  }
}

extension Viewing {
  fileprivate var isOfFileWithoutIDs: Bool { witness != nil && source != nil && earlierImport != nil }
}
