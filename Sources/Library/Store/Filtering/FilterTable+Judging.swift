import Catalog
import Platform

extension FilterTable {
  /// How a title fares with a term, from worst to best. Its verdict on a whole filter is the worst of those on the
  /// terms.
  enum Verdict: UInt8, Comparable {
    case fails
    /// The facts that a term asks about are not known.
    case unknown
    /// A bare word is in the name of someone in it, but not in its own.
    case passesByPerson
    case passes

    init(_ passes: Bool) { self = passes ? .passes : .fails }

    var isFound: Bool { self >= .passesByPerson }

    var negated: Verdict {
      switch self {
      case .fails: .passes
      case .unknown: .unknown
      case .passesByPerson, .passes: .fails
      }
    }

    static func < (left: Verdict, right: Verdict) -> Bool { left.rawValue < right.rawValue }
  }

  func verdicts(on terms: FilterTerms, in store: Store) throws -> [Verdict] {
    try verdicts(on: terms, leads: store.leads(passing:))
  }

  /// One for each row. `leads` gives the entries that pass a test which the table can't answer.
  func verdicts(on terms: FilterTerms, leads: (FilterTerm.Test) throws -> Set<Int>) rethrows -> [Verdict] {
    var verdicts: [Verdict] = Array(repeating: .passes, count: rows.count)
    for term in terms.all where term.problem == nil && !(term.test == .onMine && terms.lacksServices) {
      let own: [Verdict] = self.verdicts(
        on: term.test, after: verdicts, services: terms.services, leads: try leads(term.test))
      let isNegated = term.isNegated
      for index in verdicts.indices {
        verdicts[index] = min(verdicts[index], isNegated ? own[index].negated : own[index])
      }
    }
    return verdicts
  }

  /// A row that has failed the `earlier` terms is not looked at, and stays unknown.
  private func verdicts(on test: FilterTerm.Test, after earlier: [Verdict], services: [String], leads: Set<Int>)
    -> [Verdict]
  {
    var verdicts: [Verdict] = Array(repeating: .unknown, count: rows.count)
    if case .words(let words) = test, let start = recentWords.longestStart(of: words) {
      if start.words == words {
        verdicts = start.verdicts
      } else {
        // What failed a shorter start of the words fails these too. The rest must be judged again.
        verdicts = start.verdicts.map { if $0 == .fails { .fails } else { .unknown } }
      }
    }
    texts.withSearchableTexts { texts in
      let judge: (Row) -> Verdict = Self.judge(of: test, services: services, leads: leads, in: texts)
      for index in rows.indices where verdicts[index] == .unknown && earlier[index] != .fails {
        verdicts[index] = judge(rows[index])
      }
    }
    if case .words(let words) = test { recentWords.add(words, verdicts) }
    return verdicts
  }

  private static func judge(of test: FilterTerm.Test, services: [String], leads: Set<Int>, in texts: SearchableTexts)
    -> (Row) -> Verdict
  {
    switch test {
    case .words(let words): return judge(ofWords: words, in: texts)
    case .genre(let key):
      return finding([Tags.whole(key)], in: texts) { texts.isEmpty(at: $0.genres) ? nil : $0.genres }
    case .by(let name):
      return finding([" " + name], in: texts) { row in
        // Having no makers means that they are unknown, until the details have been fetched.
        if row.players == nil && texts.isEmpty(at: row.makers) { nil } else { row.makers }
      }
    case .with(let name): return finding([" " + name], in: texts, at: \.players)
    case .language(let code): return finding([code], in: texts, at: \.language)
    case .on(let key): return finding(StreamingService.keys(within: [key]).map(Tags.whole), in: texts, at: \.streams)
    case .onMine:
      let streaming = finding(StreamingService.keys(within: services).map(Tags.whole), in: texts, at: \.streams)
      return { row in
        if row.isOwned(among: leads) { return .passes }
        return if services.isEmpty { .fails } else { streaming(row) }
      }
    case .state(.owned): return { Verdict($0.isOwned(among: leads)) }
    case .year(let years): return { row in row.year.map { Verdict(years.contains($0)) } ?? unknown(of: row) }
    case .minutes(let minutes): return { row in row.minutes.map { Verdict(minutes.contains($0)) } ?? unknown(of: row) }
    case .rating(let ratings):
      return { row in
        if let rating = row.rating { return Verdict(ratings.contains(rating)) }
        return if row.isDescribed { .fails } else { .unknown }
      }
    case .mine(let ratings): return { Verdict($0.ownRating.map(ratings.contains) == true) }
    case .kind(let kind): return { Verdict($0.kind == kind) }
    case .state(.watched): return { Verdict($0.isWatched) }
    case .state(.unwatched): return { Verdict(!$0.isWatched) }
    case .state(.unmatched): return { Verdict($0.isInDoubt) }
    case .state, .list, .watched: return { Verdict($0.lead.map(leads.contains) == true) }
    case .wrong: return { _ in .passes }
    }
  }

