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
    let report: ImportReport = try await importer.run(path: path, dryRun: isDryRun) { meter.show($0.line) }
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

extension ImportProgress {
  fileprivate var line: String {
    switch self {
    case .writing(let done, let total): "Importing \(done) of \(total)"
    case .matching(let done, let total): "Every row is in. Matching \(done) of \(total)"
    }
  }
}
