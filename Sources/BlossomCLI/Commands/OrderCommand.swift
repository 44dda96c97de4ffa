import Catalog
import Library
import Platform
import Settings

extension Command {
  private static let usualOrder: String = "usual"

  static let order: Command = .init(
    name: "order", summary: "list the orders of a show's episodes, or follow it in one", argument: .id,
    secondArgument: Parameter(placeholder: "NAME|usual", choices: [usualOrder], count: .any)
  ) { invocation in
    let id: TypedID = try await NameFinder(invocation: invocation, kind: .tv).onlyID()
    let name: String = invocation.secondArgument.trimmed
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let found: FoundItem = try await workspace.find(id)
    let show: Item = found.item
    guard show.kind == .tv else { throw Failure("\(show.nameAndYear) is not a show.") }
    if name.folded == usualOrder { return try await workspace.make(.setOrder(Subject(show), nil), to: [found]) }
    guard let orders = try await workspace.catalog.orders(of: show) else { throw Failure(Words.ordersNeedTMDB) }
    if name.isEmpty {
      return try print(orders, current: await workspace.library.answer(HistoryQuery(show)).order)
    }
    guard let order = try await workspace.catalog.order(withID: choose(name, among: orders).id) else {
      throw Failure(Words.ordersNeedTMDB)
    }
    try await workspace.make(.setOrder(Subject(show), order), to: [found])
  }

  private static func print(_ orders: [EpisodeOrder], current: EpisodeOrder?) throws {
    var rows: [[String?]] = [[usualOrder, "The usual order", "", current == nil ? "in use" : ""]]
    rows += orders.map { [$0.id, $0.name, $0.summary, $0.id == current?.id ? "in use" : ""] }
    try Console.print(rows.map(\.partedByTabs).joined(separator: "\n"))
  }

  /// By its id, its name or its kind.
  private static func choose(_ name: String, among orders: [EpisodeOrder]) throws(Failure) -> EpisodeOrder {
    var fitting: [EpisodeOrder] = orders.filter { $0.id == name || $0.name.folded == name.folded }
    if fitting.isEmpty { fitting = orders.filter { $0.kind?.folded == name.folded } }
    if let only = fitting.only { return only }
    let fault: String = if fitting.isEmpty { "No order is called" } else { "Several orders are called" }
    throw Failure("\(fault) \(name.quoted). Leave the name out to list them, and give one's id.")
  }
}