  /// Any part of a title's name will do. Of a person's, it takes the start of a word, or short words would find all.
  private static func judge(ofWords words: String, in texts: SearchableTexts) -> (Row) -> Verdict {
    let anywhere = SearchableTexts.Word(words)
    let atStart = SearchableTexts.Word(" " + words)
    return { row in
      if texts.holds(anywhere, at: row.names) { return .passes }
      if texts.holds(atStart, at: row.makers) || texts.holds(atStart, at: row.players) { return .passesByPerson }
      return .fails
    }
  }

  /// `start` gives nil where the text is not known.
  private static func finding(_ anyOf: [String], in texts: SearchableTexts, at start: @escaping (Row) -> Int?)
    -> (Row) -> Verdict
  {
    let words: [SearchableTexts.Word] = anyOf.map(SearchableTexts.Word.init)
    return { row in
      guard let start = start(row) else { return unknown(of: row) }
      return Verdict(words.contains { texts.holds($0, at: start) })
    }
  }

  /// A song or a photo will never have what it lacks.
  private static func unknown(of row: Row) -> Verdict { row.kind.isTitle ? .unknown : .fails }
}

extension FilterTable.Row {
  fileprivate func isOwned(among leads: Set<Int>) -> Bool { isOwned || lead.map(leads.contains) == true }
}

extension Store {
  /// The entries that pass a test which other tables than `listing` answer. None for any other test.
  fileprivate func leads(passing test: FilterTerm.Test) throws -> Set<Int> {
    func leads(_ sql: String, _ values: (any SQLValue)?...) throws -> Set<Int> {
      Set(try database.integers("SELECT lead FROM \(sql)", values: values))
    }
    switch test {
    case .list(let name): return try leads("members WHERE list = ?", list(typedAs: name)?.id.number)
    case .watched(let days): return try leads("diary WHERE \(DiaryRow.condition(days: days))")
    case .state(.owned), .onMine: return try ownedListing()?.leads ?? []
    case .state(.new): return Set(try currentNews().compactMap { try lead(recognising: $0.item)?.number })
    case .state(let state):
      guard let show = ShowState(rawValue: state.rawValue) else { return [] }
      return try leads("shows WHERE \(Self.showStateSQL) = ?2", now(), show.rawValue)
    default: return []
    }
  }
}

/// The verdicts on the words that were typed last. A title without `he` cannot have `hea`, so typing a further letter
/// judges few rows, and deleting one judges none.
final class RecentWords {
  private static let limit: Int = 40

  private var entries: [(words: String, verdicts: [FilterTable.Verdict])] = []

  func longestStart(of words: String) -> (words: String, verdicts: [FilterTable.Verdict])? {
    entries.filter { words.utf8.starts(with: $0.words.utf8) }.max { $0.words.utf8.count < $1.words.utf8.count }
  }

  func add(_ words: String, _ verdicts: [FilterTable.Verdict]) {
    entries = entries.filter { $0.words != words }.suffix(Self.limit) + [(words, verdicts)]
  }
}
