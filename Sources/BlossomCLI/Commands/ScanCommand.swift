import Catalog
import Library
import Media
import Platform
import Settings

extension Command {
  private static let dryRun: Option = .init(name: "dry-run", summary: "say what it would find, and change nothing")
  private static let forget: Option = .init(name: "forget", summary: "drop the videos that are offline")
  private static let mostProblems: Int = 20

  static let scan: Command = .init(
    name: "scan", summary: "look through your folders and servers, and add any folder that is named",
    argument: Parameter(placeholder: "FOLDER|HOST:FOLDER…", count: .any), options: [dryRun, forget, .json]
  ) { invocation in
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let onHosts: [String] = invocation.argumentWords.filter { Config.isOnHost($0) && !Files.exists($0) }
    let named: [String] = try invocation.argumentWords.filter { !onHosts.contains($0) }.map(invocation.absolutePath)
    guard !invocation.argumentWords.isEmpty || workspace.keeper.hasPlaces || workspace.library.hasShelf else {
      throw UsageError("You have no folders of videos yet. Name one: blossom scan ~/Videos")
    }
    var request = FileKeeper.ScanRequest(adding: named)
    request.forgetsOffline = invocation.has(forget)
    request.isRehearsal = invocation.has(dryRun)
    let meter = ProgressMeter()
    meter.announce("Looking through your folders")
    var found: FileKeeper.ScanReport = try await workspace.keeper.scan(request)
    meter.clear()
    if let loss = found.loss { Console.warn(loss) }
    let elsewhere: RemotePlaces.Report = try await workspace.scanElsewhere(adding: onHosts, request)
    found.add(elsewhere)
    try await workspace.matchVideos()
    for problem in found.problems.prefix(mostProblems) { Console.warn(problem) }
    if found.problems.count > mostProblems {
      Console.warn("There are \(found.problems.count - mostProblems) more like those. --json lists them all.")
    }
    let summary = ScanSummary(
      found, servers: workspace.catalog.setup.keys.servers.map(\.name),
      counts: try await workspace.library.answer(ShelfCountQuery()), request: request)
    if invocation.has(.json) {
      try Console.print(json: summary)
    } else {
      if !request.isRehearsal { try workspace.print(elsewhere.loggings) }
      try Console.print(summary.text)
    }
    if !request.isRehearsal { await workspace.library.logWaitingPlaysAloud() }
    guard found.refused.isEmpty else { throw Failure("Not every folder was scanned.") }
  }
}

extension Workspace {
  /// A scan that names folders looks at no other machine than theirs.
  fileprivate func scanElsewhere(adding folders: [String], _ request: FileKeeper.ScanRequest) async throws
    -> RemotePlaces.Report
  {
    var report: RemotePlaces.Report = .empty
    let meter = ProgressMeter()
    defer { meter.clear() }
    for folder in folders {
      meter.announce("Looking through \(folder.singleLine)")
      report.add(try await RemotePlaces(keeper).add(folder, isRehearsal: request.isRehearsal).report)
    }
    guard folders.isEmpty && request.adding.isEmpty else { return report }
    report = try await look(.whole, forgetsOffline: request.forgetsOffline)
    report.tally.add(try await RemotePlaces(keeper).dropFormerServers())
    return report
  }
}
