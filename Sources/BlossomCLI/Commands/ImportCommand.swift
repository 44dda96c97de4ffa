import Catalog
import Library
import Platform

extension Command {
  private static let dryRun: Option = .init(name: "dry-run", summary: "count, and change nothing")

  static let `import`: Command = .init(
    name: "import", summary: "add a Letterboxd, IMDb or Blossom export, or a list of titles", argument: .file,
    options: [dryRun]
  ) { invocation in
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let importer = Importer(downloads: workspace.downloads, lookup: invocation.has(.offline) ? nil : workspace.catalog)
    let isDryRun: Bool = invocation.has(dryRun)
    let meter = ProgressMeter()
    defer { meter.clear() }
    let path: String = invocation.argument == "-" ? "/dev/stdin" : invocation.argument
    let report: ImportReport = try await importer.run(path: path, dryRun: isDryRun, progress: meter.show)
    meter.clear()
    for note in report.notes { Console.warn(note) }
    if report.added > 0 && !isDryRun {
      Console.warn("Details and pictures are fetched while Blossom is open and online.")
    }
    let skips: [String] = report.skipped.map {
      "Skipped \($0.file.map { $0 + " " } ?? "")\($0.place): \($0.reason)".singleLine
    }
    var counts: String =
      "\(report.added) added, \(report.alreadyThere) already there, \(report.unmatched) unmatched, "
      + "\(report.skipped.count) skipped"
    if isDryRun { counts = "Dry run, nothing changed: \(counts)" }
    try Console.print((skips + [counts]).joined(separator: "\n"))
  }
}

/// Progress on standard error: one line redrawn on a terminal, and a line every few seconds in a log.
private final class ProgressMeter: Sendable {
  private let isTerminal: Bool = StandardStream.error.isTerminal
  private let lastShown: Locked<Date> = .init(Date())

  @Sendable func show(_ progress: ImportProgress) {
    let interval: TimeInterval = isTerminal ? 0.1 : 2
    lastShown.withLock { last in
      guard Date().timeIntervalSince(last) >= interval else { return }
      last = Date()
      let line: String =
        switch progress {
        case .writing(let done, let total): "Importing \(done) of \(total)"
        case .matching(let done, let total): "Every row is in. Matching \(done) of \(total)"
        }
      Console.show(isTerminal ? "\r\(line)\u{1B}[K" : "\(line)\n")
    }
  }

  func clear() { if isTerminal { Console.show("\r\u{1B}[K") } }
}
