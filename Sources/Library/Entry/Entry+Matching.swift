import Catalog

/// How sure its match is, and what a new one would apply to.
extension Entry {
  /// `item` is what the entry shows as.
  func doubt(given item: Item) -> Doubt? {
    guard item.kind.isTitle else { return nil }
    guard item.awaitsMatch else { return titlesInDoubt.first?.doubt }
    if let noted = lead.doubt, noted.isUnmatched { return noted }
    if !lead.guess.isEmpty && !lead.guess.overlaps(ids) { return .taken }
    return lead.isAmbiguous ? .several : .notAsked
  }

  /// Those that are part of it by a doubtful guess.
  var titlesInDoubt: [Title] { titles.filter { $0.doubt?.isUnmatched == false && $0.guess.overlaps(ids) } }

  /// The titles that a new match applies to. If an imported row was only guessed to be a title that was saved by
  /// itself, the row alone is relinked.
  var titlesToRelink: [Title] {
    let taken: [Title] = titles.filter { $0.isChosen || !$0.guess.isEmpty }
    guard !taken.isEmpty else { return titles }
    // Those that share one of a file's own ids can't be parted.
    let own: [TitleID] = taken.flatMap(\.ids).filter { $0.isLocal || $0.itemID == nil }
    return titles.filter { title in taken.contains { $0.id == title.id } || title.ids.overlaps(own) }
  }

  /// Whether any of `titlesToRelink` has a viewing of an episode. It can then only be matched to a show.
  var hasEpisodesToRelink: Bool {
    let moved = Set<RecordID>(titlesToRelink.map(\.id))
    return episodeViewings.contains { moved.contains($0.header.title) }
  }
}
