import Library
import Platform

/// An import's report, in words.
package struct ImportAccount {
  package let report: ImportReport
  package let isDryRun: Bool
  /// Only `import` can bring back what was deleted.
  private let isOfFile: Bool

  package init(report: ImportReport, isDryRun: Bool, isOfFile: Bool = true) {
    self.report = report
    self.isDryRun = isDryRun
    self.isOfFile = isOfFile
  }

  package var warnings: [String] {
    guard report.notAsked > 0 else { return report.notes }
    let titles: String = counted(report.notAsked, "title")
    return report.notes + [
      "\(titles) could not be looked up yet. That goes on while Blossom is open and online, or with blossom refresh."
    ]
  }

  /// Each has a line for every column, title or row of one sort that the user should hear of.
  package var sections: [[String]] {
    [unused, doubtful(areUnmatched: false), doubtful(areUnmatched: true), unplaced, skipped]
  }

  package var gains: String {
    "\(counted(report.titles, "title")), \(counted(report.viewings, "viewing")), "
      + "\(counted(report.ratings, "rating")) and \(counted(report.lists, "list"))"
  }

  package var needsChecking: Bool { !isDryRun && (!report.doubtful.isEmpty || report.unplaced > 0) }

  /// What accounts for the rows that added nothing, and then the counts.
  package var totals: [String] {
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
}
