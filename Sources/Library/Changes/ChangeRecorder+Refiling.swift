import Catalog
import Platform

/// One time that a corrected video was played.
private struct Move {
  let video: MisfiledViewings
  /// One for each episode that it was taken for.
  let records: [Viewing]
  /// For each of those, what the user logged by hand of the same viewing.
  let byHand: [[Viewing]]
}

struct Refiled: Sendable {
  let receipt: Receipt
  let old: [ViewingKey]
  let new: [(record: ViewingKey, video: Int)]
}

/// Moves viewings to the title and the episodes that their video has turned out to be.
extension ChangeRecorder {
  func refile(_ all: [MisfiledViewings]) throws -> Refiled {
    let items: [Item] = all.map(\.item).uniqued(by: \.id)
    let byItem: [[Move]] = try items.map { item in try self.moves(of: all.filter { $0.item.id == item.id }) }
    let moves: [Move] = byItem.flatMap(\.self)
    let old: [Viewing] = moves.flatMap { $0.records + $0.byHand.joined() }
    let left: [Entry] = try old.map(\.header.title).uniqued(by: \.self).map(entry(holding:)).uniqued(by: \.lead.id)
    // An episode may take the place that another is leaving, so all leave first. A server will tell of its own again.
    try apply(old.filter(\.isOfServer).map(\.deletion))
    try takeBack(old.filter { !$0.isOfServer }.map(\.deletion))
    let added: [(record: ViewingKey, video: Int)] = try byItem.flatMap(log)
    let oldKeys = Set<ViewingKey>(old.map(\.key))
    for entry in left { try tidy(entry, without: oldKeys) }
    let names: [String] = moves.map(\.video.item.name.singleLine).uniqued(by: \.self)
    let episodes: String? = if names.count == 1 { moves.flatMap(\.video.episodes).inOrder.span } else { nil }
    let place: String = [names.joined(separator: ", "), episodes].compactMap(\.self).joined(separator: " ")
    let receipt: Receipt = try finish("Moved \(counted(moves.count, "viewing")) to \(place)")
    return Refiled(receipt: receipt, old: old.map(\.key), new: added)
  }

  /// For videos of one title. What is right already is left out.
  private func moves(of videos: [MisfiledViewings]) throws -> [Move] {
    var live: [ViewingKey: (record: Viewing, whole: ToldViewing, isOfTitle: Bool)] = [:]
    let right: RecordID? = try store.lead(recognising: videos[0].item)
    let titles: [RecordID] = videos.flatMap(\.records).map(\.title).uniqued(by: \.self)
    for entry in try titles.compactMap(store.entry(holding:)) {
      let isRight: Bool = entry.lead.id == right
      for viewing in try entry.told(by: isRight ? videos[0].guide : store.guide(of: entry)).all {
        for record in viewing.records { live[record.key] = (record, viewing, isRight) }
      }
    }
    return videos.flatMap { video -> [Move] in
      let wanted = Set<EpisodeReference>(video.episodes.map(\.byNumbers))
      let sittings = Dictionary(grouping: video.records.compactMap { live[$0] }, by: \.record.sitting)
      return sittings.sorted { $0.key < $1.key }.compactMap { _, found in
        let episodes = Set<EpisodeReference>(found.compactMap(\.whole.episode?.byNumbers))
        guard !found.allSatisfy(\.isOfTitle) || episodes != wanted else { return nil }
        let parts = found.sorted { Viewing.isOlder($0.record, than: $1.record) }
        return Move(
          video: video, records: parts.map(\.record), byHand: parts.map { $0.whole.records.filter(\.isByHand) })
      }
    }
  }

  /// For moves to one title.
  private func log(_ moves: [Move]) throws -> [(record: ViewingKey, video: Int)] {
    guard let first = moves.first?.video else { return [] }
    let title: RecordID = try title(for: first.item)
    let show: EpisodeSelection? = try first.episodes.first.map { try select($0, of: first.item, listedIn: first.guide) }
    let entry: Entry = try entry(holding: title)
    var taken = Set<RecordID>(entry.viewings.map(\.id))
    var added: [(record: Viewing, video: Int)] = []
    for move in moves {
      for index in 0..<max(1, move.video.episodes.count) {
        var viewing: Viewing = move.viewing(forPart: index)
        if let episode = move.video.episodes[safe: index] { show?.assign(episode, to: &viewing) }
        viewing.rewatch = entry.newViewing(of: title, on: viewing.day, today: store.today, by: "").rewatch
        added.append((ImportedViewing(viewing).record(of: title, avoiding: &taken), move.video.video))
      }
    }
    try apply(added.map(\.record.addition) + (show?.pinning ?? []) + entry.leavingWatchlist)
    if entry.rating == nil, show == nil, let last = added.last { _ = try rateTitle(after: last.record.key) }
    return added.map { ($0.record.key, $0.video) }
  }

  /// A title loses the rating that a moved viewing gave it, and goes if only such viewings had saved it.
  private func tidy(_ before: Entry, without old: Set<ViewingKey>) throws {
    var entry: Entry = try entry(holding: before.lead.id)
    let moved: [Viewing] = before.viewings.filter { old.contains($0.key) }
    let given: [Rating] = try entry.ownRatings.filter { rating in
      let time: Int = try store.timedRecord(at: rating.address)?.lifeTime ?? 0
      return moved.contains { $0.isOfWholeTitle && $0.rating == rating.value && $0.header.created < time }
    }
    if let earlier = entry.distinctViewings.compactMap(\.rating).last {
      try apply(given.flatMap { $0.changing(to: earlier) })
    } else {
      try takeBack(given.map(\.deletion))
    }
    entry = try self.entry(holding: before.lead.id)
    let wasSavedByThem: Bool = try entry.titles.allSatisfy { title in
      let saved: Date = try moment(ofSaving: title)
      return moved.contains { $0.header.moment < saved + 1 }
    }
    guard wasSavedByThem, entry.viewings.isEmpty else { return }
    if entry.hasHistory { try apply(entry.takingOffWatchlist) } else { try takeBack(entry.deletion) }
  }

  /// A title that was undone and saved again still has its first time of creation.
  private func moment(ofSaving title: Title) throws -> Date {
    guard let record = try store.timedRecord(at: title.address), record.times[TimedRecord.takenBackField] != nil else {
      return title.header.moment
    }
    return RecordHeader.moment(of: record.lifeTime)
  }
}

extension Move {
  /// Each part takes the words of the old record in its place, and the last also those of any that are left over.
  fileprivate func viewing(forPart index: Int) -> Viewing {
    let isLast: Bool = index >= video.episodes.count - 1
    let own: ArraySlice<Viewing> = records.dropFirst(index).prefix(isLast ? .max : 1)
    var viewing: Viewing = own.first ?? records[0]
    if own.isEmpty { viewing.origin = viewing.origin?.ofEpisode(index) }
    let words: [Viewing] = own.indices.flatMap { byHand[$0] } + own
    viewing.rating = words.compactMap(\.rating).first
    viewing.note = words.compactMap(\.note).joinedAsNotes
    viewing.untie()
    viewing.reference = nil
    return viewing
  }
}

extension Viewing {
  /// The same for the records of one play.
  fileprivate var sitting: String { "\(instant.map { String($0.seconds) } ?? day?.description ?? "") \(witness ?? "")" }
}

extension [EpisodeReference] {
  /// Each once.
  package var inOrder: [EpisodeReference] {
    sorted { ($0.season, $0.number ?? 0) < ($1.season, $1.number ?? 0) }.uniqued(by: \.self)
  }
}
