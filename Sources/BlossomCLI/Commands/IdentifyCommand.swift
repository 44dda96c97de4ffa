import Catalog
import Library
import Media
import Platform

extension Command {
  static let identify: Command = .init(
    name: "identify", summary: "say what a video's path names, and which title that is",
    argument: Parameter(placeholder: "PATH…", count: .atLeastOne), options: [.json]
  ) { invocation in
    let paths: [String] = invocation.argumentWords.flatMap { $0 == "-" ? linesOnStandardInput() : [$0] }
    let nextYear: Int = Day(localAt: Date()).year + 1
    var videos: [VideoName] = paths.map { VideoName(path: $0, latestYear: nextYear) }
    var warnings: [String] = []
    for (index, path) in paths.enumerated() where Files.exists(path) {
      do { try videos[index].readInfoFile(besideVideoAt: path) } catch { warnings.append("\(error)") }
    }
    for warning in warnings.uniqued(by: \.self) { Console.warn(warning) }
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    // What a scan has found comes first, since the user may have corrected it.
    var known: [Int: TitleFinder.Finding] = [:]
    for (index, path) in paths.enumerated() where workspace.library.hasShelf && Files.exists(path) {
      let file: ShelvedFile? = try await workspace.library.answer(FileQuery(.path(invocation.absolutePath(path))))
      if let file, file.item != nil { known[index] = TitleFinder.Finding(file) }
    }
    let rows: [ImportRow?] = videos.indices.map { if known[$0] == nil { videos[$0].row } else { nil } }
    let finder = TitleFinder(library: workspace.library, lookup: invocation.has(.offline) ? nil : workspace.catalog)
    let meter = ProgressMeter()
    defer { meter.clear() }
    let found: TitleFinder.Findings = try await finder.find(rows.compactMap(\.self)) {
      meter.show("Matching", done: $0, of: $1)
    }
    meter.clear()
    if let failure = found.failure { Console.warn("Some titles could not be looked up. \(failure)") }
    var titles: ArraySlice<TitleFinder.Finding?> = found.titles[...]
    let reports: [VideoReport] = paths.indices.map { index in
      VideoReport(
        path: paths[index], videos[index], title: known[index] ?? rows[index].flatMap { _ in titles.popFirst() ?? nil })
    }
    if invocation.has(.json) { return try Console.print(json: reports) }
    if !reports.isEmpty { try Console.print(reports.map(\.line).joined(separator: "\n")) }
  }

  private static func linesOnStandardInput() -> [String] {
    var lines: [String] = []
    while let line = readLine() { lines.append(line) }
    return lines.filter { !$0.isEmpty }
  }
}
