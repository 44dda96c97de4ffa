import Catalog
import Platform

/// Asks the services where an import's loose episodes belong, and turns the answers into more of the same change.
struct LooseEpisodePlacing {
  /// What is to be written.
  struct Outcome: Sendable {
    var rows: [ImportRow] = []
    /// The rows that were written as films, and have turned out to be episodes.
    var standIns: [ImportRow] = []
    /// The episodes that were written, and have turned out to be films or another show's.
    var falseEpisodes: [(episode: EpisodeReference, show: ImportRow)] = []
    /// The names under which store 2 may have filed a spin-off's episodes with the show that it is named after.
    var misfiled: Set<EpisodeReference> = []
    var revivesDeleted: Bool = false
    var skipped: [ImportReport.Skip] = []
    var notes: [String] = []
  }

  private typealias Place = (show: Item, episode: EpisodeReference)

  private struct NamedEpisode: Hashable {
    let show: String
    let episode: EpisodeReference

    /// TMDB writes `Show S1E2`. IMDb writes `Show: Name`, where either part may have a colon of its own.
    static func readings(of title: String) -> [NamedEpisode] {
      if let space = title.lastIndex(of: " "), title[space...].hasPrefix(" S"),
        let numbered = EpisodeReference(String(title[space...]))
      {
        return [NamedEpisode(show: String(title[..<space]), episode: numbered)]
      }
      return title.ranges(of: ": ").prefix(3).map { colon in
        let named = EpisodeReference(season: 0, named: String(title[colon.upperBound...]))
        return NamedEpisode(show: String(title[..<colon.lowerBound]), episode: named)
      }
    }
  }

  private struct Show: Sendable {
    let item: Item
    let guide: EpisodeGuide
    var isGuessed: Bool = false
  }

  private let episodes: [LooseEpisode]
  /// The rows that the clues name, by their ids.
  private let rows: [ItemID: ImportRow]
  private let revivesDeleted: Bool

  init(_ batch: ImportBatch) {
    episodes = batch.looseEpisodes
    revivesDeleted = batch.revivesDeleted
    let named = Set<ItemID>(episodes.compactMap(\.clue.row))
    let namedRows: [ImportRow] = batch.rows.filter { named.contains($0.item.id) }
    rows = Dictionary(namedRows.map { ($0.item.id, $0) }) { first, _ in first }
  }

  /// Those whose matches it waits for.
  var rowIDs: Set<TitleID> { Set(rows.keys.map(TitleID.init)) }

  /// Places the episodes whose rows have been written and matched. With no `questions`, the outcome only says so.
  func placeByRows(in library: LibraryStore, asking questions: inout PacedQuestions?) async throws -> Outcome {
    var outcome = Outcome(revivesDeleted: revivesDeleted)
    try await findSpinOffs(into: &outcome, in: library, asking: &questions)
    try await placeByNames(into: &outcome, in: library, asking: &questions)
    try await findFilms(into: &outcome, asking: &questions)
    try await catchUp(into: &outcome, in: library, asking: &questions)
    return outcome
  }

