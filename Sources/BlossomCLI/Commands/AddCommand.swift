import BlossomTUI
import Catalog
import Library
import Platform

extension Command {
  static let add: Command = Command(name: "add", summary: "save an item to Downloads", argument: .id) { invocation in
    let id: ItemID = try invocation.itemID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    if let saved = try await workspace.downloads.saved(id) {
      return try Console.print(Words.alreadySaved(saved.item).singleLine)
    }
    var detail: Detail = try await workspace.catalog.detail(of: id)
    // The id that was typed should go on finding it, even if the service knows it by another.
    if !detail.item.allIDs.contains(id) { detail.item.aliases.append(id) }
    let isNew: Bool = try await workspace.downloads.save(detail.item, detail: detail)
    try Console.print((isNew ? Words.saved(detail.item) : Words.alreadySaved(detail.item)).singleLine)
    await Upkeep(downloads: workspace.downloads, lookup: workspace.catalog).complete(detail.item.id)
  }
}
