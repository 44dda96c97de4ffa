import Catalog
import Platform

extension [ImportedViewing] {
  /// All of a file's viewings of one title, each with its origin. One that the file only repeats is left out.
  package func identified() -> [ImportedViewing] {
    guard contains(where: { $0.witness != nil }) else { return self }
    var met: Set<Origin> = []
    var repeats: [Origin: Int] = [:]
    var counts: [Origin: Int] = [:]
    var kept = [ImportedViewing?](repeating: nil, count: count)
    // A vague one says how many there were at least, so the others are counted first.
    for index in indices.filter({ !self[$0].isVague }) + indices.filter({ self[$0].isVague }) {
      var viewing: ImportedViewing = self[index]
      guard let given = viewing.origin, given.id == nil, viewing.exportedID == nil else {
        kept[index] = viewing
        continue
      }
      var origin: Origin = viewing.madeOrigin(from: given.witness, repetition: 0)
      if viewing.ownID != nil || viewing.instant != nil {
        // Its place among those of its day depends on the time zone.
        let earlier: Int = repeats[origin, default: 0]
        repeats[origin] = earlier + 1
        if earlier > 0 { origin = viewing.madeOrigin(from: given.witness, repetition: earlier) }
      } else if viewing.repetition > 0 {
        origin = viewing.madeOrigin(from: given.witness, repetition: viewing.repetition)
      }
      guard met.insert(origin).inserted else { continue }
      let part: String? = viewing.occasion.part
      let tally = Origin(witness: given.witness, id: part)
      counts[tally, default: 0] += 1
      if viewing.isVague { origin = Origin(witness: given.witness, atLeast: counts[tally, default: 1], part: part) }
      viewing.origin = origin
      kept[index] = viewing
    }
    return kept.compactMap(\.self)
  }
}

extension ImportedViewing {
  fileprivate func madeOrigin(from witness: String, repetition: Int) -> Origin {
    if let ownID { return Origin(witness: witness, ownID: repetition == 0 ? ownID : "\(ownID) \(repetition)") }
    let seconds: Int? = if instant?.isBareDay == false { instant?.seconds } else { nil }
    // A spreadsheet may drop the seconds.
    let when: String = seconds.map { String($0 / 60) } ?? day?.description ?? ""
    return Origin(witness: witness, content: "\(when) \(occasion.part ?? "") \(repetition)", hasInstant: seconds != nil)
  }
}

extension [ImportedViewing] {
  /// A viewing that someone copied in an export, ids and all, is a viewing of its own.
  package mutating func separateCopies() {
    var ids: Set<RecordID> = []
    var origins: Set<Origin> = []
    for index in indices {
      if let id = self[index].exportedID, !ids.insert(id).inserted {
        self[index].exportedID = self[index].origin.map { _ in RecordID(for: "copy \(index) of \(id.number)") }
      }
      if let origin = self[index].origin, let key = origin.id, !origins.insert(origin).inserted {
        self[index].origin = Origin(witness: origin.witness, id: "\(key) copy \(index)")
      }
    }
  }

  /// For a file with a row for each time that a player was started. The last of a sitting stands for it, or else the
  /// first.
  package func joiningResumedPlays(keepingFirst: Bool = false) -> [ImportedViewing] {
    var kept: [ImportedViewing] = filter { $0.instant == nil }.uniqued(by: \.occasion)
    var sittings: [EpisodeReference?: (start: Instant, index: Int)] = [:]
    let timed: [(start: Instant, play: ImportedViewing)] = compactMap { play in play.instant.map { ($0, play) } }
    for (start, play) in timed.sorted(by: { $0.start.seconds < $1.start.seconds }) {
      if let sitting = sittings[play.occasion.episode], Origin.isOneSitting(start, sitting.start, toldBy: play.witness)
      {
        if !keepingFirst { kept[sitting.index] = play }
      } else {
        sittings[play.occasion.episode] = (start, kept.count)
        kept.append(play)
      }
    }
    return kept
  }
}
