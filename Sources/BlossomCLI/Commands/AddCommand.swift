import Library

extension Command {
  static let add: Command = .init(
    name: "add", summary: "save items to Downloads, and perhaps to a list", argument: .ids, options: [.namedList]
  ) { invocation in
    let ids: [TypedID] = try await NameFinder(invocation: invocation).ids()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let found: [FoundItem] = try await workspace.find(ids)
    let additions: [Addition] = found.map { Addition($0.item, $0.detail) }
    let receipt: Receipt = try await workspace.library.apply(.add(additions, list: invocation[.namedList]))
    try Console.conclude(receipt)
    Console.offerToLink(receipt.lookalike, to: found)
    await workspace.complete(found)
  }
}
