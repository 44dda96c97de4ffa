import Catalog
import Platform

/// The changes that move whole titles between To Watch and Watched.
extension ChangeRecorder {
  func toggleWatched(_ items: [Item]) throws -> Receipt {
    let titles: [RecordID] = try items.map(title(for:))
    let areAllWatched: Bool = try titles.allSatisfy { try isSettled(entry(holding: $0)) }
    var remarks: [String] = []
    for title in titles {
      let entry: Entry = try entry(holding: title)
      guard try isSettled(entry) == areAllWatched else { continue }
      if areAllWatched {
        try putBack(entry, by: title)
      } else {
        remarks.append(try markWatched(entry, marks(of: entry), by: title))
      }
    }
    let only: Marks? = try titles.only.map { try marks(of: entry(holding: $0)) }
    let remark: String = remarks.first { !$0.isEmpty } ?? ""
    return try finish(summary(of: items, areReturned: areAllWatched, only: only) + remark)
  }

  func markWatched(_ subjects: [Subject]) throws -> Receipt {
    var titles: Int = 0
    var episodes: Int = 0
    for subject in subjects {
      guard subject.part == .whole else {
        episodes += try markUnwatchedEpisodes(of: subject)
        continue
      }
      let title: RecordID = try title(for: subject.item)
      let entry: Entry = try entry(holding: title)
      guard try !isSettled(entry) else { continue }
      _ = try markWatched(entry, marks(of: entry), by: title)
      titles += 1
    }
    var parts: [String] = []
    if titles > 0 { parts.append(counted(titles, "title")) }
    if episodes > 0 { parts.append(counted(episodes, "episode")) }
    guard !parts.isEmpty else { return try finish("Nothing of those is left to watch") }
    return try finish("Marked \(parts.joined(separator: " and ")) watched")
  }

  /// Returns a title to To Watch. Today's viewing is deleted as a likely slip, unless it has a note. Earlier ones stay.
  private func putBack(_ entry: Entry, by title: RecordID) throws {
    let todays: [Viewing] = entry.viewings.filter { $0.isOfWholeTitle && $0.day == store.today && $0.note == nil }
    var place = ListEntry(of: title)
    if todays.isEmpty { place.returnedOn = store.today }
    try apply(todays.map(\.deletion) + [place.addition])
  }

  /// A title that was put back today only leaves To Watch again, so that pressing the key twice changes nothing.
  private func markWatched(_ entry: Entry, _ marks: Marks, by title: RecordID) throws -> String {
    try apply(entry.watchlistEntries.map(\.deletion))
    let wasReturnedToday: Bool = marks.isWatched && entry.watchlistEntries.contains { $0.returnedOn == store.today }
    guard !wasReturnedToday else { return "" }
    try apply([entry.newViewing(of: title, on: store.today, today: store.today).addition])
    return try resume(entry, afterViewingOn: store.today)
  }

  /// Whether it is watched and off To Watch. A show must also have no new episode that marking it today would cover.
  private func isSettled(_ entry: Entry) throws -> Bool {
    let marks: Marks = try marks(of: entry)
    guard marks.isWatched, !marks.isToWatch else { return false }
    guard let show = marks.show, show.left > 0 else { return true }
    // Where it is still today, an episode can have aired whose day of broadcast is tomorrow.
    return entry.viewingsThatCount.contains { $0.isOfWholeTitle && entry.reach(of: $0) >= store.today }
  }

  private func marks(of entry: Entry) throws -> Marks {
    guard let marks = try store.marks(ledBy: entry.lead.id) else { throw StoreError.Reason.damaged }
    return marks
  }

  private func summary(of items: [Item], areReturned: Bool, only: Marks?) -> String {
    let seen: String = "seen \(only?.watchedOn?.description ?? "before")"
    if areReturned {
      guard only?.isWatched != false else { return "Marked \(items.subject) unwatched" }
      guard only != nil else { return "\(items.subjectAndVerb) back in To Watch" }
      return "\(items.subjectAndVerb) back in To Watch (\(seen))"
    }
    guard let only, only.watchedOn != store.today else { return "Marked \(items.subject) watched" }
    return "\(items.subjectAndVerb) back in Watched (\(seen))"
  }
}
