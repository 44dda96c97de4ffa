import Catalog
import Library

extension Command {
  static let keep: Command = .init(
    name: "keep", summary: "take titles and files off Unmatched, as they are", argument: .ids
  ) { invocation in
    let ids: [TypedID] = try await NameFinder(invocation: invocation, scope: .saved).ids()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let titles: [Item] = try await workspace.library.savedItems(ids.filter { $0.itemID.videoKey == nil })
    var cards: [Item] = []
    for id in ids.map(\.itemID) where id.videoKey != nil {
      guard let found = try await workspace.library.answer(LotsQuery(Item(id: id, name: ""))) else {
        throw Failure("\(id) is not among your files. To see them: blossom list unmatched")
      }
      cards.append(found.first.card)
    }
    if !titles.isEmpty { try await workspace.make(.keepAsTheyAre(titles), to: []) }
    guard !cards.isEmpty else { return }
    try Console.conclude(try await workspace.library.apply(.files(.keep(cards))))
    await workspace.library.logWaitingPlaysAloud()
  }
}
