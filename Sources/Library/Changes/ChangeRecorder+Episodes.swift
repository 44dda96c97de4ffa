import Catalog
import Platform

/// The changes that mark and unmark a show's episodes.
extension ChangeRecorder {
  func logEpisodes(_ subject: Subject, _ details: ViewingDetails, fillsIn: Bool) throws -> Receipt {
    let show: EpisodeSelection = try select(subject, saving: true)
    let episodes: [EpisodeReference] = show.isOneByName ? show.episodes : show.unwatched
    guard let last = episodes.last else {
      if details.hasWords { throw Refusal("\(show.whyNothingIsLeft), so the rating or note has no viewing to go on.") }
      throw Refusal(show.whyNothingIsLeft + ".", isFault: false)
    }
    let viewings: [Viewing] = episodes.map { show.newViewing(of: $0, on: details.day, today: store.today) }
    try apply(viewings.dropLast().map(\.addition))
    if let viewing = viewings.last {
      let earlier: [Viewing] = if fillsIn { show.viewings(of: last, counting: true) } else { [] }
      _ = try write(viewing, details, fillingIn: earlier)
    }
    var summary = "Marked \(show.name(of: episodes)) watched\(when(details.day))"
    if details.hasWords && episodes.count > 1 { summary += ", with the rating or note on \(last)" }
    if !viewings.allSatisfy(show.entry.counts) { summary += ", which is before the rewatch began" }
    return try finishMarking(show, on: details.day, summary: summary)
  }

  func toggleEpisodes(_ subject: Subject) throws -> Receipt {
    let show: EpisodeSelection = try select(subject, saving: true)
    guard !show.episodes.isEmpty else { throw Refusal(show.whyNothingIsLeft + ".", isFault: false) }
    guard !show.unwatched.isEmpty else { return try unmark(subject, show) }
    let today = store.today
    let unmarked: [EpisodeReference?: [Viewing]] = try recordsUnmarkedToday(of: show)
    var edits: [Edit] = []
    var days: Set<Day?> = []
    for episode in show.unwatched {
      var viewings: [Viewing] = unmarked[show.index.identity(of: episode), default: []].filter(show.entry.counts)
      if viewings.isEmpty { viewings = [show.newViewing(of: episode, on: today, today: today)] }
      for var viewing in viewings {
        viewing.unmarkedOn = nil
        edits.append(viewing.addition)
        days.insert(viewing.day)
      }
    }
    try apply(edits)
    let summary = "Marked \(show.name(of: show.unwatched)) watched"
    guard days.contains(today) else { return try finishMarking(show, on: nil, summary: summary + " again, as before") }
    return try finishMarking(show, on: today, summary: summary)
  }

  /// By episode. They are placed together with the show's other records, as they were before.
  private func recordsUnmarkedToday(of show: EpisodeSelection) throws -> [EpisodeReference?: [Viewing]] {
    let records: [Viewing] = try store.viewings(of: show.entry, unmarkedOn: store.today)
    guard !records.isEmpty else { return [:] }
    let episodes: [EpisodeReference?] = PlacedEpisodes(records + show.entry.viewings, among: show.told.index).episodes
    return Dictionary(grouping: records.indices) { episodes[$0] }.mapValues { $0.map { records[$0] } }
  }

  /// Returns how many it marked. Having none left to mark is no fault.
  func markUnwatchedEpisodes(of subject: Subject) throws -> Int {
    let count = try select(subject, saving: true).unwatched.count
    if count > 0 { _ = try toggleEpisodes(subject) }
    return count
  }

  func unwatch(_ subject: Subject, on chosen: TypedDay?) throws -> Receipt {
    guard let entry = try store.entry(recognising: subject.item) else { throw Refusal.notSaved(subject.item) }
    let told: ToldViewings
    let groups: [[Viewing]]
    if subject.part == .whole {
      told = try store.told(of: entry)
      groups = [told.ofWholeTitle] + told.byEpisode.values
    } else {
      let show: EpisodeSelection = try splittingWholeViewings(of: subject, select(subject, saving: false))
      told = show.told
      groups = show.named.map { show.viewings(of: $0, counting: false) }
    }
    let deleted: [Viewing] = groups.flatMap { viewings in
      guard let chosen else { return Array(viewings.sorted(by: Viewing.isEarlier).suffix(1)) }
      return viewings.filter { $0.day == chosen.day }
    }
    guard !deleted.isEmpty else {
      let day: String = chosen.map { when($0.day).nonEmpty ?? " today" } ?? ""
      throw Refusal("There is no viewing of \(subject)\(day).")
    }
    try apply(told.records(leavingWith: deleted).map(\.deletion))
    let kept = groups.joined().count - deleted.count
    var summary = "Deleted \(describe(told.viewings(toldBy: deleted.map(\.key)), of: subject.item))\(deleted.lostWords)"
    if kept > 0 { summary += " (\(counted(kept, "other")) kept)" }
    return try finish(summary)
  }

