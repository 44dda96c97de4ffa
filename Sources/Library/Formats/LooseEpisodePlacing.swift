import Catalog
import Platform

/// Asks the services where an import's loose episodes belong, and turns the answers into more of the same change.
struct LooseEpisodePlacing {
  /// What is to be written.
  struct Outcome: Sendable {
    var rows: [ImportRow] = []
    /// The rows that were written as films, and have turned out to be episodes.
    var standIns: [ImportRow] = []
    var catchUps: [Subject] = []
    var skipped: [ImportReport.Skip] = []
    var notes: [String] = []

    var isEmpty: Bool { rows.isEmpty && catchUps.isEmpty }
  }

  private struct Show: Sendable {
    let item: Item
    let guide: EpisodeGuide
  }

  private let episodes: [LooseEpisode]
  /// The rows that the clues name, by their ids.
  private let rows: [ItemID: ImportRow]

  init(_ file: ImportFile) {
    episodes = file.looseEpisodes
    let named = Set<ItemID>(episodes.compactMap(\.clue.row))
    rows = Dictionary(file.rows.lazy.filter { named.contains($0.item.id) }.map { ($0.item.id, $0) }) { first, _ in first
    }
  }

  var isEmpty: Bool { episodes.isEmpty }

  /// With no `questions`, nothing can be placed, and the outcome only says so.
  func place(in library: LibraryStore, asking questions: inout PacedQuestions?, progress: Importer.ProgressHandler)
    async throws -> Outcome
  {
    var outcome = Outcome()
    try await placeByIDs(into: &outcome, asking: &questions, progress: progress)
    try await placeByNames(into: &outcome, in: library, asking: &questions)
    try await catchUp(into: &outcome, in: library, asking: &questions)
    return outcome
  }

