import Catalog
import Platform

/// One of the shelf's titles beside what the library knows of it: which episodes its videos hold, and which to play.
struct ShelvedTitle {
  let key: Int
  /// The library's, if it is saved.
  let item: Item
  let lead: RecordID?
  /// The library's if it keeps one, since that is in the order that the user follows.
  let guide: EpisodeGuide?
  let videos: [Video]
  private let kept: [KeptCopy]
  /// By the video's key. A video of a show that fits no episode is left out.
  private(set) var episodes: [Int: [EpisodeReference]] = [:]
  private let index: EpisodeIndex?
  private let store: Store

  init?(_ key: Int, on shelf: Shelf, beside store: Store) throws {
    guard let own = try shelf.item(ofTitle: key) else { return nil }
    let lead: RecordID? = try store.lead(recognising: own)
    let saved: Item? = try lead.flatMap(store.listedEntry(ledBy:))?.item
    self.key = key
    self.store = store
    self.lead = lead
    item = if let saved, saved.standing == .live { saved } else { own }
    videos = try shelf.videos(ofTitle: key)
    kept = try shelf.keptCopies(where: "title = ?", key)
    guide = if own.kind == .tv { try store.guide(ofShowLedBy: lead) ?? shelf.guide(ofTitle: key) } else { nil }
    index = guide.map { EpisodeIndex($0.episodes) }
    guard own.kind == .tv else {
      for video in videos { episodes[video.key] = [] }
      return
    }
    // Two folders of one show may be numbered differently, but the videos of one group are not.
    for group in Dictionary(grouping: videos, by: \.group).values { place(group) }
  }

  /// Nil if all its videos have gone.
  func owned() throws -> OwnedTitle? {
    let present: [Video] = videos.filter { !$0.isGone }
    guard !present.isEmpty else { return nil }
    let points: [[EpisodeReference]: ResumePoint] = try resumePoints()
    let placed: [Video] = present.filter { episodes[$0.key] != nil }
    var copies: [OwnedCopy] = []
    for (held, own) in Dictionary(grouping: placed, by: { episodes[$0.key] ?? [] }) {
      let versions: [OwnedCopy] = Self.versions(among: own, holding: held, resume: points[held])
      guard var best = versions.max(by: { $0.standing < $1.standing }) else { continue }
      best.kept = kept.filter { copy in own.contains { $0.key == copy.source || $0.path == copy.path } }
      best.isElsewhereToo = versions.contains { $0.place != .here && !$0.isAway }
      copies.append(best)
    }
    let show: ShowSummary? = try lead.flatMap(store.showSummary(ledBy:))
    let isStarted = show?.watched ?? 0 > 0
    return OwnedTitle(
      item: item, copies: copies.sorted { $0.order < $1.order }, episodes: guide?.episodes ?? [],
      nextEpisode: isStarted ? show?.next?.reference : nil, isStarted: isStarted)
  }

  /// The version that a video is, or is a part of. Nil if it fits no episode.
  func copy(with video: Video) throws -> OwnedCopy? {
    guard let held = episodes[video.key] else { return nil }
    let fellows: [Video] = videos.filter { $0.isGone == video.isGone && episodes[$0.key] == held }
    let versions: [OwnedCopy] = Self.versions(among: fellows, holding: held, resume: try resumePoints()[held])
    return versions.first { $0.videos.contains { $0.key == video.key } }
  }

  /// All that hold the same film or episodes as this one, itself included.
  func videos(like video: Video) -> [Video] {
    guard let held = episodes[video.key] else { return [video] }
    return videos.filter { episodes[$0.key] == held }
  }

  /// As a choice of episodes is stored, in the source's usual numbers.
  func inUsualOrder(_ held: [EpisodeReference]) -> String {
    let usual: [EpisodeReference] = held.map { reference in
      guard let index, let place = index.place(of: reference) else { return reference }
      return index.episodes[place].inUsualOrder.reference
    }
    return usual.map(\.description).joined(separator: ",")
  }

