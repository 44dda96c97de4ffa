import Library

extension Command {
  static let keep: Command = .init(
    name: "keep", summary: "take titles off Unmatched, as they are", argument: .ids
  ) { invocation in
    let ids: [TypedID] = try invocation.ids()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    try await workspace.make(.keepAsTheyAre(workspace.library.savedItems(ids)), to: [])
  }
}
