import Catalog
import Library

/// What the user has seen and saved of a film's collection.
struct CollectionRecord: Subscriber {
  private var query: LiveQuery<MarksQuery> = .init()
  private var marks: [ItemID: Marks] = [:]

  var unsaved: [Item] { films.filter { marks[$0.id] == nil } }

  /// Such as `seen 2 of 4`. Nil until the library has been read.
  var tally: String? {
    guard !films.isEmpty else { return nil }
    return "seen \(marks.values.count(where: \.isWatched)) of \(films.count)"
  }

  private var films: [Item] { query.lastQuery?.items ?? [] }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    query.subscriptions(at: \Self.query) { record, marks, _ in record.marks = marks }
  }

  mutating func settle(_ collection: FilmCollection?, _ context: Context) {
    if let collection { query.ask(MarksQuery(collection.films), context) }
  }
}
