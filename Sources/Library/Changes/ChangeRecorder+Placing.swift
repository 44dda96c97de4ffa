import Catalog
import Platform

/// The user's own word on how a show's episodes lie, and on what may stay unmatched.
extension ChangeRecorder {
  func keepAsTheyAre(_ items: [Item]) throws -> Receipt {
    var kept: [Item] = []
    for item in items {
      guard let entry = try store.entry(recognising: item), let listed = try store.listedEntry(ledBy: entry.lead.id)
      else { throw Refusal.notSaved(item) }
      guard let doubt = listed.marks.doubt else { continue }
      kept.append(listed.item)
      if doubt.isGuess {
        _ = try match(item, to: Addition(listed.item))
        continue
      }
      let unplaced: Int = try store.told(of: entry).unplacedCount
      let edits: [Edit] = entry.lead.edits { title in
        title.keptWithUnplaced = unplaced
        if listed.item.awaitsMatch { title.isChosen = true }
      }
      try apply(edits)
    }
    if let only = kept.only { return try finish("Kept \(only.nameAndYear) as it is") }
    guard kept.isEmpty else { return try finish("Kept \(kept.count) titles as they are") }
    return try finish(items.only.map { "\($0.nameAndYear) is not in Unmatched" } ?? "None of them is in Unmatched")
  }

  /// It moves the season's viewings from every witness that has one there which fits nothing.
  func shift(_ season: Int, of item: Item, toStartAt start: EpisodeReference) throws -> Receipt {
    guard let entry = try store.entry(recognising: item) else { throw Refusal.notSaved(item) }
    let name: String = item.name.singleLine
    guard let index = try store.told(of: entry).index else {
      throw Refusal("\(name) has no viewings of episodes, or those have not been fetched yet.")
    }
    let regular: [Episode] = index.episodes.filter { !$0.isSpecial }
    guard let first = index.episode(start).flatMap(regular.firstIndex) else {
      throw Refusal("\(name) has no \(start).")
    }
    let places: [Int?] = PlacedEpisodes(entry.viewings, among: index).places
    // What has its episode's id is where it belongs, unless an earlier shift gave it that.
    let told: [(record: Viewing, place: Int?)] = zip(entry.viewings, places).filter { record, place in
      let isSure = place != nil && record.episodeID != nil && !record.edited.contains(.episode)
      return record.season == season && record.episode ?? 0 > 0 && !isSure
    }
    let astray = Set<String?>(told.filter { $0.place == nil }.map(\.record.witness))
    let moved: [Viewing] = told.map(\.record).filter { astray.isEmpty || astray.contains($0.witness) }
    guard !moved.isEmpty else {
      throw Refusal("No viewing of \(name) has only its numbers to go by in season \(season).")
    }
    var edits: [Edit] = []
    var count = 0
    for record in moved {
      guard let number = record.episode, let episode = regular[first...].dropFirst(number - 1).first else {
        if record.edited.contains(.episode) { edits += record.edits { $0.untie() } }
        continue
      }
      edits += record.edits { $0.move(to: episode) }
      count += 1
    }
    guard count > 0 else { throw Refusal("From \(start) on, \(name) has too few episodes for season \(season).") }
    try apply(edits)
    var summary = "Season \(season) of \(name) now starts at \(regular[first].reference)"
    let left: Int = try store.told(of: self.entry(holding: entry.lead.id)).unplacedCount
    if left > 0 { summary += ", and \(counted(left, "viewing")) still \(left == 1 ? "fits" : "fit") no episode" }
    return try finish(summary)
  }

  func set(_ order: EpisodeOrder?, of subject: Subject) throws -> Receipt {
    guard subject.item.kind == .tv else { throw Refusal.notAShow(subject.item) }
    let entry: Entry = try entry(holding: title(for: subject.item))
    let guide: EpisodeGuide? = try guide(of: entry, orKeeping: subject.episodes)
    if order != nil, let guide, guide.source != .tmdb {
      throw Refusal("\(subject) goes by the episodes of \(guide.sourceName) here, and only TMDB has other orders.")
    }
    if let order { try store.keep(order) }
    try apply(entry.titles.flatMap { $0.edits { $0.episodeOrder = order?.id } })
    try store.relist([entry.lead.id])
    return try finish("\(subject) is in \(order.map { "the order " + $0.name.quoted } ?? "its usual order")")
  }
}