  private func unmark(_ subject: Subject, _ selection: EpisodeSelection) throws -> Receipt {
    let show: EpisodeSelection = try splittingWholeViewings(of: subject, selection)
    let viewings: [Viewing] = show.episodes.flatMap { show.viewings(of: $0, counting: true) }
    let records: [Viewing] = show.told.records(leavingWith: viewings)
    try apply(records.flatMap { $0.edits { $0.unmarkedOn = store.today } + [$0.deletion] })
    var summary = "Unmarked \(show.name(of: show.episodes))"
    if let day = viewings.compactMap(\.day).max(), day != store.today { summary += " (seen \(day))" }
    return try finish(summary + viewings.lostWords)
  }

  /// A viewing of the whole show can't leave one episode out, so it first becomes a viewing of each that it takes in.
  private func splittingWholeViewings(of subject: Subject, _ show: EpisodeSelection) throws -> EpisodeSelection {
    var edits: [Edit] = []
    var covered: Set<EpisodeReference> = []
    var daysWithEpisodes = Set(show.entry.episodeViewings.map(\.day))
    for told in show.told.all where told.episode == nil && show.entry.counts(told.shown) {
      let whole: Viewing = told.shown
      let reach: Day = show.entry.reach(of: whole)
      let seen: [EpisodeReference] = show.episodes(airedBy: reach)
      guard !Set(seen).isDisjoint(with: show.named) else { continue }
      for episode in seen where covered.insert(episode).inserted && !show.hasViewing(of: episode, by: reach) {
        var part = Viewing(of: whole.header.title, on: whole.day)
        part.origin = Origin(witness: store.witness, id: nil)
        show.assign(episode, to: &part)
        part.isDayEstimated = whole.isDayEstimated
        part.rewatch = whole.rewatch
        edits.append(part.addition)
        daysWithEpisodes.insert(whole.day)
      }
      // It stays in the diary if its rating, its note or its day would otherwise be lost.
      if whole.hasWords || !daysWithEpisodes.contains(whole.day) {
        edits += told.records.flatMap { $0.edits { $0.seenThrough = Viewing.noReach } }
      } else {
        edits += told.records.map(\.deletion)
      }
    }
    guard !edits.isEmpty else { return show }
    try apply(edits + show.pinning)
    return try select(subject, saving: false)
  }

  func finishMarking(_ show: EpisodeSelection, on day: Day?, summary: String) throws -> Receipt {
    try apply(show.pinning)
    let marked: Entry = try entry(holding: show.entry.lead.id)
    if try isStartedShow(marked) { try apply(marked.leavingWatchlist) }
    var receipt = try finish(summary + show.remarkOnMarkingEarly + resume(show.entry, afterViewingOn: day))
    receipt.episode = show.unwatched.last
    return receipt
  }

  func select(_ subject: Subject, saving: Bool) throws -> EpisodeSelection {
    let found: RecordID? = try saving ? title(for: subject.item) : store.lead(recognising: subject.item)
    guard let title = found else { throw Refusal.notSaved(subject.item) }
    let entry: Entry = try entry(holding: title)
    let guide: EpisodeGuide? = try guide(of: entry, orKeeping: subject.episodes)
    return try EpisodeSelection(subject, title: title, entry: entry, guide: guide, in: store)
  }

  /// The episodes that the library keeps of a show. If it has none, it keeps any that came with the change.
  func guide(of entry: Entry, orKeeping episodes: Subject.Episodes) throws -> EpisodeGuide? {
    if let kept = try store.guide(of: entry) { return kept }
    guard case .given(let given) = episodes else { return nil }
    try store.keep(given, for: entry)
    return given
  }
}

extension Store {
  /// The viewings that a key took back on a day.
  fileprivate func viewings(of entry: Entry, unmarkedOn day: Day) throws -> [Viewing] {
    try entry.titles.flatMap { title in
      try database.all(
        Viewing.table.selectDeletedSQL + " AND title = ? AND unmarked_on = ?", title.id.number, day.description,
        read: Viewing.init)
    }
  }
}
