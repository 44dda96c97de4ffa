import Library
import Platform
import Settings

extension ImportAccount {
  /// A longer list is cut on the screen, and goes whole to a file.
  private static let longestList: Int = 12

  /// The counts come last, where the eye finds them.
  func print(overflowingInto path: String) throws {
    for warning in warnings { Console.warn(warning) }
    let sections: [[String]] = sections
    var lines: [String] = Array(sections.joined())
    if sections.contains(where: { $0.count > Self.longestList }) {
      do {
        try Files.replace(path, with: Bytes(((lines + totals).joined(separator: "\n") + "\n").utf8))
        lines = sections.flatMap(Self.shortened) + ["The whole report is in \(path.singleLine)"]
      } catch {
        Console.warn("The report can't be written to \(path): \(error). So here is all of it.")
      }
    }
    if needsChecking {
      lines.append("To put these right, press m in Downloads' Unmatched view.")
    }
    if !isDryRun && report.new > 0 {
      Console.warn("Details and pictures are fetched while Blossom is open and online.")
    }
    try Console.print((lines + totals).joined(separator: "\n"))
  }

  private static func shortened(_ lines: [String]) -> [String] {
    guard lines.count > longestList else { return lines }
    let shown: Int = longestList / 2
    return lines.prefix(shown) + ["  and \(lines.count - shown) more like these"]
  }
}
