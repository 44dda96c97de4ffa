import Catalog
import Library

extension Command {
  static let remove: Command = .init(
    name: "remove", summary: "delete items from Downloads, or only take them off a list", argument: .ids,
    options: [.namedList]
  ) { invocation in
    let library: LibraryStore = invocation.library
    let items: [Item] = try await library.savedItems(NameFinder(invocation: invocation, scope: .saved).ids())
    var change: Change = .remove(items)
    if let name = invocation[.namedList] { change = .list(name, .takeOff(items)) }
    try Console.conclude(await library.apply(change))
  }
}
