import BlossomTUI
import Catalog
import Library
import Platform
import Terminal

extension Command {
  static let status: Command = Command(name: "status", summary: "print one line for tmux's status bar, from disk alone")
  { invocation in
    let (downloads, today): (LibraryStore, Day) = (Workspace.downloads(for: invocation), Day(localAt: Date()))
    let line: String
    if let next = try await downloads.upcoming(from: today, limit: 1).first, let day = next.date {
      let episode: String = next.kind == .tv ? next.note?.split(separator: " · ").first.map { " " + $0 } ?? "" : ""
      line = "\(next.name.singleLine.truncated(to: 32))\(episode) \(Words.daysToGo(today.days(until: day)))"
    } else {
      let unwatched: Int = try await downloads.window(Filter(), offset: 0, limit: 1).matching
      line = unwatched == 0 ? "Nothing to watch" : "\(unwatched) to watch"
    }
    try Console.print(line.forStatusBar)
  }
}

extension String {
  /// tmux reads `#` as the start of a format or a style, and `##` as the character, even next to a combining mark.
  var forStatusBar: String { singleLine.unicodeScalars.map { $0 == "#" ? "##" : String($0) }.joined() }
}
