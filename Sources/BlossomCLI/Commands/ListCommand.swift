import BlossomTUI
import Catalog
import Library
import Platform

extension Command {
  private static let diary: String = "diary"
  private static let listOfLists: String = "lists"
  /// The lists that are not made of titles alone, so that no row or dashboard can show them.
  static let printedOnly: [String] = [diary, listOfLists]

  static let list: Command = .init(
    name: "list", summary: "print a list, one item a line",
    argument: Parameter(placeholder: "LIST", choices: ListChoice.names + printedOnly),
    options: [.filter, .sort, .limit, .json]
  ) { invocation in
    let own = try OwnLists(invocation)
    try await Workspace.downloads(for: invocation).check(own.terms)
    if invocation.argument == diary { return try await own.printDiary() }
    if invocation.argument == listOfLists { return try await own.printNames() }
    switch try Invocation.list(named: invocation.argument, others: printedOnly) {
    case .catalog(let listing):
      try await printStart(invocation) { ListNarrowing(listing, terms: own.terms, hasTMDB: $0) }
    case .all(let kind): try await printStart(invocation) { ListNarrowing(among: kind, terms: own.terms, hasTMDB: $0) }
    case .library(let filter): try await own.printItems(filter)
    case .upNext: try await own.printUpNext()
    case .forYou: try await printSuggestions(invocation)
    case .calendar: try await own.printCalendar()
    case .upcoming: try await printUpcoming(invocation)
    }
  }

  /// Prints what was read even if a later page fails, and then fails. `narrowing` is told whether TMDB is in use.
  static func printStart(_ invocation: Invocation, of narrowing: @Sendable (Bool) -> ListNarrowing) async throws {
    let limit: Int = try invocation.limit() ?? 20
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let list: ListNarrowing = narrowing(workspace.catalog.hasTMDB)
    let pager: Pager = try await workspace.fill(Pager(list.listing), to: limit, through: list)
    try print(pager.items.prefix(limit).map { ListRow($0) }, from: pager, invocation)
  }

  /// The source's list with the user's own titles in their places, as the Upcoming tab has it.
  private static func printUpcoming(_ invocation: Invocation) async throws {
    let limit: Int = try invocation.limit() ?? 20
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let today = Day(localAt: Date())
    let terms: FilterTerms = try invocation.terms()
    let releases = ListNarrowing(.upcoming, terms: terms, hasTMDB: workspace.catalog.hasTMDB)
    var mine: [Coming] = []
    do { mine = try await workspace.downloads.answer(ComingQuery(from: today, isOneATitle: true, terms: terms)) } catch
    {
      Console.warn("Your own titles are left out. \(error)")
    }
    var pager = Pager(.upcoming)
    var shown: [Coming] = []
    var isWhole: Bool = false
    repeat {
      pager = try await workspace.fill(pager, to: max(limit, pager.items.count + 1), through: releases)
      isWhole = pager.phase == .complete || pager.failure != nil
      shown = Coming.merging(mine, into: pager.items, isWhole: isWhole, today: today)
    } while shown.count < limit && !isWhole
    try print(shown.prefix(limit).map { ListRow($0, isLabelled: false) }, from: pager, invocation)
  }

  private static func print(_ rows: [ListRow], from pager: Pager, _ invocation: Invocation) throws {
    if let failure = pager.failure, rows.isEmpty { throw failure }
    if let origin = pager.origin, let failure = origin.failure {
      let copy: String? = origin.fetched.map { "a cached copy, \(Words.age(Date().timeIntervalSince($0)))" }
      let cause: String = failure.reason == .notCached ? "Offline." : failure.description
      Console.warn("\(cause) This is \(copy ?? "the starter catalogue").")
    }
    if let remark = pager.origin?.remark { Console.warn(remark) }
    if case .search(let query, _, _) = pager.listing, rows.isEmpty { Console.warn(Words.noResults(query)) }
    if rows.isEmpty, let suggestion = try invocation.terms().suggestion { Console.warn(suggestion) }
    let sorting: Sorting? = try invocation.sorting()
    if let sorting, !sorting.suitsUnsavedTitles {
      throw UsageError("A service's list can be sorted only by name, year or rating.")
    }
    try ListRow.print(rows.sorted(by: sorting), asJSON: invocation.has(.json))
    if let failure = pager.failure { throw failure }
  }
}

extension Workspace {
  fileprivate func fill(_ pager: Pager, to count: Int, through narrowing: ListNarrowing) async throws -> Pager {
    if let refusal = narrowing.refusal { throw Failure(refusal) }
    return await CatalogClient.fill(pager, to: count) { await narrowing.answer($0, from: catalog, library: downloads) }
  }
}
