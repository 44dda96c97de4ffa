import Catalog
import Library

extension Command {
  static let show: Command = .init(
    name: "show", summary: "print an item's details, and your history of it", argument: .id, options: [.json]
  ) { invocation in
    let id: TypedID = try invocation.onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let shown: Shown = try await look(at: id, in: workspace)
    let report = ItemReport(shown.item, marks: shown.marks, detail: shown.detail)
    guard !invocation.has(.json) else { return try ItemReport.printJSON(report) }
    let history: TitleHistory = try await workspace.downloads.answer(HistoryQuery(shown.item))
    try Console.print(ItemPage(report: report, history: history).text)
  }

  private struct Shown {
    let item: Item
    let marks: Marks?
    let detail: Detail?
  }

  private static func look(at id: TypedID, in workspace: Workspace) async throws -> Shown {
    let library: LibraryStore = workspace.downloads
    switch try await workspace.find(id) {
    case .new(let detail):
      let marks: Marks? = try await library.answer(MarksQuery([detail.item]))[detail.item.id]
      return Shown(item: detail.item, marks: marks, detail: detail)
    case .saved(var saved):
      if saved.marks.show?.hasEpisodes == false && !saved.item.awaitsMatch {
        await workspace.refresh(.item(saved.item.id))
        saved = try await library.answer(SavedItemQuery(saved.item.id)) ?? saved
      }
      var detail: Detail? = try await library.answer(DetailQuery(saved.item))
      // What is saved is shown even where no service can add to it.
      if detail == nil { detail = try? await workspace.catalog.detail(of: saved.item) }
      return Shown(item: detail?.item ?? saved.item, marks: saved.marks, detail: detail)
    }
  }
}
