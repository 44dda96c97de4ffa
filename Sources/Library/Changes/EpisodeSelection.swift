import Catalog
import Platform

/// The episodes of a saved show that a change names, as things stand when it is made.
struct EpisodeSelection {
  let entry: Entry
  let index: EpisodeIndex
  let told: ToldViewings
  /// Every episode that the subject names, aired or not.
  private(set) var named: [EpisodeReference] = []
  /// Those that can be marked: one that is named by itself, or else those that have aired or are marked already.
  private(set) var episodes: [EpisodeReference] = []
  private let subject: Subject
  /// The title that takes new viewings.
  private let title: RecordID
  private let progress: ShowProgress
  private let now: Date
  private let witness: String
  private let viewingsByEpisode: [EpisodeReference: [Viewing]]

  init(_ subject: Subject, title: RecordID, entry: Entry, guide: EpisodeGuide?, in store: Store) throws(Refusal) {
    self.subject = subject
    now = store.now()
    witness = store.witness
    self.title = title
    self.entry = entry
    told = entry.told(by: guide)
    index = told.index ?? EpisodeIndex([])
    progress = ShowProgress(entry, told: told, guide: guide, now: now)
    viewingsByEpisode = told.byEpisode
    if let unlisted = try unlistedEpisode() {
      named = [unlisted]
      episodes = named
      return
    }
    let today = Day(localAt: now)
    let places: [Int] = try places()
    let all: [Episode] = progress.episodes
    named = places.map { all[$0].reference }
    episodes = places.filter { isOneByName || progress.marks[$0] != nil || all[$0].hasAired(at: now, today: today) }
      .map { all[$0].reference }
  }

  var isOneByName: Bool {
    if case .episode = subject.part { true } else { false }
  }

  var unwatched: [EpisodeReference] {
    episodes.filter { episode in
      guard let place = index.place(of: episode) else { return viewings(of: episode, counting: true).isEmpty }
      return progress.marks[place] == nil
    }
  }

  /// Ties the show to the numbering that it is first marked by.
  var pinning: [Edit] {
    guard entry.numbering == nil, let source = progress.guide?.source else { return [] }
    return entry.lead.edits { $0.numbering = source.rawValue }
  }

  /// Words for a receipt. Marking an episode before it airs is often a slip, and it changes which episode is next.
  var remarkOnMarkingEarly: String {
    guard isOneByName, let place = unwatched.first.flatMap(index.place) else { return "" }
    guard !progress.episodes[place].hasAired(at: now, today: Day(localAt: now)) else { return "" }
    guard let next = progress.nextPlace, next < place, !progress.episodes[place].isSpecial else {
      return ", before it aired"
    }
    return ", before it aired, so \(progress.episodes[next].reference) is no longer next"
  }

  /// A sentence without its full stop.
  var whyNothingIsLeft: String {
    let name: String = subject.item.name.singleLine
    guard subject.part == .next else {
      if episodes.isEmpty { return "Nothing of \(subject) has aired yet" }
      return "All that has aired of \(subject) is watched"
    }
    let start: String =
      progress.summary.aired == 0 ? "Nothing of \(name) has aired yet" : "You are caught up with \(name)"
    guard let coming = progress.summary.coming, let day = coming.day else { return start }
    return "\(start): \(coming.reference) airs on \(day)"
  }

  /// Such as `Dark S2 E4`, or `5 episodes of Dark season 2`.
  func name(of chosen: [EpisodeReference]) -> String {
    guard let only = chosen.only else { return "\(chosen.count) episodes of \(subject)" }
    return "\(subject.item.name.singleLine) \(only)"
  }

  func episodes(airedBy day: Day) -> [EpisodeReference] {
    index.places(airedBy: day).map { progress.episodes[$0].reference }
  }

  /// With `counting`, it leaves out those from before a rewatch.
  func viewings(of episode: EpisodeReference, counting: Bool) -> [Viewing] {
    viewingsByEpisode[index.identity(of: episode), default: []].filter { !counting || entry.counts($0) }
  }

