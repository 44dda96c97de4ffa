import Catalog
import Platform

/// Asks the services for all that it takes to place one show's viewings. An import and a refresh both do so.
struct EpisodeFetch: Sendable {
  struct Answer: Sendable {
    /// Nil if the one that is kept will do.
    var guide: EpisodeGuide?
    var order: EpisodeOrder?
    /// By the ids that files gave them.
    var found: [String: Episode] = [:]
  }

  private let show: Item
  private let numbering: ItemID.Source?
  private let orderID: String?
  /// Nil if the episodes are to be fetched.
  private let kept: EpisodeGuide?
  private let hasAired: Bool
  private let clues: [EpisodeClues]

  /// With `reusing`, it goes by the episodes that are kept, if there are any. Nil if there is then nothing to ask.
  init?(forEntryOf title: RecordID, reusing: Bool, in store: Store) throws {
    guard let entry = try store.entry(holding: title), let listed = try store.listedEntry(ledBy: entry.lead.id),
      listed.item.kind == .tv, listed.standing == .live
    else { return nil }
    show = listed.item
    numbering = entry.numbering
    orderID = entry.episodeOrder
    hasAired = listed.marks.show?.aired ?? 0 > 0
    clues = entry.viewings.compactMap(\.clues)
    kept = if reusing { try store.guide(of: entry) } else { nil }
    let hasForeignIDs = clues.contains { $0.reference.id.flatMap(ForeignEpisodeID.init) != nil }
    let hasBareIDs = clues.contains { $0.reference.id != nil && $0.aired == nil && $0.reference.writtenName == nil }
    if kept != nil && !hasForeignIDs && !hasBareIDs && orderID == nil { return nil }
  }

  /// Nil if no source lists the show's episodes.
  func ask(with matcher: inout TitleMatcher) async throws(CatalogError) -> Answer? {
    var answer = Answer()
    if kept == nil {
      matcher.spacing.count(.tv)
      answer.guide = try await matcher.lookup.episodes(of: show, numbering: numbering)
      // Episodes that have aired do not all vanish, so such an answer is a fault and must not empty the show.
      if answer.guide?.episodes.isEmpty == true && hasAired { return nil }
    }
    guard let guide = answer.guide ?? kept else { return nil }
    // Only TMDB has other orders, and finds an episode by another service's id.
    guard guide.source == .tmdb else { return answer }
    if let orderID {
      matcher.spacing.count(.tv)
      do { answer.order = try await matcher.lookup.order(withID: orderID) } catch {
        guard error.reason == .notFound else { throw error }
      }
    }
    answer.found = try await findByForeignIDs(among: EpisodeIndex(guide.episodes), with: &matcher)
    return answer
  }

  /// Each costs a request, so a season's last is tried first. If that is where its numbers put it, so are the others.
  private func findByForeignIDs(among index: EpisodeIndex, with matcher: inout TitleMatcher) async throws(CatalogError)
    -> [String: Episode]
  {
    let places: [Int?] = index.places(of: clues)
    let seasons: [String: [Int]] = Dictionary(grouping: clues.indices) {
      "\(clues[$0].numbering) \(clues[$0].reference.season)"
    }
    var found: [String: Episode] = [:]
    for (_, own) in seasons.sorted(by: { $0.key < $1.key }) {
      let lastFirst: [Int] = own.uniqued { clues[$0].reference.id }.sorted {
        clues[$0].reference.number ?? 0 > clues[$1].reference.number ?? 0
      }
      let byNumber: [Int?: [Int]] = Dictionary(grouping: lastFirst) { clues[$0].reference.number }
      var isInDoubt = clues[own[0]].reference.season == 0
      for position in lastFirst {
        let reference: EpisodeReference = clues[position].reference
        let isOdd = places[position] == nil || byNumber[reference.number]?.count != 1
        guard isInDoubt || isOdd || position == lastFirst[0], let id = reference.id.flatMap(ForeignEpisodeID.init)
        else {
          continue
        }
        matcher.spacing.count(.tv)
        guard let answers = try await matcher.lookup.episodes(withID: id) else { return found }
        let place: Int? = index.place(withID: answers.first?.episode.id)
        found[id.description] = place.map { index.episodes[$0] }
        if place != nil && place != places[position] { isInDoubt = true }
      }
    }
    return found
  }
}

extension Store {
  func take(_ answer: EpisodeFetch.Answer, forEntryOf title: RecordID) throws {
    guard let before = try entry(holding: title) else { return }
    if let order = answer.order { try keep(order) }
    if let guide = answer.guide { try keep(guide, for: before) }
    guard let entry = try entry(holding: title) else { return }
    let index = EpisodeIndex(try guide(of: entry)?.episodes ?? [])
    let ties: [Edit] = entry.viewings.flatMap { viewing -> [Edit] in
      var episode: Episode? = viewing.episodeID.flatMap { answer.found[$0] }
      // A machine that goes by another source can't read the id, but can read the day and the name.
      if viewing.episodeAired == nil, let place = index.place(withID: viewing.episodeID) {
        episode = index.episodes[place]
      }
      guard let episode else { return [] }
      return viewing.edits { $0.tie(to: EpisodeClues(of: episode)) }
    }
    try learn(ties)
    try learn(editsThatOutlastDeletions(inEntryOf: title))
    if answer.order != nil { try relist([title]) }
  }
}
