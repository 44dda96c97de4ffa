import BlossomTUI
import Catalog
import Library
import Platform
import Terminal

extension Command {
  static let status: Command = .init(name: "status", summary: "print one line for tmux's status bar, from disk alone") {
    invocation in
    let library: LibraryStore = Workspace.downloads(for: invocation)
    let today = Day(localAt: Date())
    let line: String
    if let next = try await library.answer(ComingQuery(from: today, limit: 1)).first {
      let episode: String = next.episode.map { " \($0)" } ?? ""
      line = "\(next.item.name.singleLine.truncated(to: 32))\(episode) \(Words.daysToGo(today.days(until: next.day)))"
    } else {
      let unwatched: Int = try await library.answer(WindowQuery(Filter(), range: 0..<0)).matching
      line = unwatched == 0 ? "Nothing to watch" : "\(unwatched) to watch"
    }
    try Console.print(line.forStatusBar)
  }
}

extension String {
  /// tmux reads `#` as the start of a format or a style, and `##` as the character, even next to a combining mark.
  var forStatusBar: String { singleLine.unicodeScalars.map { $0 == "#" ? "##" : String($0) }.joined() }
}
