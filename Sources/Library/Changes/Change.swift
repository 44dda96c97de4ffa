import Catalog

/// One thing that the user asks of the library. A key and a command that do the same make the same change.
package enum Change: Equatable, Sendable {
  /// Saves items, and perhaps puts them on a named list, which is made if need be. With no list, it also returns to
  /// To Watch those that were taken off it.
  case add([Addition], list: String?)
  /// Deletes items, with their viewings and ratings.
  case remove([Item])
  /// Takes items off To Watch, and deletes those of which nothing else is known.
  case takeOffToWatch([Item])
  /// Marks items watched today or, if all are watched, returns them to To Watch. Saves them if need be. With a show
  /// among them, it is `markWatched`.
  case toggleWatched([Item])
  /// Marks titles and episodes watched today, and leaves those that are already. Saves them if need be. A show that
  /// has been started stands for its next episode.
  case markWatched([Subject])
  /// Sets a rating from 1 to 10, or clears it. Saves the items if need be.
  case rate([Item], Int?)
  /// Marks, logs or unmarks a title or some of its episodes.
  case viewing(Subject, ViewingChange)
  /// Sets the fields in which `to` differs from `from`, so that what changed meanwhile in the others stays.
  case editViewings(Item, [ViewingKey], from: ViewingDetails, to: ViewingDetails)
  case deleteViewings(Item, [ViewingKey])
  /// Deletes several lines of the diary, and passes over those that have gone meanwhile.
  case deleteLines([DiaryLineKey])
  case setStatus(Item, ShowStatus)
  case list(String, ListChange)
  /// Says which title a saved one really is. It keeps all its history.
  case match(Item, to: Addition)
  /// Takes titles off Unmatched without changing them.
  case keepAsTheyAre([Item])
  /// Says which episode the first of a season is, where a file numbers that season in another way.
  case shiftSeason(Item, Int, startingAt: EpisodeReference)
  /// Follows a show in another order, or with nil in the usual one. Saves it if need be.
  case setOrder(Subject, EpisodeOrder?)
  /// Keeps titles out of For You.
  case dismiss([Item])
  /// Logs a video that was played to its end. Saves its title if need be.
  case played(Play)
  case files(FileChange)
  /// Undoes or redoes an earlier change, whichever Blossom on this machine made it.
  case history(HistoryStep)

  package static let undo: Change = .history(HistoryStep(.undo))
  package static let redo: Change = .history(HistoryStep(.redo))

  package static func save(_ item: Item, _ detail: Detail?) -> Change { .add([Addition(item, detail)], list: nil) }

  /// `toggleWatched` with a show among its items, as the change that it then is. Nil for any other.
  var namingShows: Change? {
    guard case .toggleWatched(let items) = self, items.contains(where: { $0.kind == .tv }) else { return nil }
    if let only = items.only { return .viewing(Subject(only), .toggle) }
    return .markWatched(items.map { Subject($0) })
  }

  /// The items that may be new to the library afterwards.
  package var itemsItMayAdd: [Item] {
    switch self {
    case .add(let additions, _): additions.map(\.item)
    case .toggleWatched(let items), .rate(let items, _), .list(_, .toggle(let items)): items
    case .markWatched(let subjects): subjects.map(\.item)
    case .viewing(let subject, let change): change.mayAdd ? [subject.item] : []
    case .setStatus(let item, _): [item]
    case .match(_, let chosen): [chosen.item]
    case .setOrder(let subject, _): [subject.item]
    case .played(let play): [play.item].compactMap(\.self)
    case .keepAsTheyAre, .shiftSeason, .files: []
    case .remove, .takeOffToWatch, .editViewings, .deleteViewings, .deleteLines, .list, .dismiss, .history: []
    }
  }
}

/// An item to save, with its details if they are at hand.
package struct Addition: Equatable, Sendable {
  package let item: Item
  package let detail: Detail?

  package init(_ item: Item, _ detail: Detail? = nil) {
    self.item = item
    self.detail = detail
  }
}

/// The viewings on one line of the diary.
package struct DiaryLineKey: Equatable, Sendable {
  package let item: Item
  package let viewings: [ViewingKey]

  package init(_ item: Item, _ viewings: [ViewingKey]) {
    self.item = item
    self.viewings = viewings
  }
}

/// A title, or some of a show's episodes.
package struct Subject: Equatable, Sendable {
  package enum Part: Hashable, Sendable {
    /// A film, or a show as a whole.
    case whole
    /// Whichever episode is next when the change is made.
    case next
    case episode(EpisodeReference)
    /// Season 0 is the specials, wherever the source keeps them.
    case season(Int)
    /// Every aired episode up to this one, or to the end of this season. Specials are left out.
    case upToEpisode(EpisodeReference)
    case upToSeason(Int)
    /// From one episode to another, with both.
    case range(EpisodeReference, EpisodeReference)
  }

  /// Where the show's episodes come from if the library keeps none.
  package enum Episodes: Equatable, Sendable {
    /// The change is then refused with `needsEpisodes`.
    case unasked
    case given(EpisodeGuide)
    /// They can't be had, for this reason. Only an episode that is named by its numbers can then be marked.
    case unavailable(String)
  }

  package var item: Item
  package var part: Part
  package var episodes: Episodes
  /// A service named this episode, so it exists even if the kept episodes lack it.
  package var isListed: Bool

  package init(_ item: Item, _ part: Part = .whole, episodes: Episodes = .unasked, isListed: Bool = false) {
    self.item = item
    self.part = part
    self.episodes = episodes
    self.isListed = isListed
  }
}

package enum ViewingChange: Equatable, Sendable {
  /// Adds a viewing. For several episodes, it adds one to each that has aired and is unwatched.
  ///
  /// With `fillsIn`, a viewing of the same day that has no rating or note takes these instead.
  case log(ViewingDetails, fillsIn: Bool = false)
  /// Marks episodes watched today or, if all are watched, unmarks them. Marking them again on the same day brings their
  /// viewings back as they were. A show that has been started stands for its next episode.
  case toggle
  /// Deletes the viewings of one day or, with none given, the latest viewing of each thing that the subject names.
  case unwatch(on: TypedDay?)

  var mayAdd: Bool {
    if case .unwatch = self { false } else { true }
  }
}

/// What the user can say of a show. Its other states follow from its viewings.
package enum ShowStatus: String, CaseIterable, Sendable {
  case paused, dropped
  /// Resumes a paused or dropped show. For any other, it ends a rewatch.
  case watching
  /// Starts its progress again from today.
  case rewatching
}

package enum ListChange: Equatable, Sendable {
  /// Puts items on the list, which is made if need be, or takes them off if all are on it.
  case toggle([Item])
  /// Takes items off the list, and leaves them saved.
  case takeOff([Item])
  case move(Item, ListMove)
  /// Writes the note on an item's entry. An empty one deletes it.
  case note(Item, String)
  case rename(to: String)
  /// Deletes the list, and none of its titles.
  case delete
}

extension Subject.Part {
  /// This episode or season, and every aired episode before it. Nil for anything else.
  package var withAllBefore: Subject.Part? {
    switch self {
    case .episode(let episode): .upToEpisode(episode)
    case .season(let number): .upToSeason(number)
    case .whole, .next, .upToEpisode, .upToSeason, .range: nil
    }
  }
}
