import Library
import Media
import Platform
import Settings

/// What `scan` prints. These names are a documented format.
struct ScanSummary: Encodable {
  let folders: [String]
  let servers: [String]
  let videos: Int
  let films: Int
  let shows: Int
  let unmatched: Int
  let offline: Int
  let added: Int
  let moved: Int
  let removed: Int
  let problems: [String]
  let dryRun: Bool

  init(
    _ report: FileKeeper.ScanReport, servers: [String], counts: ShelfCountQuery.Counts, request: FileKeeper.ScanRequest
  ) {
    folders = report.folders
    self.servers = servers
    videos = counts.videos
    films = counts.films
    shows = counts.shows
    unmatched = counts.unmatched
    offline = counts.offline
    added = report.tally.added
    moved = report.tally.moved
    removed = report.tally.removed
    problems = report.problems
    dryRun = request.isRehearsal
  }

  var text: String {
    let changes: [String] = [(added, "new"), (moved, "moved"), (removed, "gone")].filter { $0.0 > 0 }.map {
      "\($0) \($1)"
    }
    let news: String = if changes.isEmpty { "no change" } else { changes.joined(separator: ", ") }
    var places: [String] = if servers.isEmpty { [] } else { ["on " + servers.joined(separator: ", ")] }
    if !folders.isEmpty || servers.isEmpty { places.insert("in " + counted(folders.count, "folder"), at: 0) }
    var lines: [String] = [
      "\(counted(videos, "video")) \(places.joined(separator: " and ")) (\(news)): "
        + "\(counted(films, "film")) and \(counted(shows, "show"))."
    ]
    if unmatched > 0 { lines.append("\(counted(unmatched, "video")) to check: blossom list unmatched") }
    if offline > 0 {
      lines.append(
        "\(counted(offline, "video")) offline. If that drive or server is gone for good: blossom scan --forget")
    }
    if dryRun { lines.append("This was a dry run, and nothing was changed.") }
    return lines.joined(separator: "\n")
  }
}
