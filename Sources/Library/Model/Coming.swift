import Catalog
import Platform

/// A release or an episode that is still to come, or comes today.
package struct Coming: Equatable, Sendable {
  package enum Event: Equatable, Sendable {
    case cinema, digital
    case episode(Episode)
    /// An episode of which only a label such as `S2 E5 · Thaw` is known.
    case listedEpisode(String)
    /// What a source lists, with its own words for it if it has any.
    case other(String?)
  }

  /// With its own date.
  package let item: Item
  package let day: Day
  package let event: Event
  /// The same whenever and wherever it is worked out, even if its day moves.
  package let id: String
  /// Nil for what comes from a source's list.
  package var marks: Marks?
  /// For an episode, whether it is marked.
  package var isWatched: Bool = false

  /// Such as `S2 E5 · Thaw` or `Digital release`.
  package var label: String? {
    switch event {
    case .cinema: "In cinemas"
    case .digital: "Digital release"
    case .episode(let episode): episode.label
    case .listedEpisode(let label): label.nonEmpty
    case .other(let label): label
    }
  }

  /// Nil for a film, and for a special of which only the label is known.
  package var episode: EpisodeReference? {
    switch event {
    case .episode(let episode): episode.reference
    case .listedEpisode(let label): EpisodeReference(label)
    case .cinema, .digital, .other: nil
    }
  }

  package var isEpisode: Bool {
    switch event {
    case .episode, .listedEpisode: true
    case .cinema, .digital, .other: false
    }
  }

  /// The moment of broadcast, where the source really knows it.
  package var moment: Date? { fullEpisode?.airs }

  /// The episode as its source lists it, where more than its label is known.
  package var fullEpisode: Episode? {
    if case .episode(let episode) = event { episode } else { nil }
  }

  static func isSooner(_ one: Coming, than other: Coming) -> Bool {
    guard one.day == other.day else { return one.day < other.day }
    guard one.item.id == other.item.id else {
      return (one.item.name.folded, one.item.id.key) < (other.item.name.folded, other.item.id.key)
    }
    func place(_ coming: Coming) -> (Int, Int, String) {
      (coming.episode?.season ?? 0, coming.episode?.number ?? .max, coming.id)
    }
    return place(one) < place(other)
  }
}

extension Coming {
  /// A source's list of what is upcoming carries the occasion in each item's date and note. This takes it out.
  package init?(listed: Item) {
    guard let day = listed.date else { return nil }
    var item = listed
    if listed.note != nil {
      item.date = nil
      item.note = nil
    }
    var event = Event.other(listed.note)
    if listed.kind == .tv, listed.id.source != .starter, let label = listed.note { event = .listedEpisode(label) }
    self.init(item: item, day: day, event: event, id: listed.id.description)
  }

  /// What every view of Upcoming shows: a source's list, with the user's own titles in their places.
  ///
  /// Unless the source's list `isWhole`, the user's wait until it reaches their day, so that nothing later slips in
  /// above them.
  package static func merging(_ mine: [Coming], into items: [Item], isWhole: Bool, today: Day) -> [Coming] {
    let listed: [Coming] = items.compactMap(Coming.init(listed:)).filter { $0.day > today }
    var shown: [Coming] = mine.filter { $0.day >= today }
    let known = Set<ItemID>(shown.flatMap(\.item.allIDs))
    if !isWhole, let last = listed.map(\.day).max() { shown.removeAll { $0.day > last } }
    let others: [Coming] = listed.filter { known.isDisjoint(with: $0.item.allIDs) }
    return (shown + others).sorted { $0.day < $1.day }
  }
}
