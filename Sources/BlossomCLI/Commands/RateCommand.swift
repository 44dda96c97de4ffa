import Catalog
import Library
import Platform

extension Command {
  static let rate: Command = .init(
    name: "rate", summary: "rate a title from 1 to 10, or clear its rating", argument: .id,
    secondArgument: Parameter(
      placeholder: "N|none", choices: (1...10).map(String.init) + ["none"],
      fits: { Double($0) != nil || $0.lowercased() == "none" })
  ) { invocation in
    guard invocation.secondArgument.lowercased() != "none" else {
      let library: LibraryStore = invocation.library
      let items: [Item] = try await library.savedItems(NameFinder(invocation: invocation, scope: .saved).ids())
      return try Console.conclude(await library.apply(.rate(items, nil)))
    }
    let value: Int = try rating(typed: invocation.secondArgument)
    let ids: [TypedID] = try await NameFinder(invocation: invocation).ids()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let found: [FoundItem] = try await workspace.find(ids)
    try await workspace.make(.rate(found.map(\.item), value), to: found)
  }

  static func rating(typed text: String) throws(UsageError) -> Int {
    guard let value = Int(text.trimmed), (1...10).contains(value) else {
      throw UsageError("\"\(String(text.prefix(40)).singleLine)\" is not a rating. Give a whole number from 1 to 10.")
    }
    return value
  }
}
