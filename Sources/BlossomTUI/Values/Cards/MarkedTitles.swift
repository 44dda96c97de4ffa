import Catalog
import Library

/// The cards that are marked on one screen, in the order in which they were.
struct MarkedTitles {
  /// A whole library may be marked, so these take little room.
  enum Mark {
    /// One that is saved.
    case title(CompactItem)
    indirect case card(Pick)

    var id: ItemID { ids[0] }

    fileprivate var pick: Pick {
      switch self {
      case .title(let item): Pick(item: item.wrappedValue)
      case .card(let pick): pick
      }
    }

    /// A title that has been matched since it was marked shows under another id, and is still marked.
    fileprivate var cards: [CardID] {
      guard case .card(let pick) = self else { return ids.map { CardID(item: $0, part: .whole, viewing: nil) } }
      return ids.map { CardID(item: $0, part: pick.subject?.part, viewing: pick.viewings.first) }
    }

    private var ids: [ItemID] {
      guard case .title(.bare(let id, _, _, let aliases)) = self else { return pick.item.allIDs }
      return [id] + aliases
    }
  }

  /// A show and each of its episodes are marked apart, since marking them watched means different things.
  fileprivate struct CardID: Hashable {
    let item: ItemID
    let part: Subject.Part?
    /// The first on its line, in the diary.
    let viewing: ViewingKey?

    func hash(into hasher: inout Hasher) {
      hasher.combine(item.key)
      if let viewing { hasher.combine(viewing) }
    }
  }

  let scope: MarkScope
  /// Whether a change could take one of them off the screen without that being noticed.
  var mayGoStale: Bool = false
  /// One for each mark. They are kept, so that asking the library the same again costs nothing.
  private(set) var ids: [ItemID] = []
  /// The first few, which stand for all where every frame asks about them.
  private(set) var sample: [Pick] = []
  private var marks: [Mark] = []
  private var cards: Set<CardID> = []

  init(scope: MarkScope) { self.scope = scope }

  var picks: [Pick] { marks.map(\.pick) }

  func contains(_ pick: Pick) -> Bool { contains(.card(pick)) }

  /// On lines of the diary these would act on the titles, where the user means the viewings.
  func refuses(_ action: Action) -> Bool { sample.areDiaryLines && (action == .watched || action == .rate) }

  /// Marks them all or, if all are marked, unmarks them.
  mutating func toggle(_ chosen: [Mark]) {
    guard !chosen.allSatisfy(contains) else {
      let doomed = Set<CardID>(chosen.flatMap(\.cards))
      return remove { doomed.contains($0.cards[0]) }
    }
    add(chosen)
  }

  mutating func remove(where isDoomed: (Mark) -> Bool) {
    let kept: [Mark] = marks.filter { !isDoomed($0) }
    (marks, ids, cards) = ([], [], [])
    add(kept)
  }

  private func contains(_ mark: Mark) -> Bool { mark.cards.contains(where: cards.contains) }

  private mutating func add(_ new: [Mark]) {
    cards.reserveCapacity(cards.count + new.count)
    for mark in new {
      let own: [CardID] = mark.cards
      guard !own.dropFirst().contains(where: cards.contains), cards.insert(own[0]).inserted else { continue }
      marks.append(mark)
      ids.append(own[0].item)
    }
    sample = marks.prefix(EverythingQuery.sampleSize).map(\.pick)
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
