import Library

extension Command {
  static let show: Command = .init(
    name: "show", summary: "print an item's details, and your history of it", argument: .id, options: [.json]
  ) { invocation in
    let id: TypedID = try invocation.onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    await workspace.library.logWaitingPlaysAloud()
    let shown: DescribedItem = try await look(at: id, in: workspace)
    let report: ItemReport = shown.report
    guard !invocation.has(.json) else { return try Console.print(json: report) }
    let history: TitleHistory = try await workspace.library.answer(HistoryQuery(shown.item))
    try Console.print(ItemPage(report: report, history: history, files: shown.files).text)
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
