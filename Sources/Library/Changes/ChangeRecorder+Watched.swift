import Catalog
import Platform

/// The changes that mark titles watched today, and return them to To Watch.
extension ChangeRecorder {
  func toggleWatched(_ items: [Item]) throws -> Receipt {
    if let change = Change.toggleWatched(items).namingShows { return try make(change) }
    let titles: [RecordID] = try items.map(title(for:))
    let areAllWatched = try titles.allSatisfy { try isSettled(entry(holding: $0)) }
    var deletedViewings = 0
    for title in titles {
      let entry: Entry = try entry(holding: title)
      guard try isSettled(entry) == areAllWatched else { continue }
      if areAllWatched {
        deletedViewings += try putBack(entry, by: title)
      } else {
        _ = try markWatched(entry, by: title)
      }
    }
    let only: Marks? = try titles.only.map { try marks(of: entry(holding: $0)) }
    guard areAllWatched else { return try finish(summary(ofMarking: items, only: only)) }
    return try finish(summary(ofReturning: items, only: only, deletedViewings: deletedViewings))
  }

  /// Marks the next episode of a show that has been started, and all of any other. It never unmarks.
  func markShowWatched(_ asked: Subject) throws -> Receipt {
    let subject = try narrowedIfStarted(asked)
    guard subject.part == .whole else { return try toggleEpisodes(subject) }
    let title: RecordID = try title(for: subject.item)
    var tally = EpisodeTally()
    let remark: String = try counting(subject, under: title, in: &tally) { try markWatched($0, by: title) }
    return try finish("Marked \(subject) watched\(tally.words)\(remark)")
  }

  func markWatched(_ asked: [Subject]) throws -> Receipt {
    // A show can be marked in two rows, and must still move on by only one episode.
    let subjects: [Subject] = try asked.map(narrowedIfStarted).uniqued {
      [AnyHashable($0.item.id), AnyHashable($0.part)]
    }
    var titles = 0
    var tally = EpisodeTally()
    var episodes = 0
    var caughtUp: [Item] = []
    for subject in subjects {
      guard subject.part == .whole else {
        let marked: Int = try markUnwatchedEpisodes(of: subject)
        episodes += marked
        if marked == 0 && subject.part == .next { caughtUp.append(subject.item) }
        continue
      }
      let title: RecordID = try title(for: subject.item)
      guard try !isSettled(entry(holding: title)) else { continue }
      _ = try counting(subject, under: title, in: &tally) { try markWatched($0, by: title) }
      titles += 1
    }
    var parts: [String] = []
    if titles > 0 { parts.append(counted(titles, "title") + tally.words) }
    if episodes > 0 { parts.append(counted(episodes, "episode")) }
    guard !parts.isEmpty else { return try finish("Nothing of those is left to watch") }
    var summary = "Marked \(parts.joined(separator: " and ")) watched"
    if !caughtUp.isEmpty { summary += ". No episode of \(caughtUp.subject) is waiting" }
    return try finish(summary)
  }

  /// Runs `mark` on a title's entry, and adds to `tally` the episodes that it marks.
  func counting<Value>(
    _ subject: Subject, under title: RecordID, in tally: inout EpisodeTally, mark: (Entry) throws -> Value
  ) throws -> Value {
    let entry: Entry = try entry(holding: title)
    guard subject.item.kind == .tv else { return try mark(entry) }
    _ = try guide(of: entry, orKeeping: subject.episodes)
    let before: ShowSummary? = try store.showSummary(ledBy: entry.lead.id)
    let value = try mark(entry)
    tally.add(before: before, after: try store.showSummary(ledBy: entry.lead.id))
    return value
  }

  /// A show that has been started stands for its next episode.
  private func narrowedIfStarted(_ subject: Subject) throws -> Subject {
    guard subject.part == .whole, subject.item.kind == .tv, let entry = try store.entry(recognising: subject.item),
      try isStartedShow(entry)
    else { return subject }
    return Subject(subject.item, .next, episodes: subject.episodes)
  }

  func isStartedShow(_ entry: Entry) throws -> Bool {
    guard let show = try store.showSummary(ledBy: entry.lead.id) else { return false }
    return entry.isStarted(given: show)
  }

  /// Returns a title to To Watch. Today's last viewing is deleted as a likely slip, unless it has a rating or a note.
  /// Gives the number of viewings that it deleted.
  private func putBack(_ entry: Entry, by title: RecordID) throws -> Int {
    var slips: [Viewing] = []
    if let last = entry.distinctViewings.last(where: { $0.day == store.today }), !last.hasWords { slips = [last] }
    var place: ListEntry = entry.watchlistRecords.first ?? ListEntry(of: title)
    place.isTakenOff = false
    place.returnedOn = if slips.isEmpty { store.today } else { nil }
    try apply(store.told(of: entry).records(leavingWith: slips).map(\.deletion) + [place.addition])
    return slips.count
  }

  /// A title that was put back today only leaves To Watch again, so that pressing the key twice changes nothing.
  private func markWatched(_ entry: Entry, by title: RecordID) throws -> String {
    try apply(entry.leavingWatchlist)
    let wasReturnedToday = entry.isWatched && entry.watchlistEntries.contains { $0.returnedOn == store.today }
    guard !wasReturnedToday else { return "" }
    try apply([entry.newViewing(of: title, on: store.today, today: store.today, by: store.witness).addition])
    return try resume(entry, afterViewingOn: store.today)
  }

  /// Whether it is watched and off To Watch.
  private func isSettled(_ entry: Entry) throws -> Bool {
    let marks: Marks = try marks(of: entry)
    return marks.isWatched && !marks.isToWatch
  }

  private func marks(of entry: Entry) throws -> Marks {
    guard let marks = try store.marks(ledBy: entry.lead.id) else { throw StoreError.Reason.damaged }
    return marks
  }

  private func summary(ofMarking items: [Item], only: Marks?) -> String {
    guard let only, only.watchedOn != store.today else { return "Marked \(items.subject) watched" }
    return "\(items.subjectAndVerb) back in Watched (\(only.lastSeen))"
  }

  private func summary(ofReturning items: [Item], only: Marks?, deletedViewings: Int) -> String {
    if let only, !only.isWatched { return "Marked \(items.subject) unwatched" }
    var summary = "\(items.subjectAndVerb) back in To Watch"
    if let only { summary += " (\(only.lastSeen))" }
    if deletedViewings > 0 { summary += ", without \(counted(deletedViewings, "viewing")) of today" }
    return summary
  }
}

extension Marks {
  fileprivate var lastSeen: String { "seen \(watchedOn?.description ?? "before")" }
}

/// How many episodes a change has marked by marking shows as a whole.
struct EpisodeTally {
  private var marked: Int = 0
  private var uncountedShows: Int = 0

  /// Takes a title's progress before and after it was marked. A film has none.
  mutating func add(before: ShowSummary?, after: ShowSummary?) {
    guard let before, let after else { return }
    if after.hasEpisodes {
      marked += after.watched - before.watched
    } else {
      uncountedShows += 1
    }
  }

  /// Such as ` (114 episodes)`. Empty if it marked none.
  var words: String {
    if uncountedShows == 0 {
      guard marked > 0 else { return "" }
      return " (\(counted(marked, "episode")))"
    }
    guard marked > 0 else { return " (the number of episodes is not known yet)" }
    return " (\(counted(marked, "episode")), and those of \(counted(uncountedShows, "show")) not counted yet)"
  }
}
