import Library
import Settings

extension Command {
  private static let diary: String = "diary"
  private static let listOfLists: String = "lists"
  /// The lists that are not made of titles alone, so that no row or dashboard can show them.
  static let printedOnly: [String] = [diary, listOfLists]

  static let list: Command = .init(
    name: "list", summary: "print a list, one item a line",
    argument: Parameter(placeholder: "LIST", choices: ListChoice.names + printedOnly),
    options: [.filter, .sort, .limit, .json]
  ) { invocation in
    let own = try OwnLists(invocation)
    await invocation.library.logWaitingPlaysAloud()
    try await invocation.library.check(own.terms)
    if invocation.argument == diary { return try await own.printDiary() }
    if invocation.argument == listOfLists { return try await own.printNames() }
    switch try Invocation.list(named: invocation.argument, others: printedOnly) {
    case .catalog(let listing):
      try await ServiceLists(invocation).printStart { ListNarrowing(listing, terms: own.terms, hasTMDB: $0) }
    case .all(let kind):
      try await ServiceLists(invocation).printStart { ListNarrowing(among: kind, terms: own.terms, hasTMDB: $0) }
    case .library(let filter): try await own.printItems(filter)
    case .upNext: try await own.printUpNext()
    case .forYou: try await own.printSuggestions()
    case .calendar: try await own.printCalendar()
    case .upcoming: try await ServiceLists(invocation).printUpcoming(passing: own.terms)
    }
  }
}
