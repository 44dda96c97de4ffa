import Catalog
import Platform

/// Takes in what a service says that a saved title is. It is no change of the user's, so it is not in the history.
extension Store {
  /// What to ask a service about the entry that a title is part of. Nil if it is deleted.
  func question(about title: RecordID) throws -> TitleMatcher.Question? {
    guard let entry = try entry(holding: title), let listed = try listedEntry(ledBy: entry.lead.id) else { return nil }
    var question = TitleMatcher.Question(item: listed.item, ids: entry.provenIDs)
    guard entry.lead.isAmbiguous else { return question }
    let namesakes: [ListedEntry] = try namesakes(of: listed.item, .sameKindAndYear, apartFrom: listed.lead)
    question.hasTwin = namesakes.contains { $0.standing == .placeholder }
    return question
  }

  /// Takes a service's answer about the entry that a title is part of.
  func take(_ answer: TitleMatcher.Answer, forEntryOf title: RecordID) throws {
    guard let entry = try entry(holding: title) else { return }
    switch answer {
    case .found(let match):
      if match.doubt?.isMisfit != true { try takeBackMisfits(blocking: entry, from: match.item) }
      if try !identify(entry.titles, of: entry, as: match) { try note(.taken, of: entry.lead) }
    case .ambiguous where entry.otherTitles.isEmpty: try noteAmbiguity(of: entry.lead)
    case .ambiguous: try note(.several, of: entry.lead)
    case .twin: try note(.twin, of: entry.lead)
    case .notFound: try note(.unknown, of: entry.lead)
    case .noLiveSource: break
    }
  }

  /// Takes a service's answer about an imported title that was taken for a saved one by its name.
  func take(_ answer: TitleMatcher.Answer, forGuessOf id: RecordID) throws {
    guard let title = try title(id) else { return }
    switch answer {
    case .ambiguous: try noteAmbiguity(of: title)
    case .found(let match):
      if Identity.areDifferent(title.guess, match.item.titleIDs) { try learn(title.edits { $0.guess = [] }) }
      guard let entry = try entry(holding: id), let current = try self.title(id) else { return }
      if entry.otherTitles.isEmpty || match.isProven || current.ids.overlaps(match.item.titleIDs) {
        try identify([current], of: entry, as: match)
      }
    case .notFound, .twin, .noLiveSource: break
    }
  }

  func identify(_ titles: [Title], of entry: Entry, as described: Item) throws {
    try identify(titles, of: entry, as: TitleMatcher.Match(item: described))
  }

  /// Keeps a service's description of some of an entry's titles, with its ids as proof or as a guess.
  /// It does nothing, and returns false, if that would be a guess that may not be made.
  @discardableResult
  private func identify(_ titles: [Title], of entry: Entry, as match: TitleMatcher.Match) throws -> Bool {
    let described: Item = match.item
    let ids: [TitleID] = described.titleIDs
    let isNewGuess = !entry.ids.overlaps(ids) && !match.isProven
    if isNewGuess {
      guard !titles.contains(where: \.isChosen) else { return false }
      let others: [Entry] = try ids.compactMap { try self.entry(withAnyOf: [$0]) }
      guard others.allSatisfy({ Identity.mayGuess(joining: entry, to: $0, isExactFit: match.doubt == nil) }) else {
        return false
      }
    }
    var edits: [Edit] = []
    for title in titles {
      edits += title.edits { title in
        if title.ids.overlaps(ids) || match.isProven && title.ids.contains(where: \.isTVDB) {
          if title.item.isNameless { title.name = described.name }
          title.ids = title.ids.adding(ids)
          title.guess = title.guess.without(ids)
          title.doubt = nil
        } else if isNewGuess || title.guess.overlaps(ids) {
          title.guess = Self.guess(ids, after: title.guess, in: entry)
          if isNewGuess || title.doubt == .gone { title.doubt = match.doubt }
        }
      }
    }
    try keepFacts(of: described)
    try learn(edits)
    try relist(titlesWith: ids)
    return true
  }

  /// A row whose name or year only nearly fits gives way to one that fits exactly, whichever was asked about first.
  private func takeBackMisfits(blocking entry: Entry, from described: Item) throws {
    guard !entry.titles.contains(where: \.isChosen), let holder = try self.entry(withAnyOf: described.titleIDs),
      holder.lead.id != entry.lead.id, !Identity.mayGuess(joining: entry, to: holder),
      holder.titlesInDoubt.count(where: { $0.doubt?.isMisfit == true }) == holder.titles.count
    else { return }
    let edits: [Edit] = holder.titles.flatMap { title in
      title.edits { title in
        title.guess = []
        title.doubt = .taken
      }
    }
    try learn(edits)
  }

  /// The doubt goes again once a service describes the title.
  func noteGone(_ title: RecordID) throws {
    guard let entry = try entry(holding: title) else { return }
    try learn(entry.lead.edits { $0.doubt = .gone })
  }

  /// Only of a title that nothing describes, since the reason for a doubtful guess must outlast a failed look-up.
  private func note(_ doubt: Doubt, of title: Title) throws {
    guard try listedEntry(ledBy: title.id)?.standing == .placeholder else { return }
    try learn(title.edits { $0.doubt = doubt })
  }

  /// Takes back a title's guess, because its name fits several, and keeps it from being taken for any of them.
  private func noteAmbiguity(of title: Title) throws {
    guard try (facts(withAnyOf: title.usableIDs)?.item ?? title.item).standing == .placeholder else { return }
    let edits: [Edit] = title.edits { title in
      title.isAmbiguous = true
      title.guess = []
      title.doubt = .several
    }
    try learn(edits)
  }

  /// An earlier guess stays beside a new one only if it still holds and the two can both be true.
  private static func guess(_ ids: [TitleID], after earlier: [TitleID], in entry: Entry) -> [TitleID] {
    guard !Identity.areDifferent(earlier, ids) else { return ids }
    return earlier.filter(entry.ids.contains).adding(ids)
  }
}