  /// Finds the shows of episodes that came with only their own IMDb ids. The outcome has only rows and skips.
  func placeByIDs(asking questions: inout PacedQuestions?, progress: Importer.ProgressHandler) async throws -> Outcome {
    var outcome = Outcome()
    let wanted: [(id: String, episode: LooseEpisode)] = episodes.compactMap { episode in
      if case .imdbID(let id) = episode.clue { (id, episode) } else { nil }
    }
    var found: [String: [FoundEpisode]] = [:]
    try await questions?.ask(about: wanted.map(\.id)) { id in
      PacedQuestions.Question<[FoundEpisode]?>(kind: .tv) { matcher throws(CatalogError) in
        guard let id = ForeignEpisodeID(.imdb, id) else { return [] }
        return try await matcher.lookup.episodes(withID: id)
      }
    } take: { id, answer in
      found[id] = answer ?? nil
      progress(.placing(done: found.count, total: wanted.count))
      return answer != .some(nil)
    }
    var shows: [ItemID: Item] = [:]
    try await questions?.ask(about: wanted.compactMap { found[$0.id]?.first?.show }.uniqued(by: \.self)) { id in
      PacedQuestions.Question(kind: .tv) { matcher throws(CatalogError) in
        try await matcher.lookup.detail(of: Item(id: id, name: id.key)).item
      }
    } take: { id, show in
      shows[id] = show
      return true
    }
    // The open sources know no episode's id, but its title names its show.
    let unplaced: [NamedEpisode] = wanted.filter { found[$0.id]?.first == nil }.flatMap {
      NamedEpisode.readings(of: $0.episode.name)
    }
    let named: [NamedEpisode: Place] = try await Self.places(of: unplaced, asking: &questions).listed
    for (id, episode) in wanted {
      var places: [Place] = NamedEpisode.readings(of: episode.name).compactMap { named[$0] }
      if let own = found[id]?.first, let show = shows[own.show] { places = [(show, own.episode)] }
      guard let place = places.uniqued(by: { "\($0.show.id) \($0.episode)" }).only else {
        outcome.skipped.append(Self.skip(episode, isUnknown: found[id] == []))
        continue
      }
      outcome.rows.append(Self.row(at: place, viewings: [episode.viewing]))
    }
    return outcome
  }

  /// `isUnknown` says that TMDB was asked about the episode's id, and does not know it.
  private static func skip(_ episode: LooseEpisode, isUnknown: Bool) -> ImportReport.Skip {
    let cause: String =
      if isUnknown {
        "TMDB does not know its id."
      } else {
        "Finding its show takes a TMDB key and the network. Import the file again with those."
      }
    let reason = "\(episode.name.quoted) is an episode. \(cause)"
    return ImportReport.Skip(file: episode.file, place: episode.place, reason: reason)
  }

  /// Gives `Show: More: Season: Name` to the show `Show: More`, if there is one of just that name.
  private func findSpinOffs(
    into outcome: inout Outcome, in library: LibraryStore, asking questions: inout PacedQuestions?
  ) async throws {
    var wanted: [(readings: [NamedEpisode], row: ImportRow, episode: EpisodeReference?)] = []
    for loose in episodes {
      let readings: [NamedEpisode] = NamedEpisode.readings(of: loose.name).dropFirst().reversed()
      guard !readings.isEmpty, let row = loose.clue.row.flatMap({ rows[$0] }) else { continue }
      if case .perhapsSpinOff(let episode, _) = loose.clue { wanted.append((readings, row, episode)) }
      if case .showAndName = loose.clue, try await library.answer(SavedItemQuery(row.item.id))?.marks.doubt == .unknown
      {
        wanted.append((readings, row, nil))
      }
    }
    let places = try await Self.places(of: wanted.flatMap(\.readings), exactly: true, asking: &questions)
    for (readings, row, episode) in wanted {
      guard let place = readings.compactMap({ places.listed[$0] ?? places.unlisted[$0] }).first else { continue }
      outcome.rows.append(Self.row(at: place, viewings: row.viewings.filter { $0.episode == episode }))
      if let episode { outcome.falseEpisodes.append((episode, row)) } else { outcome.standIns.append(row) }
      if episode == nil, let first = NamedEpisode.readings(of: row.item.name).first {
        outcome.misfiled.insert(first.episode)
      }
    }
  }

