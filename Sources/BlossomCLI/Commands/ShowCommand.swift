import Catalog
import Library

extension Command {
  static let show: Command = Command(name: "show", summary: "print an item's details", argument: .id, options: [.json])
  { invocation in
    let id: ItemID = try invocation.itemID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    var saved: SavedItem? = try await workspace.downloads.saved(id)
    var detail: Detail?
    if let saved {
      detail = try await workspace.downloads.detail(of: saved.item)
      if detail == nil { detail = try? await workspace.catalog.detail(of: saved.item) }
    } else {
      let fetched: Detail = try await workspace.catalog.detail(of: id)
      let marks: Marks? = try await workspace.downloads.marks(for: [fetched.item])[fetched.item.id]
      (detail, saved) = (fetched, marks.map { SavedItem(item: fetched.item, marks: $0) })
    }
    guard let item = detail?.item ?? saved?.item else { return }
    let report: ItemReport = ItemReport(item, marks: saved?.marks, detail: detail)
    try invocation.has(.json) ? ItemReport.printJSON(report) : Console.print(report.page)
  }
}
