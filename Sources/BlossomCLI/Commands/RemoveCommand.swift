import Catalog
import Library
import Platform

extension Command {
  static let remove: Command = .init(name: "remove", summary: "delete an item from Downloads", argument: .id) {
    invocation in
    let id: ItemID = try invocation.itemID()
    let library: LibraryStore = Workspace.downloads(for: invocation)
    guard let saved = try await library.answer(SavedItemQuery(id)) else {
      throw Failure("\(id) is not in Downloads. To see what is: blossom list downloads")
    }
    try Console.print(await library.apply(.remove([saved.item])))
  }
}
