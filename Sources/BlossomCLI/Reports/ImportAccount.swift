import Library
import Platform

/// An import's report, as the command prints it.
struct ImportAccount {
  /// A longer list is cut on the screen, and goes whole to a file.
  private static let longestList: Int = 12

  let report: ImportReport
  let isDryRun: Bool
  /// Only `import` can bring back what was deleted.
  var isOfFile: Bool = true

  /// The counts come last, where the eye finds them.
  func print(overflowingInto path: String) throws {
    for note in report.notes { Console.warn(note) }
    if report.notAsked > 0 {
      Console.warn(
        "\(counted(report.notAsked, "title")) could not be looked up yet. That goes on while Blossom is open and online."
      )
    }
    let sections: [[String]] = [unused, doubtful(areUnmatched: false), doubtful(areUnmatched: true), unplaced, skipped]
    var lines: [String] = Array(sections.joined())
    if sections.contains(where: { $0.count > Self.longestList }) {
      do {
        try Files.replace(path, with: Bytes(((lines + totals).joined(separator: "\n") + "\n").utf8))
        lines = sections.flatMap(Self.shortened) + ["The whole report is in \(path.singleLine)"]
      } catch {
        Console.warn("The report can't be written to \(path): \(error). So here is all of it.")
      }
    }
    if !isDryRun && (!report.doubtful.isEmpty || report.unplaced > 0) {
      lines.append("To put these right, press m in Downloads' Unmatched view.")
    }
    if !isDryRun && report.new > 0 {
      Console.warn("Details and pictures are fetched while Blossom is open and online.")
    }
    try Console.print((lines + totals).joined(separator: "\n"))
  }

  /// What accounts for the rows that added nothing, and then the counts.
  private var totals: [String] {
    var lines: [String] = []
    if report.unplaced > 0 { lines.append("Kept, but on no episode: \(counted(report.unplaced, "viewing")).") }
    if report.joined > 0 { lines.append("In the diary already, from elsewhere: \(counted(report.joined, "viewing")).") }
    if report.corrected > 0 { lines.append("Corrected as this file has them: \(counted(report.corrected, "record")).") }
    if report.deleted > 0 {
      let records: String = counted(report.deleted, "record")
      lines.append("Left out, as you deleted them: \(records)." + (isOfFile ? " --with-deleted brings them back." : ""))
    }
    return lines + [counts]
  }

  private var counts: String {
    let titles: String =
      "\(report.new) new, \(report.updated) updated, \(report.unchanged) unchanged, \(report.guessed) guessed, "
      + "\(report.unmatched) unmatched, \(report.skipped.count) skipped"
    let gains: String =
      "\(counted(report.titles, "title")), \(counted(report.viewings, "viewing")), "
      + "\(counted(report.ratings, "rating")) and \(counted(report.lists, "list"))"
    var read: String = "Read \(counted(report.rows, "row"))"
    if !report.formats.isEmpty { read += " (\(report.formats.joined(separator: ", ")))" }
    if isDryRun { return "\(read). Would add \(gains).\nDry run, nothing changed: \(titles)" }
    return "\(read). Added \(gains).\n\(titles)"
  }

  private var unused: [String] {
    let columns: [String] = report.unusedColumns.map { columns in
      "Columns not used\(columns.file.map { " in " + $0 } ?? ""): \(columns.names.joined(separator: ", "))"
    }
    return (columns + report.unusedFiles.map { "File not used: \($0)" }).map(\.singleLine)
  }

  private var unplaced: [String] {
    report.showsWithUnplaced.map { "No episode of \($0.item.nameAndYear) fits \(counted($0.count, "viewing"))" }
  }

  private var skipped: [String] {
    report.skipped.map { "Skipped \($0.file.map { $0 + " " } ?? "")\($0.place): \($0.reason)".singleLine }
  }

  private func doubtful(areUnmatched: Bool) -> [String] {
    report.doubtful.filter { $0.doubt.isUnmatched == areUnmatched }.map { title in
      let written: String = title.name.quoted + (title.year.map { " (\($0))" } ?? "")
      if areUnmatched { return "Unmatched \(written): \(title.doubt.reason)" }
      return "Guessed \(written) to be \(title.item.nameAndYear): \(title.doubt.reason)"
    }
  }

  private static func shortened(_ lines: [String]) -> [String] {
    guard lines.count > longestList else { return lines }
    let shown: Int = longestList / 2
    return lines.prefix(shown) + ["  and \(lines.count - shown) more like these"]
  }
}
