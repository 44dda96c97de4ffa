import Catalog
import Library
import Platform
import Settings

/// Prints the start of a list that comes from a service. If a later page fails, it prints what was read and then fails.
struct ServiceLists {
  private let invocation: Invocation
  private let limit: Int
  private let sorting: Sorting?
  private let workspace: Workspace

  init(_ invocation: Invocation) throws {
    self.invocation = invocation
    limit = try invocation.limit() ?? 20
    sorting = try invocation.sorting()
    if let sorting, !sorting.suitsUnsavedTitles {
      throw UsageError("A service's list can be sorted only by name, year or rating.")
    }
    workspace = try Workspace.reportingWarnings(invocation)
  }

  var hasTMDB: Bool { workspace.catalog.hasTMDB }

  /// `shows` is printed in its place if it has nothing.
  func printStart(of list: ListNarrowing, orElse shows: ListNarrowing? = nil) async throws {
    var pager: Pager = try await fill(Pager(list.listing), to: limit, through: list)
    if let shows, pager.items.isEmpty, pager.failure == nil, shows.refusal == nil {
      pager = try await fill(Pager(shows.listing), to: limit, through: shows)
      if !pager.items.isEmpty { Console.warn("No movie was found, so these are shows.") }
    }
    try print(pager.items.prefix(limit).map { ListRow($0) }, from: pager)
  }

  /// The source's list with the user's own titles in their places, as the Upcoming tab has it.
  func printUpcoming(passing terms: FilterTerms) async throws {
    let today = Day(localAt: Date())
    let releases = ListNarrowing(.upcoming, terms: terms, hasTMDB: workspace.catalog.hasTMDB)
    var mine: [Coming] = []
    do {
      mine = try await workspace.library.answer(ComingQuery(from: today, isOneATitle: true, terms: terms))
    } catch {
      Console.warn("Your own titles are left out. \(error)")
    }
    var pager = Pager(.upcoming)
    var shown: [Coming] = []
    var isWhole: Bool = false
    repeat {
      pager = try await fill(pager, to: max(limit, pager.items.count + 1), through: releases)
      isWhole = pager.phase == .complete || pager.failure != nil
      shown = Coming.merging(mine, into: pager.items, isWhole: isWhole, today: today)
    } while shown.count < limit && !isWhole
    try print(shown.prefix(limit).map { ListRow($0, isLabelled: false) }, from: pager)
  }

  private func fill(_ pager: Pager, to count: Int, through narrowing: ListNarrowing) async throws -> Pager {
    if let refusal = narrowing.refusal { throw Failure(refusal) }
    return await CatalogClient.fill(pager, to: count) {
      await narrowing.answer($0, from: workspace.catalog, library: workspace.library)
    }
  }

  private func print(_ rows: [ListRow], from pager: Pager) throws {
    if let failure = pager.failure, rows.isEmpty { throw failure }
    if let origin = pager.origin { warn(about: origin) }
    if rows.isEmpty {
      if case .search(let query, _, _) = pager.listing { Console.warn(Words.noResults(query)) }
      if let suggestion = try invocation.terms().suggestion { Console.warn(suggestion) }
    }
    try ListRow.print(rows.sorted(by: sorting), asJSON: invocation.has(.json))
    if let failure = pager.failure { throw failure }
  }

  private func warn(about origin: PageOrigin) {
    if let failure = origin.failure {
      let cause: String = if failure.reason == .notCached { "Offline." } else { failure.description }
      let copy: String? = origin.fetched.map { "a cached copy, \(Words.age(Date().timeIntervalSince($0)))" }
      Console.warn("\(cause) This is \(copy ?? "the starter catalogue").")
    }
    if let remark = origin.remark { Console.warn(remark) }
  }
}
