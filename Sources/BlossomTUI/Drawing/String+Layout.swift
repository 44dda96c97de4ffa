import Terminal

extension String {
  /// One line or two. A name that needs more keeps its end, which is what tells a sequel from its neighbours.
  func twoLines(of columns: Int) -> [String] {
    guard self.columns > columns else { return [self] }
    let lines: [String] = wrapped(to: columns, maxLines: 3)
    guard lines.count > 2 else { return lines }
    var start: [Substring] = split(separator: " ")
    var end: String = ""
    while start.count > 1, let word = start.last, word.columns + end.columns <= columns {
      end = " " + word + end
      start.removeLast()
    }
    guard !end.isEmpty else { return wrapped(to: columns, maxLines: 2) }
    let rest: String = start.joined(separator: " ")
    let wholeWords: String = rest.wrapped(to: columns, maxLines: 1).joined()
    let first: String = if 2 * wholeWords.columns > columns { wholeWords } else { rest.truncated(to: columns) }
    return [first, String(end.dropFirst())]
  }
}

extension String {
  /// The end of a path, which tells the most where there is no room for all of it.
  func lastSteps(_ count: Int) -> String { split(separator: "/").suffix(count).joined(separator: "/") }

  /// A path without as many of its first folders as it takes to fit.
  func shortenedPath(to width: Int) -> String {
    guard columns > width else { return self }
    let steps: Int = split(separator: "/").count
    return stride(from: steps - 1, to: 0, by: -1).lazy.map { "…/" + self.lastSteps($0) }.first { $0.columns <= width }
      ?? fileName
  }
}