  /// Turns a row such as `Dark: Secrets` into an episode, if no film has that whole name.
  private func placeByNames(
    into outcome: inout Outcome, in library: LibraryStore, asking questions: inout PacedQuestions?
  )
    async throws
  {
    var wanted: [(episode: NamedEpisode, row: ImportRow)] = []
    for case .showAndName(let show, let name, let id) in episodes.map(\.clue) {
      guard let row = rows[id], try await library.answer(SavedItemQuery(id))?.marks.doubt == .unknown else { continue }
      wanted.append((NamedEpisode(show: show, episode: EpisodeReference(season: 0, named: name)), row))
    }
    let places = try await Self.places(of: wanted.map(\.episode), asking: &questions)
    var placed = Set<ItemID>(outcome.standIns.map(\.item.id))
    for (episode, row) in wanted {
      guard let place = places.listed[episode] ?? places.unlisted[episode], placed.insert(row.item.id).inserted else {
        continue
      }
      outcome.rows.append(Self.row(at: place, viewings: row.viewings))
      outcome.standIns.append(row)
    }
  }

  private struct Places {
    /// The episodes that match exactly one in their show's list, by name or by number.
    var listed: [NamedEpisode: Place] = [:]
    /// The episodes that match none, if their show has several such. Their names may be in another language than its
    /// list.
    var unlisted: [NamedEpisode: Place] = [:]
  }

  /// With `exactly`, a show must have the very name, and then takes even a single episode that it does not list.
  private static func places(
    of episodes: [NamedEpisode], exactly: Bool = false, asking questions: inout PacedQuestions?
  ) async throws
    -> Places
  {
    let byShow: [String: [NamedEpisode]] = Dictionary(grouping: episodes, by: \.show)
    var places = Places()
    try await questions?.ask(about: byShow.keys.sorted()) { name in
      PacedQuestions.Question<Show?>(kind: .tv) { matcher throws(CatalogError) in
        guard let match = try await Self.match(name, kind: .tv, with: &matcher) else { return nil }
        if exactly && match.doubt?.isMisfit == true { return nil }
        var show: Show? = try await Self.show(match.item, numbering: nil, with: &matcher)
        show?.isGuessed = match.doubt != nil
        return show
      }
    } take: { name, answer in
      guard let show = answer ?? nil else { return true }
      let index = EpisodeIndex(show.guide.episodes)
      var others: Set<NamedEpisode> = []
      for named in byShow[name] ?? [] {
        if let listed = index.episode(meantBy: EpisodeClues(reference: named.episode)) {
          places.listed[named] = (show.item, listed.reference)
        } else {
          others.insert(named)
        }
      }
      guard others.count > 1 || exactly, !show.isGuessed else { return true }
      for named in others { places.unlisted[named] = (show.item, named.episode) }
      return true
    }
    return places
  }

  /// Turns what was taken for an episode into a film, if one has the whole name.
  private func findFilms(into outcome: inout Outcome, asking questions: inout PacedQuestions?) async throws {
    var wanted: [(name: String, episode: EpisodeReference, show: ImportRow)] = []
    for loose in episodes {
      guard case .perhapsFilm(let episode, let id) = loose.clue, let show = rows[id],
        !outcome.falseEpisodes.contains(where: { $0.episode == episode && $0.show.item.id == id })
      else { continue }
      wanted.append((loose.name, episode, show))
    }
    var films: [ImportRow] = []
    var falseEpisodes: [(episode: EpisodeReference, show: ImportRow)] = []
    try await questions?.ask(about: wanted) { subject in
      PacedQuestions.Question(kind: .movie) { [name = subject.name] matcher throws(CatalogError) in
        try await Self.match(name, kind: .movie, with: &matcher)
      }
    } take: { subject, answer in
      guard let match = answer ?? nil, match.item.kind == .movie, match.doubt?.isMisfit != true else { return true }
      var film = ImportRow(item: match.item)
      film.viewings = subject.show.viewings.filter { $0.episode == subject.episode }
      for index in film.viewings.indices { film.viewings[index].episode = nil }
      films.append(film)
      falseEpisodes.append((subject.episode, subject.show))
      return true
    }
    outcome.rows += films
    outcome.falseEpisodes += falseEpisodes
  }

