import Platform

/// The rules for whether two titles are the same. They err towards keeping them apart, since joining two by
/// mistake hides data, and a duplicate is only a nuisance.
package enum Identity {
  /// Whether one issuer knows both, under different ids. They are then two things, however alike their names.
  package static func areDifferent(_ one: [TitleID], _ other: [TitleID]) -> Bool {
    one.contains { id in
      let rivals: [TitleID] = other.filter { $0.issuer.elementsEqual(id.issuer) }
      return !rivals.isEmpty && !rivals.overlaps(one)
    }
  }

  /// Whether a guess may be made that joins two saved entries. Two witnesses may well each tell of one film, so an
  /// exact fit joins their histories. One witness that tells of both means two films.
  static func mayGuess(joining one: Entry, to other: Entry, isExactFit: Bool = false) -> Bool {
    guard !areDifferent(one.ids, other.ids) else { return false }
    guard one.hasHistory && other.hasHistory else { return true }
    return isExactFit && one.witnesses.isDisjoint(with: other.witnesses)
  }

  /// Whether one witness has rated two of them differently, so that a guess cannot join them.
  static func areRatedApart(_ ratings: [Rating]) -> Bool {
    ratings.contains { one in ratings.contains { $0.witness == one.witness && $0.value != one.value } }
  }

  /// The one namesake that is not proven to be another. Nil if there are several, or its name is known to fit several.
  static func only(of namesakes: [ListedEntry], thatMayHave ids: [TitleID]) -> ListedEntry? {
    let candidates: [ListedEntry] = namesakes.filter { !areDifferent($0.ids, ids) }
    guard let only = candidates.only, only.item.isAmbiguous != true else { return nil }
    return only
  }

  /// New ids for a title that shares a local id with an older one which is proven to be another film. Nil if it has none.
  static func ids(parting title: Title, from older: ArraySlice<Title>) -> [TitleID]? {
    let firm: [TitleID] = title.ids.withoutLocal
    let others: [Title] = older.filter { !$0.ids.overlaps(firm) && areDifferent(firm, $0.ids) }
    let shared: [TitleID] = title.ids.filter { id in others.contains { $0.ids.contains(id) } }
    guard let mark = firm.last?.text, !shared.isEmpty else { return nil }
    let twins: [TitleID] = shared.compactMap(\.itemID).map { TitleID($0.twin(toldApartBy: mark)) }
    return twins.without(shared).adding(title.ids.without(shared))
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
    let differ: Bool = joined.contains { one in joined.contains { areDifferent(one.ids, $0.ids) } }
    guard !areRatedApart(joined.compactMap(\.shownRating)), !differ else { return entries }
    own.ids = own.ids.adding(guess)
    return joining(own, to: others)
  }
}
