import Catalog
import Library
import Platform

extension Command {
  private static let dryRun: Option = Option(name: "dry-run", summary: "count, and change nothing")

  static let `import`: Command = Command(
    name: "import", summary: "add a Letterboxd, IMDb or Blossom export, or a list of titles", argument: .file,
    options: [dryRun]
  ) { invocation in
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let importer: Importer = Importer(
      downloads: workspace.downloads, lookup: invocation.has(.offline) ? nil : workspace.catalog)
    let meter: ProgressMeter = ProgressMeter()
    defer { meter.clear() }
    let path: String = invocation.argument == "-" ? "/dev/stdin" : invocation.argument
    let report: ImportReport = try await importer.run(path: path, dryRun: invocation.has(dryRun), progress: meter.show)
    meter.clear()
    for note in report.notes { Console.warn(note) }
    if report.added > 0 && !invocation.has(dryRun) {
      Console.warn("Details and pictures are fetched while Blossom is open and online.")
    }
    let skips: [String] = report.skipped.map {
      "Skipped \($0.file.map { $0 + " " } ?? "")line \($0.line): \($0.reason)".singleLine
    }
    let counts: String =
      "\(report.added) added, \(report.alreadyThere) already there, \(report.unmatched) unmatched, \(report.skipped.count) skipped"
    try Console.print(
      (skips + [invocation.has(dryRun) ? "Dry run, nothing changed: \(counts)" : counts]).joined(
        separator: "\n"))
  }
}

/// Progress on standard error: one line redrawn on a terminal, and a line every few seconds in a log.
private final class ProgressMeter: Sendable {
  private let isTerminal: Bool = isatty(STDERR_FILENO) == 1
  private let lastShown: Locked<Date> = Locked(Date())

  @Sendable func show(done: Int, total: Int) {
    lastShown.withLock { last in
      guard Date().timeIntervalSince(last) >= (isTerminal ? 0.1 : 2) else { return }
      last = Date()
      Console.show(isTerminal ? "\rImporting \(done) of \(total)" : "Importing \(done) of \(total)\n")
    }
  }

  func clear() { if isTerminal { Console.show("\r\u{1B}[K") } }
}
