import Catalog
import Library
import Platform
import Settings

/// New for You. A card whose news is over, as when its film is marked, stays until the selection moves.
struct NewsList: CardList {
  var position: ListPosition = .init()
  let heading: String
  private let terms: FilterTerms
  private var query: LiveQuery<NewsQuery> = .init()
  private var pieces: [News] = []
  private var lingering: Lingering<News> = .init()

  init(title: String?, terms: FilterTerms) {
    heading = title ?? "New for You"
    self.terms = terms
  }

  var kind: Kind { .movie }
  var count: Int { pieces.count }
  var remark: String? { terms.problem }
  var isUsers: Bool { true }
  var isHidden: Bool { count == 0 }
  var emptyMessage: String { "Nothing new" }
  var hints: [Hint] { if count > 0 { [.details, Hint(.watched), Hint(.download), Hint(.play)] } else { [] } }

  var progress: ListProgress {
    ListProgress(failure: query.failure, isRead: query.lastQuery != nil, isReading: query.isWaiting)
  }

  func card(at index: Int) -> Card? { pieces[safe: index].map { Card(item: $0.item, news: $0) } }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    query.subscriptions(at: \Self.query) { list, answer, _ in list.take(answer) }
  }

  mutating func arrive() { lingering.hasCaughtUp = false }

  mutating func noteSelection(isFocused: Bool, _ context: Context) {
    lingering.isFocused = isFocused
    if lingering.isOver(at: position), let gone = lingering.release(from: &position) { pieces.remove(at: gone.index) }
    query.ask(NewsQuery(terms: terms), context)
    if !query.isWaiting { lingering.hasCaughtUp = true }
  }

  mutating func load(near index: Int, visible: Int, _ context: Context) {}

  private mutating func take(_ fresh: [News]) {
    let selected: News? = if lingering.isAllowed || position.index > 0 { pieces[safe: position.index] } else { nil }
    pieces = fresh
    lingering.held = nil
    if let index = fresh.firstIndex(where: { $0.item.id == selected?.item.id }) {
      position.index = index
    } else if let selected, lingering.isAllowed {
      lingering.hold(selected, at: &position, among: pieces.count)
      pieces.insert(selected, at: position.index)
    }
  }
}
