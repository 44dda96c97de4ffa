import Catalog
import Library
import Platform

extension Command {
  static let show: Command = .init(
    name: "show", summary: "print an item's details, and your history of it", argument: .id, options: [.json]
  ) { invocation in
    if let id = ItemID(invocation.argument.trimmed), id.kind == .person {
      return try await show(person: id, invocation)
    }
    let id: TypedID = try await NameFinder(invocation: invocation, takesLikeness: true).onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    await workspace.library.logWaitingPlaysAloud()
    let shown: DescribedItem = try await look(at: id, in: workspace)
    let report: ItemReport = shown.report
    guard !invocation.has(.json) else { return try Console.print(json: report) }
    let history: TitleHistory = try await workspace.library.answer(HistoryQuery(shown.item))
    try Console.print(ItemPage(report: report, history: history, files: shown.files).text)
  }

  private static func show(person id: ItemID, _ invocation: Invocation) async throws {
    let detail: Detail = try await Workspace.reportingWarnings(invocation).catalog.detail(of: id)
    var report = ItemReport(detail.item)
    report.work = detail.parts.map { ItemReport($0) }
    guard !invocation.has(.json) else { return try Console.print(json: report) }
    try Console.print(ItemPage(report: report, history: nil, files: nil).text)
  }

  private static func look(at id: TypedID, in workspace: Workspace) async throws -> DescribedItem {
    let library: LibraryStore = workspace.library
    // An owned title can be shown offline, though it is not saved.
    if let owned = try await library.answer(OwnedItemQuery(id.itemID)),
      try await library.answer(SavedItemQuery(id.itemID)) == nil
    {
      return try await DescribedItem(owned.item, detail: nil, library: library, catalog: workspace.catalog)
    }
    switch try await workspace.find(id) {
    case .new(let detail):
      return try await DescribedItem(detail.item, detail: detail, library: library, catalog: workspace.catalog)
    case .saved(let saved):
      if saved.marks.show?.hasEpisodes == false && !saved.item.awaitsMatch {
        await workspace.refresh(.item(saved.item.id))
      }
      return try await DescribedItem(saved.item, detail: nil, library: library, catalog: workspace.catalog)
    }
  }
}
