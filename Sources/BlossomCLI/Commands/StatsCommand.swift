import Library
import Platform

extension Command {
  static let stats: Command = .init(
    name: "stats", summary: "chart what you watched in a year, or in all time",
    argument: Parameter(placeholder: "YEAR", count: .atMostOne), options: [.filter, .json]
  ) { invocation in
    let year: Int? = try year(typed: invocation.argument)
    let terms: FilterTerms = try invocation.terms()
    let library: LibraryStore = invocation.library
    await library.logWaitingPlaysAloud()
    let unknown: Int = try await library.check(terms)
    Console.warn(unknown: unknown, to: terms)
    let stats: Stats = try await library.answer(StatsQuery(year: year, terms: terms))
    guard !invocation.has(.json) else { return try Console.print(json: StatsReport(stats)) }
    try Console.print(StatsPage(stats, environment: invocation.environment).text)
  }

  private static func year(typed text: String) throws(UsageError) -> Int? {
    guard !text.isEmpty, text != "all" else { return nil }
    guard text.utf8.count == 4, let year = Int(text), year >= 1000 else {
      throw UsageError("\(text.quoted) is not a year. Give one such as 2026, or none for all time.")
    }
    return year
  }
}