  private func placeByIDs(
    into outcome: inout Outcome, asking questions: inout PacedQuestions?, progress: Importer.ProgressHandler
  )
    async throws
  {
    let wanted: [(id: String, episode: LooseEpisode)] = episodes.compactMap { episode in
      if case .imdbID(let id) = episode.clue { (id, episode) } else { nil }
    }
    var found: [String: [FoundEpisode]] = [:]
    try await questions?.ask(about: wanted.map(\.id)) { id in
      PacedQuestions.Question(kind: .tv) { matcher throws(CatalogError) in
        try await matcher.lookup.episodes(withIMDbID: id)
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
    for (id, episode) in wanted {
      guard let place = found[id]?.first, let show = shows[place.show] else {
        var reason: String = "Finding its show takes a TMDB key and the network. Import the file again with those."
        if found[id] == [] { reason = "TMDB does not know its id." }
        outcome.skipped.append(
          .init(file: episode.file, place: episode.place, reason: "\(episode.name.quoted) is an episode. \(reason)"))
        continue
      }
      outcome.rows.append(Self.row(of: show, episode: place.episode, viewings: [episode.viewing]))
    }
  }

  /// Only where no film has the whole name, and the show has just one episode of the rest.
  private func placeByNames(
    into outcome: inout Outcome, in library: LibraryStore, asking questions: inout PacedQuestions?
  )
    async throws
  {
    var wanted: [(show: String, name: String, row: ImportRow)] = []
    for case .showAndName(let show, let name, let id) in episodes.map(\.clue) {
      guard let row = rows[id], try await library.answer(SavedItemQuery(id))?.marks.doubt == .unknown else { continue }
      wanted.append((show, name, row))
    }
    var shows: [String: Show] = [:]
    try await questions?.ask(about: wanted.map(\.show).uniqued(by: \.self)) { name in
      PacedQuestions.Question<Show?>(kind: .tv) { matcher throws(CatalogError) in
        guard let item = Item(importedName: name, year: nil, kind: .tv, ids: []),
          case .found(let match) = try await matcher.match(TitleMatcher.Question(item: item))
        else { return nil }
        return try await Self.show(match.item, numbering: nil, with: &matcher)
      }
    } take: { name, show in
      shows[name] = show ?? nil
      return true
    }
    var placed: Set<ItemID> = []
    for (showName, name, row) in wanted {
      guard let show = shows[showName],
        let episode = EpisodeIndex(show.guide.episodes).episode(EpisodeReference(season: 0, named: name)),
        placed.insert(row.item.id).inserted
      else { continue }
      outcome.rows.append(Self.row(of: show.item, episode: episode.reference, viewings: row.viewings))
      outcome.standIns.append(row)
    }
  }

  private func catchUp(into outcome: inout Outcome, in library: LibraryStore, asking questions: inout PacedQuestions?)
    async throws
  {
    var wanted: [(last: EpisodeReference, show: ItemID)] = []
    for case .allBefore(let last, let show) in episodes.map(\.clue) { wanted.append((last, show)) }
    var catchUps: [Subject] = []
    try await questions?.ask(about: wanted) { _, id -> PacedQuestions.Question<Show?>? in
      guard let item = try await library.answer(SavedItemQuery(id))?.item, !item.awaitsMatch else { return nil }
      let numbering: ItemID.Source? = try await library.answer(HistoryQuery(item)).numbering
      return PacedQuestions.Question(kind: .tv) { matcher throws(CatalogError) in
        try await Self.show(item, numbering: numbering, with: &matcher)
      }
    } take: { wanted, show in
      if let show = show ?? nil, EpisodeIndex(show.guide.episodes).episode(wanted.last) != nil {
        catchUps.append(Subject(show.item, .upToEpisode(wanted.last), episodes: .given(show.guide)))
      }
      return true
    }
    outcome.catchUps = catchUps
    guard catchUps.count < wanted.count else { return }
    outcome.notes.append(
      "The file names only the last episode that was watched. For \(counted(wanted.count - catchUps.count, "show")), "
        + "that could not be found among the episodes, so the earlier ones are unmarked. W on it marks them.")
  }

  private static func show(_ item: Item, numbering: ItemID.Source?, with matcher: inout TitleMatcher)
    async throws(CatalogError) -> Show?
  {
    // The show's details, and then its seasons.
    for _ in 0..<2 { matcher.spacing.count(.tv) }
    return try await matcher.lookup.episodes(of: item, numbering: numbering).map { Show(item: item, guide: $0) }
  }

  private static func row(of show: Item, episode: EpisodeReference, viewings: [ImportedViewing]) -> ImportRow {
    var row = ImportRow(item: show)
    row.viewings = viewings
    for index in viewings.indices { row.viewings[index].episode = episode }
    return row
  }
}

extension LooseEpisodePlacing.Outcome {
  func write(with recorder: ChangeRecorder) throws -> RowWriter {
    for row in standIns { try removeStandIn(row, with: recorder) }
    var file = ImportFile()
    file.rows = rows
    file.mergeRows()
    var writer = RowWriter()
    try writer.write(file, with: recorder) { _ in }
    for subject in catchUps {
      // It is refused where every episode is marked already, and then writes nothing.
      do { _ = try recorder.make(.log(ViewingDetails(day: nil)), to: subject) } catch is Refusal {}
    }
    return writer
  }

  /// It stays if it holds anything that did not come from its row.
  private func removeStandIn(_ row: ImportRow, with recorder: ChangeRecorder) throws {
    guard let entry = try recorder.store.entry(withAnyOf: row.provenIDs), entry.otherTitles.isEmpty else { return }
    let imported = Set<RecordID>(row.viewings.map { $0.id(under: entry.lead.id) })
    let isOnlyRow: Bool = entry.viewings.allSatisfy { imported.contains($0.id) && !$0.hasWords }
    guard isOnlyRow, entry.ratings.isEmpty, entry.namedListEntries.isEmpty else { return }
    try recorder.apply(entry.deletion)
  }
}

extension LooseEpisode.Clue {
  fileprivate var row: ItemID? {
    if case .showAndName(_, _, let standIn) = self { standIn } else { nil }
  }
}
