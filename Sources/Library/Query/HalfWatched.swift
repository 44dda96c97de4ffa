import Catalog
import Platform

/// A title, and when it was last watched.
struct ActiveTitle {
  let key: EntryKey
  /// As it is stored, which sorts rightly and is not worth reading for every show.
  let day: String
  let moment: Date
}

/// The films and episodes that were left before their ends.
struct HalfWatched {
  /// Each with the lead of its entry if it is saved.
  private var titles: [(title: ActiveTitle, lead: RecordID?)] = []

  init(in store: Store, passing terms: FilterTerms) throws {
    titles = try store.onShelf { try Self.titles(on: $0, beside: store, passing: terms) } ?? []
  }

  /// Puts them among some shows, by when each was last watched. A show that is there already only moves.
  func joining(_ shows: [ActiveTitle]) -> [ActiveTitle] {
    var all: [ActiveTitle] = shows
    for (title, lead) in titles {
      var key: EntryKey = title.key
      var place: Int = all.firstIndex { ($0.day, $0.moment) < (title.day, title.moment) } ?? all.count
      if let lead, let earlier = all.firstIndex(where: { $0.key.lead == lead }) {
        guard place <= earlier else { continue }
        key = all.remove(at: earlier).key
        place = min(place, all.count)
      }
      all.insert(ActiveTitle(key: key, day: title.day, moment: title.moment), at: place)
    }
    return all
  }

  private static func titles(on shelf: Shelf, beside store: Store, passing terms: FilterTerms) throws
    -> [(title: ActiveTitle, lead: RecordID?)]
  {
    var keys: [Int] = try shelf.database.integers(
      "SELECT DISTINCT title FROM resume_points CROSS JOIN videos ON key = video WHERE title NOT NULL")
    if !terms.isEmpty && !keys.isEmpty {
      var filter = Filter.owned
      filter.terms = terms
      let passing = Set<Int>(try store.ownedListing()?.find(filter, in: store).lines.map(\.title) ?? [])
      keys.removeAll { !passing.contains($0) }
    }
    return try keys.compactMap { key in
      guard let title = try ShelvedTitle(key, on: shelf, beside: store), let point = try title.owned()?.next?.resume
      else { return nil }
      let state: ShowState? = try title.lead.flatMap(store.showSummary(ledBy:))?.state
      guard state != .paused && state != .dropped else { return nil }
      let day: String = Day(localAt: point.ended).description
      return (ActiveTitle(key: EntryKey(shelved: key), day: day, moment: point.ended), title.lead)
    }
  }
}
