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
    name: "scan", summary: "look through your folders of videos, and add any that are named",
    argument: Parameter(placeholder: "FOLDER…", count: .any), options: [dryRun, forget, .json]
  ) { invocation in
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let named: [String] = try invocation.argumentWords.map(invocation.absolutePath)
    guard !named.isEmpty || !workspace.config.folders.isEmpty || workspace.library.hasShelf else {
      throw UsageError("You have no folders of videos yet. Name one: blossom scan ~/Videos")
    }
    var request = FileKeeper.ScanRequest(adding: named)
    request.forgetsOffline = invocation.has(forget)
    request.isRehearsal = invocation.has(dryRun)
    let found: FileKeeper.ScanReport = try await workspace.scanAndMatch(request)
    for problem in found.problems.prefix(mostProblems) { Console.warn(problem) }
    if found.problems.count > mostProblems {
      Console.warn("There are \(found.problems.count - mostProblems) more like those. --json lists them all.")
    }
    let summary = ScanSummary(found, counts: try await workspace.library.answer(ShelfCountQuery()), request: request)
    if invocation.has(.json) { try Console.print(json: summary) } else { try Console.print(summary.text) }
    if !request.isRehearsal { await workspace.library.logWaitingPlaysAloud() }
    guard found.refused.isEmpty else { throw Failure("Not every folder was scanned.") }
  }
}
