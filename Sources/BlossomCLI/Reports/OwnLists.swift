import Catalog
import Library
import Platform
import Settings

/// Prints the lists that come from the user's library. Each prints whole unless `--limit` is given.
struct OwnLists {
  private struct ListReport: Encodable {
    let name: String
    let count: Int
  }

  let terms: FilterTerms
  private let invocation: Invocation
  private let limit: Int
  private let sorting: Sorting?

  init(_ invocation: Invocation) throws {
    self.invocation = invocation
    limit = try invocation.limit() ?? .max
    terms = try invocation.terms()
    sorting = try invocation.sorting()
  }

  /// A list that is to be sorted here is read whole.
  private var readLimit: Int { if sorting == nil { limit } else { .max } }

  func printItems(_ chosen: Filter) async throws {
    var filter: Filter = chosen.adding(terms)
    // `list downloads` prints all that is saved, although a row of that name shows To Watch.
    if filter.mayWiden { filter.progress = .all }
    if let sorting { filter.sorting = sorting }
    var library: LibraryStore = invocation.library
    if filter.isOwned { try await Workspace.reportingWarnings(invocation).catchUpWithFolders() }
    if let name = filter.list {
      try await library.requireList(named: name)
      library = await Workspace.library(for: invocation, refreshing: .list(name))
    } else {
      try await fetchWhatTheFilterLacks(in: library)
    }
    try await print(from: library) { [filter, terms] printer, snapshot in
      try printer.printAll { places in
        let window: LibraryWindow = try snapshot.answer(WindowQuery(filter, range: places))
        if places.lowerBound == 0 { Console.warn(unknown: window.unknown, to: terms) }
        return (window.items.map(ListRow.init(listed:)), window.matching)
      }
    }
  }

  func printUpNext() async throws {
    let library: LibraryStore = await Workspace.library(for: invocation, refreshing: .upNext)
    let started: [SavedItem] = try await library.answer(ShowsQuery(.state(.watching))).items
    let unknown: Int = started.count { $0.marks.show?.hasEpisodes == false }
    if unknown > 0 { Console.warn("Left out \(counted(unknown, "show")) whose episodes have not been fetched yet.") }
    let shows: [SavedItem] = try await library.answer(ShowsQuery(.upNext, terms: terms, limit: readLimit)).items
    try await print(ordered(shows.map(ListRow.init(upNext:))), from: library)
  }

  func printNews() async throws {
    let library: LibraryStore = await Workspace.library(for: invocation, refreshing: .calendar)
    try await library.noteNews(services: Workspace.config(for: invocation).services)
    try await print(ordered(library.answer(NewsQuery(terms: terms)).map(ListRow.init(news:))), from: library)
  }

  func printDiary() async throws {
    let library: LibraryStore = invocation.library
    try await fetchWhatTheFilterLacks(in: library)
    let unknown: Int = try await library.check(terms)
    Console.warn(unknown: unknown, to: terms)
    try await print(from: library) { [terms, sorting] printer, snapshot in
      guard let sorting else {
        return try snapshot.forEachPart(ofDiary: terms, size: RowPrinter.partSize, limit: printer.room) {
          try printer.print($0.rows)
        }
      }
      let keys: [ViewingKey] = try Self.viewings(passing: terms, in: snapshot, sortedBy: sorting)
      try printer.printAll { places in
        (try snapshot.answer(ViewingsQuery(Array(keys[places.clamped(to: keys.indices)]))).rows, keys.count)
      }
    }
  }

  func printCalendar() async throws {
    guard sorting?.needsDetails != true else { throw UsageError("calendar can't be sorted by minutes or where.") }
    let library: LibraryStore = await Workspace.library(for: invocation, refreshing: .calendar)
    let events: [Coming] = try await library.answer(
      ComingQuery(from: Day(localAt: Date()), limit: readLimit, terms: terms))
    try await print(ordered(events.map { ListRow($0, isLabelled: true) }), from: library)
  }

