import Catalog
import Platform

/// Moves viewings to the title and the episodes that their video has turned out to be.
extension ChangeRecorder {
  /// The receipt's `viewings` are the new records, and `videos` says whose each is.
  func refile(_ all: [MisfiledViewings]) throws -> (receipt: Receipt, videos: [Int]) {
    var moves: [(video: MisfiledViewings, sitting: [Viewing])] = []
    for video in all { moves += try sittings(of: video).map { (video, $0) } }
    let old: [Viewing] = moves.flatMap(\.sitting)
    let left: [Entry] = try old.map(\.header.title).uniqued(by: \.self).map(entry(holding:)).uniqued(by: \.lead.id)
    // An episode may take the place that another is leaving, so all leave first.
    try apply(old.map(\.deletion))
    var added: [ViewingKey] = []
    var videos: [Int] = []
    for (video, sitting) in moves {
      let new: [ViewingKey] = try log(sitting, as: video)
      added += new
      videos += new.map { _ in video.video }
    }
    for entry in left { try tidy(entry, without: old) }
    let names: [String] = moves.map(\.video.item.name.singleLine).uniqued(by: \.self)
    let episodes: String? = if names.count == 1 { moves.flatMap(\.video.episodes).inOrder.span } else { nil }
    let place: String = [names.joined(separator: ", "), episodes].compactMap(\.self).joined(separator: " ")
    var receipt: Receipt = try finish("Moved \(counted(moves.count, "viewing")) to \(place)")
    receipt.viewings = added
    return (receipt, videos)
  }

  /// The records of each time that the video was played, unless they are right already.
  private func sittings(of video: MisfiledViewings) throws -> [[Viewing]] {
    let titles: [RecordID] = video.records.map(\.title).uniqued(by: \.self)
    let live: [Viewing] = try titles.flatMap { try store.records(of: $0) }.filter { video.records.contains($0.key) }
    let right: Entry? = try store.entry(recognising: video.item)
    let told: ToldViewings? = right?.told(by: video.guide)
    let wanted = Set<EpisodeReference>(video.episodes.map(\.byNumbers))
    let sittings = Dictionary(grouping: live) { "\($0.witness ?? "") \($0.instantOrDay)" }
    return sittings.keys.sorted().compactMap { key in
      let sitting: [Viewing] = sittings[key, default: []].sorted(by: Viewing.isOlder)
      let there: [ToldViewing] = told?.viewings(toldBy: sitting.map(\.key)) ?? []
      let isRight: Bool = !there.isEmpty && Set(there.compactMap(\.episode?.byNumbers)) == wanted
      return if isRight { nil } else { sitting }
    }
  }

  /// Each of the video's episodes takes the words of the old record in its place, and the last those of any left over.
  private func log(_ sitting: [Viewing], as video: MisfiledViewings) throws -> [ViewingKey] {
    let title: RecordID = try title(for: video.item)
    let parts: [EpisodeReference?] = if video.episodes.isEmpty { [nil] } else { video.episodes }
    var keys: [ViewingKey] = []
    var show: EpisodeSelection?
    for (index, episode) in parts.enumerated() {
      let own: [Viewing] = Array(sitting.dropFirst(index).prefix(index == parts.count - 1 ? .max : 1))
      var viewing: Viewing = own.first ?? sitting[0]
      viewing.rating = own.compactMap(\.rating).first
      viewing.note = own.compactMap(\.note).joinedAsNotes
      viewing.untie()
      viewing.reference = nil
      show = try episode.map { try select($0, of: video.item, listedIn: video.guide) }
      if let episode { show?.assign(episode, to: &viewing) }
      let entry: Entry = try entry(holding: title)
      viewing.rewatch = entry.newViewing(of: title, on: viewing.day, today: store.today, by: "").rewatch
      var taken = Set<RecordID>(entry.viewings.map(\.id))
      let new: Viewing = viewing.retold(asPart: index, of: sitting[0]).record(of: title, avoiding: &taken)
      try apply([new.addition])
      if entry.rating == nil { _ = try rateTitle(after: new.key) }
      keys.append(new.key)
    }
    try apply(show?.pinning ?? [])
    try apply(entry(holding: title).leavingWatchlist)
    return keys
  }

  /// With no viewing left, a title loses the rating that a moved one gave it, and goes if only those had saved it.
  private func tidy(_ before: Entry, without old: [Viewing]) throws {
    var entry: Entry = try entry(holding: before.lead.id)
    guard entry.viewings.isEmpty else { return }
    let moved: [Viewing] = before.viewings.filter { own in old.contains { $0.key == own.key } }
    let given: [Rating] = try entry.ownRatings.filter { rating in
      let time: Int = try store.timedRecord(at: rating.address)?.lifeTime ?? 0
      return moved.contains { $0.rating == rating.value && $0.header.created < time }
    }
    try apply(given.map(\.deletion))
    entry = try self.entry(holding: before.lead.id)
    let wasSavedByThem: Bool = try entry.titles.allSatisfy { title in
      let saved: Date = try moment(ofSaving: title)
      return moved.contains { $0.header.moment < saved + 1 }
    }
    if wasSavedByThem && !entry.hasHistory { try takeBack(entry.deletion) }
  }

  /// A title that was undone and saved again still has its first time of creation.
  private func moment(ofSaving title: Title) throws -> Date {
    guard let record = try store.timedRecord(at: title.address), record.times[TimedRecord.takenBackField] != nil else {
      return title.header.moment
    }
    return RecordHeader.moment(of: record.lifeTime)
  }
}

extension Viewing {
  fileprivate var instantOrDay: String { instant.map { String($0.seconds) } ?? day?.description ?? "" }

  /// With the origin that its witness would have given it.
  fileprivate func retold(asPart index: Int, of first: Viewing) -> ImportedViewing {
    var viewing = ImportedViewing(self)
    guard isOfServer else {
      viewing.origin = first.origin?.ofEpisode(index)
      return viewing
    }
    viewing.origin = witness.map { Origin(witness: $0, id: nil) }
    return [viewing].identified().first ?? viewing
  }
}

extension [EpisodeReference] {
  /// Each once.
  package var inOrder: [EpisodeReference] {
    sorted { ($0.season, $0.number ?? 0) < ($1.season, $1.number ?? 0) }.uniqued(by: \.self)
  }
}