  private mutating func place(_ group: [Video]) {
    for video in group where !video.chosenEpisodes.isEmpty {
      let chosen: [EpisodeClues] = video.chosenEpisodes.map { EpisodeClues(reference: $0, numbering: "chosen") }
      take(references(meantBy: chosen)[...], for: video)
    }
    let named: [Video] = group.filter(\.chosenEpisodes.isEmpty)
    let clues: [[EpisodeClues]] = named.map(\.numbers.clues)
    var found: ArraySlice<EpisodeReference?> = references(meantBy: Array(clues.joined()))[...]
    for (video, own) in zip(named, clues) {
      take(found.prefix(own.count), for: video)
      found = found.dropFirst(own.count)
    }
  }

  /// Sources often list a double episode as one, so its second number may fit nothing.
  private mutating func take(_ found: ArraySlice<EpisodeReference?>, for video: Video) {
    guard let first = found.first, first != nil else { return }
    episodes[video.key] = found.compactMap(\.self).uniqued(by: \.self)
  }

  /// Until the show's episodes are known, numbers are taken as they are written.
  private func references(meantBy clues: [EpisodeClues]) -> [EpisodeReference?] {
    guard let index else { return clues.map { if $0.reference.number == nil { nil } else { $0.reference } } }
    return index.places(of: clues).map { place in place.map { index.episodes[$0].reference } }
  }

  /// The latest for each film or episode. One is over once that has been marked watched in any other way.
  private func resumePoints() throws -> [[EpisodeReference]: ResumePoint] {
    var points: [[EpisodeReference]: ResumePoint] = [:]
    for video in videos {
      guard let point = video.resume, let held = episodes[video.key] else { continue }
      if point.ended >= points[held]?.ended ?? .distantPast { points[held] = point }
    }
    guard !points.isEmpty, let entry = try lead.flatMap(store.entry(holding:)) else { return points }
    let told: [ToldViewing] = entry.told(by: guide).all
    return points.filter { held, point in
      !told.contains { viewing in
        let isOfIt = viewing.episode == nil || viewing.episode?.byNumbers == held.last?.byNumbers
        let isLater = viewing.records.allSatisfy { $0.header.moment >= point.ended }
        // An import may tell of an old viewing at any time.
        let isRecent = viewing.shown.day.map { $0 >= Day(localAt: point.began) } ?? false
        return isOfIt && isLater && isRecent
      }
    }
  }

  /// Each file is a version, apart from parts, which join up in the order of their paths.
  private static func versions(among videos: [Video], holding held: [EpisodeReference], resume: ResumePoint?)
    -> [OwnedCopy]
  {
    var versions: [[Video]] = videos.filter { $0.part == nil }.map { [$0] }
    var parts: [Video] = videos.filter { $0.part != nil }.sorted { $0.path < $1.path }
    while !parts.isEmpty {
      let together: [Video] = parts.filter { $0.place == parts[0].place }
      let version: [Video] = together.uniqued(by: \.part).sorted { $0.part ?? 0 < $1.part ?? 0 }
      parts.removeAll(where: version.contains)
      versions.append(version)
    }
    return versions.map { OwnedCopy(videos: $0, episodes: held, resume: resume) }
  }
}

extension OwnedCopy {
  /// The best version is in reach, sure, whole and on this machine. Among those, it is the one that was left, or
  /// else the largest.
  fileprivate var standing: (Int, Int) {
    let wasLeft = resume != nil && videos.contains { $0.resume == resume }
    let merits: [Bool] = [!isAway, !isGuess, isWhole, place == .here, wasLeft]
    return (merits.reduce(0) { 2 * $0 + ($1 ? 1 : 0) }, size)
  }

  fileprivate var order: (Int, Int, Int) {
    guard let first = episodes.first, first.season > 0, let number = first.number else {
      return (.max, episodes.first?.number ?? .max, videos.first?.key ?? 0)
    }
    return (first.season, number, episodes.count)
  }
}

extension Store {
  fileprivate func guide(ofShowLedBy lead: RecordID?) throws -> EpisodeGuide? {
    guard let key = try lead.flatMap(guideKey(ofShowLedBy:)) else { return nil }
    let facts: (source: ItemID.Source, hasEnded: Bool)? = try database.first(
      "SELECT source, has_ended FROM guides WHERE key = ?", key
    ) { row in ItemID.Source(rawValue: row.text(0)).map { ($0, row.flag(1)) } }
    guard let facts else { return nil }
    return EpisodeGuide(source: facts.source, episodes: try episodes(ofGuide: key), hasEnded: facts.hasEnded)
  }
}
