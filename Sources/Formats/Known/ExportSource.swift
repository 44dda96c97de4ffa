import Platform

/// A service whose export can be imported, as a newcomer is told of it.
package struct ExportSource: Equatable, Sendable {
  package static let all: [ExportSource] = [
    ExportSource("Letterboxd", "Settings, Data, Export your data", signs: ["letterboxd"]),
    ExportSource("IMDb", "Export, on your ratings, watchlist or a list", signs: ["imdb"], header: "const,"),
    ExportSource("Trakt", "Settings, Data, Export", signs: ["trakt"]),
    ExportSource("Netflix", "Account, Viewing activity, Download all", signs: ["netflix", "viewingactivity"]),
    ExportSource("TV Time", "The ZIP or the files that you saved", signs: ["tvtime", "tv-time", "gdpr-data"]),
    ExportSource("Simkl", "Settings, Download backup", signs: ["simkl"]),
    ExportSource("TMDB", "Export, on your ratings or watchlist", signs: ["tmdb"], header: "tmdb id,"),
    ExportSource("Prime Video", "Request your data from Amazon", signs: ["primevideo", "watch-history-export"]),
    ExportSource("Yamtrack", "Settings, Export, as CSV", signs: ["yamtrack", "floppy"]),
    ExportSource("SeriesGuide", "Its backup, as JSON files", signs: ["seriesguide"]),
    ExportSource("Douban", "A CSV of what you marked", signs: ["douban"]),
    ExportSource("Blossom", "Export, on your other machine", signs: ["blossom-2"]),
  ]

  private static let endings: [String] = [".zip", ".csv", ".json", ".xlsx"]

  package let name: String
  package let directions: String
  /// What the names of its files hold, in lower case.
  private let signs: [String]
  /// What the first line of its table holds, where the file's name says nothing.
  private let header: String?

  private init(_ name: String, _ directions: String, signs: [String], header: String? = nil) {
    self.name = name
    self.directions = directions
    self.signs = signs
    self.header = header
  }

  /// Whose export a file or folder looks like. It is only for making offers: importing goes by the contents.
  package static func likely(for path: String, isFolder: Bool) -> ExportSource? {
    let name: String = path.fileName.lowercased()
    guard isFolder || endings.contains(where: name.hasSuffix) else { return nil }
    if let named = all.first(where: { $0.signs.contains(where: name.contains) }) { return named }
    // A file that can't be read is not worth offering.
    guard !isFolder, name.hasSuffix(".csv"), let start = try? Files.read(path, at: 0, count: 40) else { return nil }
    let line: String = String(decoding: start, as: UTF8.self).lowercased()
    return all.first { $0.header.map(line.contains) ?? false }
  }
}
