import BlossomTUI
import Catalog
import Library
import Platform

extension Command {
  static let list: Command = .init(
    name: "list", summary: "print a list, one item a line",
    argument: Parameter(placeholder: "LIST", choices: ListChoice.names),
    options: [.limit, .json]
  ) { invocation in
    var query: Filter
    switch try Invocation.list(named: invocation.argument) {
    case .catalog(let listing): return try await printStart(of: listing, invocation)
    case .upcoming: return try await printStart(of: .upcoming, invocation)
    case .library(let filter): query = filter
    case .upNext, .calendar: throw UsageError("That list shows in a row or a dashboard.")
    }
    query.progress = .all
    let window: LibraryWindow = try await Workspace.downloads(for: invocation).answer(
      WindowQuery(query, range: 0..<(invocation.limit() ?? .max)))
    try ItemReport.print(window.items.map { ItemReport($0.item, marks: $0.marks) }, asJSON: invocation.has(.json))
  }

  /// Prints what was read even if a later page fails, and then fails.
  static func printStart(of listing: Listing, _ invocation: Invocation) async throws {
    let limit: Int = try invocation.limit() ?? 20
    let pager: Pager = await (try Workspace.reportingWarnings(invocation)).catalog.fill(Pager(listing), to: limit)
    if let failure = pager.failure, pager.items.isEmpty { throw failure }
    if let origin = pager.origin, let failure = origin.failure {
      let copy: String? = origin.fetched.map { "a cached copy, \(Words.age(Date().timeIntervalSince($0)))" }
      let cause: String = failure.reason == .notCached ? "Offline." : failure.description
      Console.warn("\(cause) This is \(copy ?? "the starter catalogue").")
    }
    if let remark = pager.origin?.remark { Console.warn(remark) }
    if case .search(let query, _, _) = listing, pager.items.isEmpty { Console.warn(Words.noResults(query)) }
    try ItemReport.print(
      pager.items.prefix(limit).map { ItemReport($0) }, asJSON: invocation.has(.json), isUpcoming: listing == .upcoming)
    if let failure = pager.failure { throw failure }
  }
}
