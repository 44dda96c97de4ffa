import Catalog
import Library

/// Keeps `LibraryState` up to date: the library's and the shelf's figures, and the marks and files of the cards that show.
struct LibraryMonitor: Subscriber {
  /// Past this many ids, the note of which were looked up starts again.
  private static let checkedLimit: Int = 5000

  private var status: LiveQuery<StatusQuery> = .init()
  private var airing: LiveQuery<NextAiringQuery> = .init()
  private var marks: LibraryRead<MarksQuery>?
  private var shelf: LiveQuery<ShelfStatusQuery> = .init()
  private var files: LiveQuery<OwnedQuery> = .init()
  /// The shelf's revision when the last look-up of files began.
  private var filesRevision: Int = 0

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = status.subscriptions(at: \.status) { $0.receive($1, &$2) }
    all += airing.subscriptions(at: \Self.airing) { _, moment, context in context.library.nextAiring = moment }
    all += shelf.subscriptions(at: \Self.shelf) { _, status, context in
      context.library.shelf.status = status
      if !status.hasTitles { context.library.shelf.owned = [:] }
    }
    all += files.listSubscriptions(at: \Self.files) { monitor, found, read, context in
      monitor.receive(found, of: read, &context)
      return true
    }
    if let read = marks {
      all.append(Subscription(read) { monitor, result, context in monitor.receive(result, of: read, &context) })
    }
    if !context.library.pendingChanges.isEmpty && !context.library.isSlow {
      all.append(Subscription(Timer.slowChange) { _, _, context in context.library.isSlow = true })
    }
    return all
  }

  mutating func settle(_ context: Context) {
    status.ask(StatusQuery(), context)
    shelf.ask(ShelfStatusQuery(), context)
    if context.library.status?.hasShows == true { airing.ask(NextAiringQuery(), context) }
  }

  /// One look-up runs at a time. Its answer makes a frame, which asks again for whatever is still unknown.
  mutating func lookUpMarks(of items: [Item], _ context: Context) {
    guard marks == nil, !items.isEmpty else { return }
    marks = LibraryRead(query: MarksQuery(items), revision: context.library.revision)
  }

  mutating func lookUpFiles(of items: [Item], _ context: Context) {
    guard !files.isWaiting, !items.isEmpty else { return }
    filesRevision = context.library.shelf.revision
    files.start(OwnedQuery(items.uniqued(by: \.id)), context, unlessReading: { _ in true })
  }

  private func receive(_ found: [ItemID: OwnedTitle]?, of read: LibraryRead<OwnedQuery>, _ context: inout Context) {
    if context.library.shelf.checked.count > Self.checkedLimit { context.library.shelf.checked = [] }
    let ids: [ItemID] = read.query.items.map(\.id)
    if let found { for id in ids { context.library.shelf.owned[id] = found[id] } }
    guard read.revision == context.library.revision, filesRevision == context.library.shelf.revision else { return }
    context.library.shelf.checked.formUnion(ids)
  }

  private func receive(_ figures: LibraryStatus, _ context: inout Context) {
    if figures.total > context.library.status?.total ?? 0 { context.effects.append(.libraryGrew) }
    context.library.status = figures
    if context.library.failedRevision != context.library.revision { context.library.failedRevision = nil }
    // The store has recovered, so its next failure is news again.
    if status.failure != nil { context.library.toldFailure = nil }
  }

  private mutating func receive(
    _ result: Result<[ItemID: Marks], StoreError>, of read: LibraryRead<MarksQuery>, _ context: inout Context
  ) {
    marks = nil
    let ids: [ItemID] = read.query.items.map(\.id)
    switch result {
    case .success(let found):
      for id in ids { context.library.marks[id] = found[id] }
    case .failure(let error): context.report(error)
    }
    if context.library.checked.count > Self.checkedLimit { context.library.checked = [] }
    if read.revision == context.library.revision { context.library.checked.formUnion(ids) }
  }
}
