import Catalog
import Platform

/// The user's own choice of which title an entry is. No look-up or import overrules it.
extension ChangeRecorder {
  func match(_ item: Item, to chosen: Addition) throws -> Receipt {
    guard let entry = try store.entry(recognising: item) else { throw Refusal.notSaved(item) }
    let new: Item = chosen.item
    guard item.kind.isTitle, new.kind.isTitle else { throw Refusal("Only a film or a show can be matched to another.") }
    guard new.standing > .placeholder else {
      throw Refusal("\(new.nameAndYear) is unmatched itself. Choose a title that a service knows.")
    }
    let titles: [Title] = entry.titlesToRelink
    guard new.kind == .tv || !entry.hasEpisodesToRelink else {
      throw Refusal("\(item.name.singleLine) has episodes marked, and \(new.nameAndYear) is a film. Choose a show.")
    }
    let isConfirmed = entry.ids.overlaps(new.titleIDs)
    let joined: Entry? = isConfirmed ? nil : try store.entry(withAnyOf: new.titleIDs)
    let wasDescribed: Bool =
      try store.facts(withAnyOf: entry.provenIDs).map { $0.item.standing > .placeholder } ?? false
    try store.keepFacts(of: new)
    for title in titles {
      try apply(title.edits { $0.relink(to: new, isConfirmed: isConfirmed, wasDescribed: wasDescribed) })
    }
    if let detail = chosen.detail { try store.keep(detail, for: new.id) }
    try store.relist(titlesWith: new.titleIDs)
    guard !isConfirmed else { return try finish("Kept \(new.nameAndYear) as the match") }
    let written: String = titles.first { !$0.isChosen }?.item.nameAndYear ?? item.nameAndYear
    return try finish("Matched \(written.quoted) to \(new.nameAndYear)" + settle(joining: joined, to: entry, as: new))
  }

  /// Returns words for the receipt. A title that was saved only to be linked does not put a watched one on To Watch.
  private func settle(joining other: Entry?, to entry: Entry, as item: Item) throws -> String {
    guard let other, let whole = try store.entry(withAnyOf: item.titleIDs) else { return "" }
    if other.viewings.isEmpty != entry.viewings.isEmpty {
      let unwatched: Entry = if other.viewings.isEmpty { other } else { entry }
      try apply(unwatched.leavingWatchlist)
    }
    guard let own = entry.rating, let others = other.rating, own != others, let shown = whole.rating else {
      return ", and joined their histories"
    }
    return ", and joined their histories. They were rated \(own) and \(others), and \(shown) shows"
  }
}

extension Title {
  /// It keeps the ids that only its file gave it, so that importing that again finds it.
  fileprivate mutating func relink(to item: Item, isConfirmed: Bool, wasDescribed: Bool) {
    let chosen: [TitleID] = item.titleIDs
    if !isConfirmed {
      ids.removeAll { id in
        let isFromService = !id.isLocal && (id.itemID != nil || id.isTVDB)
        return isFromService && (wasDescribed || Identity.areDifferent([id], chosen))
      }
      numbering = nil
      episodeOrder = nil
    }
    ids = ids.adding(chosen)
    if isConfirmed && guess.overlaps(chosen) { ids = ids.adding(guess.withoutLocal) }
    kindName = item.kind.rawValue
    guess = []
    doubt = nil
    keptWithUnplaced = nil
    isAmbiguous = false
    isChosen = true
  }
}
