import Catalog
import Platform

/// Finds the days that were changed between two copies of one file, where each library imported one before they met.
///
/// It comes to what importing both here, in the order of time, would have. Only the library that made the later import
/// can tell: the other is not sent the rows that it had already, and can't know whether its own were seen.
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
  private var remarks: CappedNotes = .init()
  /// A library with no viewings has nothing for them to meet, as in most first syncs.
  private let hasOwn: Bool

  init(in store: Store) throws {
    hasOwn = try store.database.hasRow("SELECT 1 FROM viewings LIMIT 1")
  }

  /// What the user is to be told.
  var notes: [String] { remarks.lines { "\(counted($0, "more viewing")) had two days in the same way." } }

  mutating func note(_ record: TimedRecord, over old: TimedRecord?) {
    guard hasOwn, record.table == Viewing.table else { return }
    if let old {
      if old.created != record.created { shared.insert(record.address.id) }
    } else if record["source"] != .null {
      arrived.insert(ViewingKey(title: record.address.title, id: record.address.id))
      titles.insert(record.address.title)
    }
  }

  /// The edits that move the earlier copy's records to the later copy's days, which makes each pair one viewing.
  /// Each comes with a record of the import that calls for it.
  mutating func corrections(in store: Store) throws -> [(edits: [Edit], cause: RecordID)] {
    var found: [(edits: [Edit], cause: RecordID)] = []
    for (earlier, later) in try pairsOfImports(in: store) {
      let all: [Sides] = try sides(of: earlier, and: later, in: store)
      let records: [Viewing] = all.flatMap(\.earlier)
      guard let file = earlier.earlierImport else { continue }
      let extent = FileHistory.Extent(count: records.count, latestDay: records.compactMap(\.day).max())
      let history = FileHistory(of: later.source, after: [file: extent])
      let waiting: [Sides] = all.filter { merge($0, by: history).isWaiting }
      history.complete(latestDay: all.flatMap(\.later).compactMap(\.day).max())
      var edits: [Edit] = []
      for own in waiting {
        let merge: ViewingMerge = merge(own, by: history)
        edits += merge.corrections
        for (record, day) in merge.movedDays {
          remarks.add(
            "\(Self.words(for: record, on: day, in: own.entry)) The second is from the later import, and stands.")
        }
        for (record, day) in merge.perhapsDoubled {
          remarks.add("\(Self.words(for: record, on: day, in: own.entry)) \(ChangedDay.advice)")
        }
      }
      found.append((edits, later.id))
    }
    return found
  }

  /// A record of each of two imports, wherever one library has a film or episode on another day than the other.
  private func pairsOfImports(in store: Store) throws -> [(earlier: Viewing, later: Viewing)] {
    var pairs: [(earlier: Viewing, later: Viewing)] = []
    var met: Set<[EarlierImport?]> = []
    for title in titles.sorted() {
      let records: [Viewing] = try store.entry(holding: title).map { try Self.records(of: $0, in: store) } ?? []
      let own: [Viewing] = records.filter { !arrived.contains($0.key) && !shared.contains($0.id) }
      let byPart = Dictionary(grouping: own, by: \.reference?.byNumbers)
      for new in records where arrived.contains(new.key) {
        for mine in byPart[new.reference?.byNumbers] ?? [] where mine.witness == new.witness {
          guard Viewing.isOlder(new, than: mine), met.insert([new.earlierImport, mine.earlierImport]).inserted else {
            continue
          }
          pairs.append((new, mine))
        }
      }
    }
    return pairs
  }

  private func sides(of earlier: Viewing, and later: Viewing, in store: Store) throws -> [Sides] {
    func isBeside(_ record: Viewing, _ sample: Viewing) -> Bool {
      guard record.witness == sample.witness else { return false }
      let isOwn: Bool = !arrived.contains(record.key)
      // What was here before either import is taken to be in both copies.
      let isFromBefore: Bool = isOwn && record.source == later.source && Viewing.isOlder(record, than: earlier)
      if shared.contains(record.id) || isFromBefore { return true }
      return record.source == sample.source && isOwn != arrived.contains(sample.key)
    }
    let holders: [RecordID] = try store.database.recordIDs(
      "SELECT DISTINCT title FROM viewings WHERE source IN (?, ?) AND NOT deleted", earlier.source?.text,
      later.source?.text)
    return try holders.compactMap(store.entry(holding:)).uniqued(by: \.lead.id).map { entry in
      let records: [Viewing] = try Self.records(of: entry, in: store)
      var older: [Viewing] = records.filter { isBeside($0, earlier) }
      // A record that both made has the name of only one of the files.
      for index in older.indices { older[index].source = earlier.source }
      return Sides(entry: entry, earlier: older, later: records.filter { isBeside($0, later) })
    }
  }

  /// Those from files without ids, each as if it had been made by the import that last set its day.
  private static func records(of entry: Entry, in store: Store) throws -> [Viewing] {
    var records: [Viewing] = entry.viewings.filter { $0.witness != nil && $0.source != nil && $0.earlierImport != nil }
    for (index, record) in records.enumerated() where record.hasBeenMoved {
      guard let time = try store.timedRecord(at: record.address)?.time(of: "day"), time < 1 << 46 else { continue }
      records[index].header.created = max(record.header.created, time << 16)
    }
    return records
  }

  private func merge(_ sides: Sides, by history: FileHistory) -> ViewingMerge {
    ViewingMerge(
      adding: sides.later.map(ImportedViewing.init), to: sides.entry.lead.id, beside: sides.earlier, deleted: [],
      mayCorrect: true, history: history)
  }

  private static func words(for record: Viewing, on day: Day?, in entry: Entry) -> String {
    let name: String = [entry.lead.name.quoted, record.reference?.description].compactMap(\.self).joined(separator: " ")
    let days: String = [record.day, day].compactMap(\.?.description).joined(separator: " and ")
    return "Two machines imported \(name) on different days: \(days)."
  }
}
