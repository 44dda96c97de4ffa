import Library

extension Command {
  static let match: Command = .init(
    name: "match", summary: "say which title a saved one really is, keeping its history", argument: .id,
    secondArgument: Parameter(placeholder: "NEW-ID")
  ) { invocation in
    let id: TypedID = try invocation.onlyID()
    guard let newID = TypedID(invocation.secondArgument) else {
      throw UsageError(
        "\(invocation.secondArgument.quoted) is not an id. blossom search prints them, as tmdb:movie:603.")
    }
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    guard let item = try await workspace.library.savedItems([id]).first else { return }
    let found: FoundItem = try await workspace.find(newID)
    try await workspace.make(.match(item, to: Addition(found.item, found.detail)), to: [found])
  }
}