  /// Whether the episode has a viewing of its own that counts, and is not known to be later than this day.
  func hasViewing(of episode: EpisodeReference, by limit: Day) -> Bool {
    viewings(of: episode, counting: true).contains { $0.day ?? limit <= limit }
  }

  func newViewing(of episode: EpisodeReference, on day: Day?, today: Day) -> Viewing {
    var viewing = entry.newViewing(of: title, on: day, today: today, by: witness)
    assign(episode, to: &viewing)
    viewing.seenThrough = nil
    return viewing
  }

  /// A record has the source's usual numbers, whichever order the show is followed in.
  func assign(_ episode: EpisodeReference, to viewing: inout Viewing) {
    viewing.reference = episode
    guard let listed = index.episode(episode).map(EpisodeClues.init(of:)) else { return }
    viewing.reference = listed.reference
    viewing.tie(to: listed)
  }

  /// An episode that the guide lacks can still be named if a service lists it, a viewing is of it, or there is no
  /// guide to be had.
  private func unlistedEpisode() throws(Refusal) -> EpisodeReference? {
    var episode: EpisodeReference?
    if case .episode(let reference) = subject.part, index.place(of: reference) == nil { episode = reference }
    if let episode, subject.isListed || !viewings(of: episode, counting: false).isEmpty { return episode }
    guard progress.guide == nil else { return nil }
    let name: String = subject.item.name.singleLine
    guard case .unavailable(let cause) = subject.episodes else {
      var refusal = Refusal("The episodes of \(name) have not been fetched yet.")
      refusal.needsEpisodes = true
      throw refusal
    }
    guard let episode else { throw Refusal("The episodes of \(name) are not known yet. \(cause)") }
    return episode
  }

  private func places() throws(Refusal) -> [Int] {
    let all: [Episode] = progress.episodes
    switch subject.part {
    case .whole: return Array(all.indices)
    case .next: return progress.nextPlace.map { [$0] } ?? []
    case .episode(let reference): return [try place(of: reference)]
    case .season(let number): return try places(inSeason: number)
    case .upToEpisode(let reference): return try places(upTo: place(of: reference))
    case .upToSeason(let number): return try places(upTo: places(inSeason: number).last ?? 0)
    case .range(let first, let last): return try places(from: place(of: first), to: place(of: last))
    }
  }

  private func places(from first: Int, to last: Int) throws(Refusal) -> [Int] {
    let all: [Episode] = progress.episodes
    guard first <= last, all[first].isSpecial == all[last].isSpecial else {
      throw Refusal("\(all[last].reference) does not come after \(all[first].reference). Name the first episode first.")
    }
    return (first...last).filter { all[$0].isSpecial == all[first].isSpecial }
  }

  private func places(upTo last: Int) throws(Refusal) -> [Int] {
    let all: [Episode] = progress.episodes
    guard !all[last].isSpecial else { throw Refusal("Specials have no place in the order. Mark them by themselves.") }
    return all.indices.filter { $0 <= last && !all[$0].isSpecial }
  }

  private func places(inSeason number: Int) throws(Refusal) -> [Int] {
    let all: [Episode] = progress.episodes
    let places: [Int] = all.indices.filter { all[$0].seasonShown == number }
    guard places.isEmpty else { return places }
    let seasons: [Int] = all.filter { !$0.isSpecial }.map(\.season)
    guard let first = seasons.first, let last = seasons.last else { throw missing("episodes", hint: "") }
    let hint: String = first == last ? " It has only season \(first)." : " Its seasons go from \(first) to \(last)."
    throw missing(number == 0 ? "specials" : "season \(number)", hint: hint)
  }

  private func place(of reference: EpisodeReference) throws(Refusal) -> Int {
    if let place = index.place(of: reference) { return place }
    let numbers: [Int] = try places(inSeason: reference.season).compactMap { progress.episodes[$0].number }
    guard let first = numbers.first, let last = numbers.last else { throw missing("\(reference)", hint: "") }
    throw missing("\(reference)", hint: " Season \(reference.season) goes from E\(first) to E\(last).")
  }

  private func missing(_ what: String, hint: String) -> Refusal {
    Refusal("\(progress.guide?.sourceName ?? "") lists no \(what) of \(subject.item.name.singleLine).\(hint)")
  }
}
