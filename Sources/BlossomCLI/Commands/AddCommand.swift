import BlossomTUI
import Catalog
import Library
import Platform

extension Command {
  static let add: Command = .init(name: "add", summary: "save an item to Downloads", argument: .id) { invocation in
    let id: ItemID = try invocation.itemID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let library: LibraryStore = workspace.downloads
    if let saved = try await library.answer(SavedItemQuery(id)) {
      return try Console.print("\(saved.item.name.singleLine) is already in Downloads")
    }
    var detail: Detail = try await workspace.catalog.detail(of: id)
    // The id that was typed should go on finding it, even if the service knows it by another.
    if !detail.item.allIDs.contains(id) { detail.item.aliases.append(id) }
    try Console.print(await library.apply(.save(detail.item, detail)))
    await Refresher(library: library, catalog: workspace.catalog).complete(detail.item.id)
  }
}
