import Catalog
import Library
import Platform

extension Command {
  static let remove: Command = Command(name: "remove", summary: "delete an item from Downloads", argument: .id) {
    invocation in
    let id: ItemID = try invocation.itemID()
    guard let removed = try await Workspace.downloads(for: invocation).remove(id) else {
      throw Failure("\(id) is not in Downloads. To see what is: blossom list downloads")
    }
    try Console.print("Deleted \(removed.item.name.singleLine)")
  }
}
