import Catalog
import Library

extension Command {
  static let show: Command = .init(name: "show", summary: "print an item's details", argument: .id, options: [.json]) {
    invocation in
    let id: ItemID = try invocation.itemID()
    let report: ItemReport = try await report(on: id, in: Workspace.reportingWarnings(invocation))
    if invocation.has(.json) { try ItemReport.printJSON(report) } else { try Console.print(report.page) }
  }

  private static func report(on id: ItemID, in workspace: Workspace) async throws -> ItemReport {
    let library: LibraryStore = workspace.downloads
    guard let saved = try await library.answer(SavedItemQuery(id)) else {
      let detail: Detail = try await workspace.catalog.detail(of: id)
      let marks: Marks? = try await library.answer(MarksQuery([detail.item]))[detail.item.id]
      return ItemReport(detail.item, marks: marks, detail: detail)
    }
    var detail: Detail? = try await library.answer(DetailQuery(saved.item))
    // What is saved is shown even where no service can add to it.
    if detail == nil { detail = try? await workspace.catalog.detail(of: saved.item) }
    return ItemReport(detail?.item ?? saved.item, marks: saved.marks, detail: detail)
  }
}
