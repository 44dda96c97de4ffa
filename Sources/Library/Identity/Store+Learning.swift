import Catalog
import Platform

/// Takes in what a service says that a saved title is. It is no change of the user's, so it is not in the history.
extension Store {
  /// Takes a service's answer about the entry that a title is part of.
  func take(_ answer: TitleMatcher.Answer, forEntryOf title: RecordID) throws {
    guard let entry = try entry(holding: title) else { return }
    switch answer {
    case .found(let match): try identify(entry.titles, of: entry, as: match)
    case .ambiguous where entry.otherTitles.isEmpty: try noteAmbiguity(of: entry.lead)
    case .ambiguous, .notFound, .noLiveSource: break
    }
  }

  /// Takes a service's answer about an imported title that was taken for a saved one by its name.
  func take(_ answer: TitleMatcher.Answer, forGuessOf id: RecordID) throws {
    guard let title = try title(id) else { return }
    switch answer {
    case .ambiguous: try noteAmbiguity(of: title)
    case .found(let match):
      if Identity.areDifferent(title.guess, match.titleIDs) { _ = try apply(title.edits { $0.guess = [] }) }
      guard let entry = try entry(holding: id), let current = try self.title(id) else { return }
      if entry.otherTitles.isEmpty || current.ids.overlaps(match.titleIDs) {
        try identify([current], of: entry, as: match)
      }
    case .notFound, .noLiveSource: break
    }
  }

  /// Keeps a service's description of some of an entry's titles, with its ids as proof or as a guess.
  /// It does nothing if that would be a guess that may not be made.
  func identify(_ titles: [Title], of entry: Entry, as described: Item) throws {
    let ids: [TitleID] = described.titleIDs
    let isNewGuess: Bool = !entry.ids.overlaps(ids)
    if isNewGuess {
      guard !titles.contains(where: \.isChosen) else { return }
      let others: [Entry] = try ids.compactMap { try self.entry(withAnyOf: [$0]) }
      guard others.allSatisfy({ Identity.mayGuess(joining: entry, to: $0) }) else { return }
    }
    var edits: [Edit] = []
    for title in titles {
      edits += title.edits { title in
        if title.ids.overlaps(ids) {
          if title.item.isNameless { title.name = described.name }
          title.ids = title.ids.adding(ids)
          title.guess = title.guess.without(ids)
        } else if isNewGuess || title.guess.overlaps(ids) {
          title.guess = Self.guess(ids, after: title.guess, in: entry)
        }
      }
    }
    try keepFacts(of: described)
    _ = try apply(edits)
    try relist(titlesWith: ids)
  }

  /// Takes back a title's guess, because its name fits several, and keeps it from being taken for any of them.
  private func noteAmbiguity(of title: Title) throws {
    guard try (facts(withAnyOf: title.usableIDs)?.item ?? title.item).standing == .placeholder else { return }
    let edits: [Edit] = title.edits { title in
      title.isAmbiguous = true
      title.guess = []
    }
    _ = try apply(edits)
  }

  /// An earlier guess stays beside a new one only if it still holds and the two can both be true.
  private static func guess(_ ids: [TitleID], after earlier: [TitleID], in entry: Entry) -> [TitleID] {
    guard !Identity.areDifferent(earlier, ids) else { return ids }
    return earlier.filter(entry.ids.contains).adding(ids)
  }
}
