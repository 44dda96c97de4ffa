import BlossomTUI
import Library
import Platform
import Settings

extension Command {
  private static let lists: Option = .init(
    name: "show", value: Parameter(placeholder: "LIST,…", choices: ListChoice.names, takesOwnLists: true),
    summary: "the lists to show (trending-movies,upcoming)")
  private static let interval: Option = .init(
    name: "refresh", value: Parameter(placeholder: "15m"), summary: "how often to refresh: 90s, 15m, 2h")

  static let dashboard: Command = .init(
    name: "dashboard", summary: "a pane that refreshes by itself", options: [lists, .filter, interval]
  ) { invocation in
    let interval: TimeInterval = try interval(invocation[interval] ?? "15m")
    let shown: String = invocation[lists] ?? "trending-movies,upcoming"
    let library: LibraryStore = invocation.library
    var own: [String] = []
    if shown.lowercased().contains(ListChoice.listPrefix) {
      own = try await library.answer(ListsQuery()).flatMap { [$0.name] + $0.formerNames }
    }
    var chosen: [ListChoice] = []
    for name in listNames(in: shown, own: own) { chosen.append(try await invocation.list(named: name)) }
    chosen = chosen.uniqued(by: \.self)
    guard !chosen.isEmpty else { throw UsageError("--show needs at least one list, such as: --show upcoming") }
    for case .library(let filter) in chosen {
      if let name = filter.list { try await library.requireList(named: name) }
    }
    let terms: FilterTerms = try invocation.terms()
    try await library.check(terms)
    try await Workspace(invocation).app.run(.dashboard(chosen, where: terms.text, refresh: interval))
  }

  /// Parts the text at its commas, except for those in the name of one of the user's `own` lists.
  static func listNames(in text: String, own: [String]) -> [String] {
    var pieces: ArraySlice<Substring> = text.split(separator: ",", omittingEmptySubsequences: false)[...]
    var names: [String] = []
    while !pieces.isEmpty {
      let longest: Int? = (1...pieces.count).last { count in
        let joined: String = pieces.prefix(count).joined(separator: ",").trimmed
        guard joined.lowercased().hasPrefix(ListChoice.listPrefix) else { return false }
        return own.map(ListName.key).contains(ListName.key(of: String(joined.dropFirst(ListChoice.listPrefix.count))))
      }
      let count: Int = longest ?? 1
      names.append(pieces.prefix(count).joined(separator: ","))
      pieces.removeFirst(count)
    }
    return names.filter { !$0.isEmpty }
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
