import Catalog
import Library
import Platform

/// Prints the lists that come from the user's library. Each prints whole unless `--limit` is given.
struct OwnLists {
  private struct ListReport: Encodable {
    let name: String
    let count: Int
  }

  private let invocation: Invocation
  private let limit: Int

  init(_ invocation: Invocation) throws(UsageError) {
    self.invocation = invocation
    limit = try invocation.limit() ?? .max
  }

  func printItems(_ chosen: Filter) async throws {
    var filter: Filter = chosen
    filter.progress = .all
    var library: LibraryStore = Workspace.downloads(for: invocation)
    if let name = filter.list {
      try await library.requireList(named: name)
      library = await Workspace.downloads(for: invocation, refreshing: .list(name))
    }
    let items: [SavedItem] = try await library.answer(WindowQuery(filter, range: 0..<limit)).items
    try await print(items.map { ListRow($0.item, marks: $0.marks) }, from: library)
  }

  func printUpNext() async throws {
    let library: LibraryStore = await Workspace.downloads(for: invocation, refreshing: .upNext)
    let started: [SavedItem] = try await library.answer(ShowsQuery(.state(.watching))).items
    let unknown: Int = started.count { $0.marks.show?.hasEpisodes == false }
    if unknown > 0 { Console.warn("Left out \(counted(unknown, "show")) whose episodes have not been fetched yet.") }
    let shows: [SavedItem] = try await library.answer(ShowsQuery(.upNext, limit: limit)).items
    try await print(shows.map(ListRow.init(upNext:)), from: library)
  }

  func printDiary() async throws {
    let library: LibraryStore = Workspace.downloads(for: invocation)
    let lines: [DiaryLine] = try await library.answer(DiaryQuery(range: 0..<limit)).lines
    let rows: [ListRow] = lines.flatMap { line in line.viewings.reversed().map { ListRow($0, of: line.saved) } }
    try await print(Array(rows.prefix(limit)), from: library)
  }

  func printCalendar() async throws {
    let library: LibraryStore = await Workspace.downloads(for: invocation, refreshing: .calendar)
    let events: [Coming] = try await library.answer(ComingQuery(from: Day(localAt: Date()), limit: limit))
    try await print(events.map { ListRow($0, isLabelled: true) }, from: library)
  }

  func printNames() async throws {
    let all: [ListSummary] = try await Workspace.downloads(for: invocation).answer(ListsQuery())
    let lists: [ListReport] = all.prefix(limit).map { ListReport(name: $0.name, count: $0.count) }
    guard !invocation.has(.json) else { return try ItemReport.printJSON(lists) }
    for list in lists { try Console.print("\(list.name.singleLine)\t\(list.count)") }
  }

  private func print(_ rows: [ListRow], from library: LibraryStore) async throws {
    guard invocation.has(.json) else { return try ListRow.print(rows, asJSON: false) }
    let offers: [ItemID: OffersQuery.Offer] = try await library.answer(OffersQuery(rows.map(\.report.id)))
    let described: [ListRow] = rows.map { plain in
      var row: ListRow = plain
      row.report.minutes = offers[row.report.id]?.minutes
      row.report.whereToWatch = offers[row.report.id]?.availability.map(ItemReport.Offers.init)
      return row
    }
    try ListRow.print(described, asJSON: true)
  }
}

extension LibraryStore {
  /// Throws a `Failure` that names the lists there are, unless this is one of them.
  nonisolated func requireList(named name: String) async throws {
    let names: [String] = try await answer(ListsQuery()).map(\.name)
    guard !names.contains(where: { $0.namesSameList(as: name) }) else { return }
    throw Failure(Refusal.noList(name, among: names).description)
  }
}

extension String {
  func namesSameList(as other: String) -> Bool { singleLine.trimmed.folded == other.singleLine.trimmed.folded }
}
