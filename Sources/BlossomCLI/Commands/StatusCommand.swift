import Catalog
import Library
import Platform
import Settings
import Terminal

extension Command {
  private static let subject: Option = .init(
    name: "show", value: .oneOf(["up-next"]), summary: "the episode to watch next, in place of the next release")
  private static let nameWidth: Int = 32

  static let status: Command = .init(
    name: "status", summary: "print one line for tmux's status bar, from disk alone", options: [subject]
  ) { invocation in
    let library: LibraryStore = invocation.library
    let line: String =
      if invocation.has(subject) { try await upNext(in: library) ?? "Nothing up next" } else {
        try await coming(in: library)
      }
    try Console.print(line.forStatusBar)
  }

  private static func coming(in library: LibraryStore) async throws -> String {
    let today = Day(localAt: Date())
    guard let next = try await library.answer(ComingQuery(from: today, limit: 1, isOneATitle: true)).first else {
      let unwatched: Int = try await library.answer(WindowQuery(Filter(), range: 0..<0)).matching
      if unwatched == 0 { return try await upNext(in: library) ?? "Nothing to watch" }
      return "\(unwatched) to watch"
    }
    let name: String = next.item.name.singleLine.truncated(to: nameWidth)
    let episode: String = next.episode.map { " \($0)" } ?? ""
    return "\(name)\(episode) \(Words.daysToGo(today.days(until: next.day)))"
  }

  private static func upNext(in library: LibraryStore) async throws -> String? {
    guard let saved = try await library.answer(ShowsQuery(.upNext, limit: 1)).items.first,
      let show = saved.marks.show, let next = show.next
    else { return if try await library.answer(AwaitedEpisodesQuery()) { "Episodes not fetched yet" } else { nil } }
    return "\(saved.item.name.singleLine.truncated(to: nameWidth)) \(next.reference) · \(show.left) left"
  }
}

extension String {
  /// tmux reads `#` as the start of a format or a style, and `##` as the character, even next to a combining mark.
  var forStatusBar: String { singleLine.unicodeScalars.map { $0 == "#" ? "##" : String($0) }.joined() }
}
