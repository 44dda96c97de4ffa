import Catalog

/// A second record that store 2 may have made of one play, when its file was imported again in another time zone.
struct ZoneCopy {
  let record: Viewing
  let viewing: ImportedViewing
  /// The record that the play has already, as it was before this import.
  let first: Viewing

  /// `told` has each of the file's timed viewings with its record, and `untold` the records that are left over.
  static func possible(of told: [(viewing: ImportedViewing, record: Viewing)], among untold: [Viewing]) -> [ZoneCopy] {
    guard !told.isEmpty else { return [] }
    // One that the user has moved to another day is a viewing of its own to them.
    let left: [Viewing] = untold.filter { $0.witness == nil && $0.earlierImport != nil && $0.hasIDOfOlderImport }
    guard !left.isEmpty else { return [] }
    let days = Set<Day?>(left.map(\.day))
    var free = Set<ViewingKey>(left.map(\.key))
    var moments: [EpisodeReference?: Set<Int>] = [:]
    for (viewing, record) in told { moments[viewing.occasion.episode, default: []].insert(record.momentOfImport) }
    let older = OlderRecords(among: left + told.map(\.record))
    var found: [ZoneCopy] = []
    for (viewing, first) in told where viewing.instant?.possibleDays.contains(where: days.contains) ?? false {
      var takenDays: Set<Day?> = [first.day]
      for record in older.options(for: viewing).map(\.record) where free.contains(record.key) {
        // Within one import, each record was a play of its own.
        let isOfSameImport = moments[viewing.occasion.episode] == [record.momentOfImport]
        guard !isOfSameImport, takenDays.insert(record.day).inserted else { continue }
        free.remove(record.key)
        found.append(ZoneCopy(record: record, viewing: viewing, first: first))
      }
    }
    return found
  }

  /// Whether both came from this file. If either came from another, it may be a rewatch on the next day.
  func isSure(by history: FileHistory) -> Bool {
    let imports: [EarlierImport] = [record, first].filter { $0.witness == nil }.compactMap(\.earlierImport)
    return imports.allSatisfy { history.kinship(with: $0) == .laterCopy }
  }
}
