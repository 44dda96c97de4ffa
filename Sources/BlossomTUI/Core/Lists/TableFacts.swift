import Catalog
import Library
import Settings

/// What a table shows of a service's titles, or sorts them by, and their cards do not give.
struct TableFacts: Subscriber {
  private static let mostAtOnce: Int = 6

  /// The open sources allow too few requests to fetch every card's details.
  let canFetchDetails: Bool
  private var known: [ItemID: (minutes: Int?, services: String?)] = [:]
  /// Their cells stay empty until the list is refreshed.
  private var failed: Set<ItemID> = []
  private var wanted: [Item] = []
  private var marks: LiveQuery<MarksQuery> = .init()

  init(_ context: Context) { canFetchDetails = context.hasTMDB }

  func card(of item: Item) -> Card {
    Card(item: item, minutes: known[item.id]?.minutes, services: known[item.id]?.services)
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let details: [Subscription<Self>] = wanted.filter(lacksDetails).prefix(Self.mostAtOnce).map { item in
      Subscription(DetailJob(item: item, freshness: .recent)) { facts, answer, _ in
        switch answer {
        case .success(let detail): facts.known[item.id] = (detail?.minutes, detail?.availability?.streamingNames)
        case .failure: facts.failed.insert(item.id)
        }
      }
    }
    let ratings: [Subscription<Self>] = marks.subscriptions(at: \Self.marks) { _, found, context in
      context.library.marks.merge(found) { _, fresh in fresh }
    }
    return details + ratings
  }

  /// Asks for the facts of the titles that show, and of all of them where they are sorted by one.
  mutating func want(_ items: [Item], from first: Int, in grid: Grid, sorting: Sorting?, _ context: Context) {
    // Otherwise only the marks of the cards that have been drawn are known.
    if sorting?.order == .ownRating { marks.ask(MarksQuery(items), context) }
    guard canFetchDetails else { return }
    var needed: ArraySlice<Item> = []
    if grid.table != nil { needed = items.dropFirst(first).prefix(grid.lines) }
    if sorting?.needsDetails == true { needed = items[...] }
    wanted = needed.filter(lacksDetails)
  }

  mutating func retry() { failed = [] }

  private func lacksDetails(_ item: Item) -> Bool {
    item.kind.isTitle && known[item.id] == nil && !failed.contains(item.id)
  }
}
