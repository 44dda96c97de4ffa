import Catalog
import Library

/// The cards that are marked on one screen, in the order in which they were.
struct MarkedTitles {
  /// A show and each of its episodes are marked apart, since marking them watched means different things.
  private struct CardID: Hashable {
    let item: ItemID
    let part: Subject.Part?
    /// The first on its line, in the diary.
    let viewing: ViewingKey?
  }

  let scope: MarkScope
  /// Whether a change could take one of them off the screen without that being noticed.
  var mayGoStale: Bool = false
  private(set) var picks: [Pick] = []
  /// Those of `picks`. They are kept, so that asking the library the same again costs nothing.
  private(set) var ids: [ItemID] = []
  private var cards: Set<CardID> = []

  init(scope: MarkScope) { self.scope = scope }

  /// The first few, which stand for all where every frame asks about them. A whole library may be marked.
  var sample: [Pick] { Array(picks.prefix(100)) }

  /// A title that has been matched since it was marked shows under another id, and is still marked.
  func contains(_ pick: Pick) -> Bool { Self.cardIDs(of: pick).contains(where: cards.contains) }

  /// On lines of the diary these would act on the titles, where the user means the viewings.
  func refuses(_ action: Action) -> Bool { picks.areDiaryLines && (action == .watched || action == .rate) }

  /// Marks them all or, if all are marked, unmarks them.
  mutating func toggle(_ chosen: [Pick]) {
    guard !chosen.allSatisfy(contains) else {
      let doomed = Set<CardID>(chosen.flatMap(Self.cardIDs))
      return remove { doomed.contains(Self.cardID(of: $0)) }
    }
    for pick in chosen where !contains(pick) {
      cards.insert(Self.cardID(of: pick))
      picks.append(pick)
      ids.append(pick.item.id)
    }
  }

  mutating func remove(where isDoomed: (Pick) -> Bool) {
    picks.removeAll(where: isDoomed)
    ids = picks.map(\.item.id)
    cards = Set(picks.map(Self.cardID))
  }

  private static func cardID(of pick: Pick) -> CardID {
    CardID(item: pick.item.id, part: pick.subject?.part, viewing: pick.viewings.first)
  }

  private static func cardIDs(of pick: Pick) -> [CardID] {
    pick.item.allIDs.map { CardID(item: $0, part: pick.subject?.part, viewing: pick.viewings.first) }
  }
}

/// What a screen is listing. Marks last only while that stays the same, so that none can be out of the user's reach.
enum MarkScope: Equatable {
  /// What a filter finds in the library, in any order.
  case saved(Filter)
  /// Any other cards, under a value that changes when the user chooses others.
  case cards(AnyHashable)
  /// A view in which nothing can be marked.
  case noCards
}

/// Where to find every card of a list.
enum AllCards {
  /// A service's list may have no end, so it offers those that have come.
  case loaded([Card], isWhole: Bool)
  case saved(Filter)
  case shows(ShowsQuery)
  case diary(DiaryQuery)
}
