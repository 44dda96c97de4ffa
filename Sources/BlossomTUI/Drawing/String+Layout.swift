import Terminal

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
