import Library
import Platform
import Settings

extension Command {
  private static let diary: String = "diary"
  private static let listOfLists: String = "lists"
  /// The lists that are not made of titles alone, so that no row or dashboard can show them.
  static let printedOnly: [String] = [diary, listOfLists]

  static let list: Command = .init(
    name: "list", summary: "print a list, one item a line",
    argument: Parameter(
      placeholder: "LIST", choices: ListChoice.names + printedOnly, count: .atLeastOne, takesOwnLists: true),
    options: [.filter, .sort, .limit, .json]
  ) { invocation in
    Allocator.allowMorePools()
    let own = try OwnLists(invocation)
    await invocation.library.logWaitingPlaysAloud()
    try await invocation.library.check(own.terms)
    if invocation.argument.wordKey == diary { return try await own.printDiary() }
    if invocation.argument.wordKey == listOfLists { return try await own.printNames() }
    switch try await invocation.list(named: invocation.argument, others: printedOnly) {
    case .catalog(let listing):
      let lists = try ServiceLists(invocation)
      try await lists.printStart(of: ListNarrowing(listing, terms: own.terms, hasTMDB: lists.hasTMDB))
    case .all(let kind):
      let lists = try ServiceLists(invocation)
      try await lists.printStart(of: ListNarrowing(among: kind, terms: own.terms, hasTMDB: lists.hasTMDB))
    case .library(let filter): try await own.printItems(filter)
    case .upNext: try await own.printUpNext()
    case .news: try await own.printNews()
    case .forYou: try await own.printSuggestions()
    case .calendar: try await own.printCalendar()
    case .upcoming: try await ServiceLists(invocation).printUpcoming(passing: own.terms)
    }
  }
}
