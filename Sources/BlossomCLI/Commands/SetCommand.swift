import Library

extension Command {
  static let setStatus: Command = .init(
    name: "set", summary: "pause, drop, resume or rewatch a show", argument: .id,
    secondArgument: .oneOf(ShowStatus.allCases.map(\.rawValue))
  ) { invocation in
    guard let status = ShowStatus(rawValue: invocation.secondArgument) else { return }
    let id: TypedID = try await NameFinder(invocation: invocation, kind: .tv).onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let found: FoundItem = try await workspace.find(id)
    try await workspace.make(.setStatus(found.item, status), to: [found])
  }
}