  /// Marks the episodes that a file tells of only together: those before the last one watched, or a season's.
  private func catchUp(into outcome: inout Outcome, in library: LibraryStore, asking questions: inout PacedQuestions?)
    async throws
  {
    var wanted: [(loose: LooseEpisode, row: ImportRow)] = []
    for loose in episodes {
      switch loose.clue {
      case .allBefore(_, let id), .season(_, let id):
        // One that is not saved has stayed deleted.
        if let row = rows[id], try await library.answer(SavedItemQuery(id)) != nil { wanted.append((loose, row)) }
      default: break
      }
    }
    let today = Day(localAt: library.now())
    var found: [ImportRow] = []
    try await questions?.ask(about: wanted) { _, row -> PacedQuestions.Question<Show?>? in
      guard let item = try await library.answer(SavedItemQuery(row.item.id))?.item, !item.awaitsMatch else {
        return nil
      }
      let numbering: ItemID.Source? = try await library.answer(HistoryQuery(item)).numbering
      return PacedQuestions.Question(kind: .tv) { matcher throws(CatalogError) in
        try await Self.show(item, numbering: numbering, with: &matcher)
      }
    } take: { wanted, show in
      guard let guide = (show ?? nil)?.guide, let episodes = wanted.loose.clue.episodes(among: guide.episodes) else {
        return true
      }
      var row = ImportRow(item: wanted.row.item, otherIDs: wanted.row.otherIDs)
      row.viewings = episodes.filter { $0.date.map { $0 <= today } ?? false }.map { episode in
        var viewing: ImportedViewing = wanted.loose.viewing
        viewing.episode = episode.reference
        viewing.episodeName = episode.name.nonEmpty
        viewing.episodeAired = episode.date
        return viewing
      }
      found.append(row)
      return true
    }
    outcome.rows += found.filter(\.isWatched)
    guard found.count < wanted.count else { return }
    outcome.notes.append(
      "The file names only a season, or the last episode that was watched. For \(counted(wanted.count - found.count, "show")), "
        + "that could not be found among the episodes, so the others are unmarked. W on it marks them.")
  }

  private static func match(_ name: String, kind: Kind, with matcher: inout TitleMatcher) async throws(CatalogError)
    -> TitleMatcher.Match?
  {
    guard let item = Item(importedName: name, year: nil, kind: kind, ids: []),
      case .found(let match) = try await matcher.match(TitleMatcher.Question(item: item))
    else { return nil }
    return match
  }

  private static func show(_ item: Item, numbering: ItemID.Source?, with matcher: inout TitleMatcher)
    async throws(CatalogError) -> Show?
  {
    // The show's details, and then its seasons.
    for _ in 0..<2 { matcher.spacing.count(.tv) }
    return try await matcher.lookup.episodes(of: item, numbering: numbering).map { Show(item: item, guide: $0) }
  }

  private static func row(at place: Place, viewings: [ImportedViewing]) -> ImportRow {
    var row = ImportRow(item: place.show)
    row.viewings = viewings
    for index in viewings.indices { row.viewings[index].episode = place.episode }
    return row
  }
}

extension LooseEpisode.Clue {
  fileprivate var row: ItemID? {
    switch self {
    case .showAndName(_, _, let row), .perhapsFilm(_, let row), .perhapsSpinOff(_, let row): row
    case .allBefore(_, let row), .season(_, let row): row
    case .imdbID: nil
    }
  }

  /// Those that `allBefore` or `season` stands for. Nil if the show lacks what it names.
  fileprivate func episodes(among all: [Episode]) -> [Episode]? {
    let regular: [Episode] = all.filter { !$0.isSpecial }
    switch self {
    case .allBefore(let last, _):
      guard let place = EpisodeIndex(regular).places(of: [EpisodeClues(reference: last)])[0] else { return nil }
      return Array(regular[..<place])
    case .season(let number, _):
      let own: [Episode] = regular.filter { $0.season == number }
      return if own.isEmpty { nil } else { own }
    default:
      return nil
    }
  }
}
