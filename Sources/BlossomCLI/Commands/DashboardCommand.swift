import BlossomTUI
import Catalog
import Platform

extension Command {
  private static let lists: Option = .init(
    name: "show", value: Parameter(placeholder: "LIST,…", choices: ListChoice.names),
    summary: "the lists to show (trending-movies,upcoming)")
  private static let refresh: Option = .init(
    name: "refresh", value: Parameter(placeholder: "15m"), summary: "how often to refresh: 90s, 15m, 2h")

  static let dashboard: Command = .init(
    name: "dashboard", summary: "a pane that refreshes by itself", options: [lists, refresh]
  ) { invocation in
    let names: [Substring] = (invocation[lists] ?? "trending-movies,upcoming").split(separator: ",")
    let chosen: [ListChoice] = try names.map { try Invocation.list(named: String($0)) }.uniqued { $0 }
    guard !chosen.isEmpty else { throw UsageError("--show needs at least one list, such as: --show upcoming") }
    let interval: TimeInterval = try interval(invocation[refresh] ?? "15m")
    try await Workspace(invocation).app.run(.dashboard(chosen, refresh: interval))
  }

  private static func interval(_ text: String) throws(UsageError) -> TimeInterval {
    let units: [Character: Int] = ["s": 1, "m": 60, "h": 3600, "d": 86_400]
    guard let unit = text.last.flatMap({ units[$0] }), let count = Int(text.dropLast()), (1...100_000).contains(count)
    else {
      throw UsageError("--refresh takes a number and a unit, such as 90s, 15m or 2h.")
    }
    return TimeInterval(count * unit)
  }
}
