import Catalog
import Platform

/// The one place that decides whether two titles are the same. It errs towards keeping them apart, since joining two by
/// mistake hides data, and a duplicate is only a nuisance.
package enum Identity {
  /// Whether one issuer knows both, under different ids. They are then two things, however alike their names.
  package static func areDifferent(_ one: [TitleID], _ other: [TitleID]) -> Bool {
    one.contains { id in
      let rivals: [TitleID] = other.filter { $0.issuer.elementsEqual(id.issuer) }
      return !rivals.isEmpty && !rivals.overlaps(one)
    }
  }

  /// Whether a guess may be made that joins two saved entries.
  static func mayGuess(joining one: Entry, to other: Entry) -> Bool {
    !(one.hasHistory && other.hasHistory) && !areDifferent(one.ids, other.ids)
  }

  /// Groups titles into entries. Each title is given as an entry of its own.
  ///
  /// Titles that share a proven id are one. A guess then adds its ids, and joins whatever has those, unless something
  /// speaks against it. The result depends on the records alone, and not on the order in which they arrived.
  static func entries(among titles: [Entry]) -> [Entry] {
    // Nearly every title stands alone, with nothing guessed.
    if titles.count == 1 && titles[0].lead.guess.isEmpty { return titles }
    var proven: [Entry] = []
    for title in titles.sorted(by: { Title.isOlder($0.lead, than: $1.lead) }) {
      proven = joining(title, to: proven)
    }
    proven.sort { Title.isOlder($0.lead, than: $1.lead) }
    var entries: [Entry] = proven
    for guesser in proven {
      for title in guesser.titles where !title.guess.isEmpty && !hasRival(title.guess, of: guesser, among: proven) {
        entries = following(title.guess, of: guesser, in: entries)
      }
    }
    return entries
  }

  /// Adds an entry to others, and makes it one with all that share an id with it.
  private static func joining(_ newcomer: Entry, to entries: [Entry]) -> [Entry] {
    var others: [Entry] = []
    var joined: Entry?
    for entry in entries + [newcomer] {
      if !entry.ids.overlaps(newcomer.ids) {
        others.append(entry)
      } else if joined == nil {
        joined = entry
      } else {
        joined?.join(entry)
      }
    }
    return others + [joined ?? newcomer]
  }

  /// Two titles that are proven to differ cannot both be what they were taken for, and nothing says which is.
  private static func hasRival(_ guess: [TitleID], of guesser: Entry, among proven: [Entry]) -> Bool {
    proven.contains { other in
      other.titles.contains { $0.guess.overlaps(guess) } && areDifferent(other.ids, guesser.ids)
    }
  }

  /// The entries with a guess in effect, or as they were if it would join things that differ in an id or a rating.
  private static func following(_ guess: [TitleID], of guesser: Entry, in entries: [Entry]) -> [Entry] {
    guard var own = entries.first(where: { $0.ids.overlaps(guesser.ids) }), !areDifferent(own.ids, guess) else {
      return entries
    }
    let others: [Entry] = entries.filter { $0.lead.id != own.lead.id }
    let joined: [Entry] = [own] + others.filter { $0.ids.overlaps(guess) }
    let ratings = Set<Int>(joined.compactMap(\.rating))
    let differ: Bool = joined.contains { one in joined.contains { areDifferent(one.ids, $0.ids) } }
    guard ratings.count <= 1, !differ else { return entries }
    own.ids = own.ids.adding(guess)
    return joining(own, to: others)
  }
}