  /// Prints For You, after fetching the details that the rated titles lack.
  func printSuggestions() async throws {
    guard sorting?.suitsUnsavedTitles != false else {
      throw UsageError("for-you can be sorted only by name, year or rating.")
    }
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    await workspace.refresh(.opinions)
    let suggester = Suggester(library: workspace.library, catalog: workspace.catalog)
    let found: Suggestions = try await suggester.suggestions(passing: terms)
    if let refusal = found.refusal { throw Failure(refusal) }
    if !found.hasTaste { Console.warn(Words.howToGetSuggestions(awaitingDetails: found.awaitsDetails)) }
    if let failure = found.failure { Console.warn(failure.description) }
    Console.warn(unknown: found.unknown, to: terms)
    let rows: [ListRow] = found.all.sorted(by: sorting).prefix(limit).map { ListRow($0, basis: found.basis) }
    if rows.isEmpty, let suggestion = terms.suggestion { Console.warn(suggestion) }
    try ListRow.print(rows, asJSON: invocation.has(.json))
  }

  func printNames() async throws {
    guard terms.isEmpty, sorting == nil else {
      throw UsageError("--where and --sort go with a list of titles, such as list:NAME.")
    }
    let all: [ListSummary] = try await invocation.library.answer(ListsQuery())
    let lists: [ListReport] = all.prefix(limit).map { ListReport(name: $0.name, count: $0.count) }
    guard !invocation.has(.json) else { return try Console.print(json: lists) }
    for list in lists { try Console.print("\(list.name.singleLine)\t\(list.count)") }
  }

  private func ordered(_ rows: [ListRow]) -> [ListRow] { Array(rows.sorted(by: sorting).prefix(limit)) }

  private func fetchWhatTheFilterLacks(in library: LibraryStore) async throws {
    guard try await library.check(terms) > 0 else { return }
    _ = await Workspace.library(for: invocation, refreshing: .unknown(to: terms))
  }

  /// Only what they are sorted by is kept meanwhile.
  private static func viewings(passing terms: FilterTerms, in snapshot: Snapshot, sortedBy sorting: Sorting) throws
    -> [ViewingKey]
  {
    var keyed: [(key: Sorting.Key?, element: ViewingKey)] = []
    try snapshot.forEachPart(ofDiary: terms, size: RowPrinter.partSize) { lines in
      for line in lines {
        keyed += line.viewings.reversed().map { (sorting.key(of: SortingFacts($0, of: line.saved)), $0.key) }
      }
    }
    return sorting.sort(keyed: keyed)
  }

  private func print(_ rows: [ListRow], from library: LibraryStore) async throws {
    try await print(from: library) { printer, _ in
      try printer.printAll { (Array(rows[$0.clamped(to: rows.indices)]), rows.count) }
    }
  }

  private func print(from library: LibraryStore, _ body: @Sendable (inout RowPrinter, Snapshot) throws -> Void)
    async throws
  {
    try await library.withSnapshot { [asJSON = invocation.has(.json), limit, terms] snapshot in
      let count: Int = try RowPrinter.run(on: snapshot, asJSON: asJSON, limit: limit) { try body(&$0, snapshot) }
      if count == 0, let suggestion = terms.suggestion { Console.warn(suggestion) }
    }
  }
}

extension [DiaryLine] {
  /// One for each viewing, the latest first.
  fileprivate var rows: [ListRow] {
    var rows: [ListRow] = []
    rows.reserveCapacity(reduce(0) { $0 + $1.viewings.count })
    for line in self {
      for viewing in line.viewings.reversed() { rows.append(ListRow(viewing, of: line.saved)) }
    }
    return rows
  }
}

extension SortingFacts {
  /// A viewing's day and rating take the place of its title's.
  fileprivate init(_ viewing: LoggedViewing, of saved: SavedItem) {
    self.init(saved.item, marks: saved.marks, minutes: saved.minutes, services: saved.services)
    marks?.watchedOn = viewing.details.day
    marks?.rating = viewing.details.rating
  }
}
