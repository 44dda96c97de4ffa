import Catalog
import Platform

package enum ExportFormat: String, CaseIterable, Sendable {
  case json, csv, letterboxd
}

extension LibraryStore {
  /// Writes Downloads as it is at one moment, piece by piece, and returns notes for the user.
  /// Throws a `StoreError`, or the `SystemError` of `write`.
  package func export(as format: ExportFormat, write: @Sendable (Bytes) throws(SystemError) -> Void) throws -> [String]
  {
    var exporter: Exporter = Exporter(format)
    let writeFailure: SystemError? = try file.read { store in
      do {
        try store.forEachEntry { entry in
          try exporter.add(entry)
          if exporter.waiting.count >= 65_536 { try write(exporter.take()) }
        }
        return nil
      } catch let error as SystemError {
        return error
      }
    }
    if let writeFailure { throw writeFailure }
    exporter.finish()
    try write(exporter.take())
    return exporter.notes
  }
}

/// Turns entries into the bytes of one format.
private struct Exporter {
  private(set) var waiting: Bytes = []
  private let format: ExportFormat
  private let encoder: JSONEncoder = JSONEncoder()
  private var size: Int = 0
  private var written: Int = 0
  private var unwatched: Int = 0
  private var leftOut: Int = 0

  init(_ format: ExportFormat) {
    self.format = format
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.dateEncodingStrategy = .iso8601
    switch format {
    case .json: waiting += #"{"format":"\#(ExportedEntry.format)","version":\#(ExportedEntry.version),"items":["#.utf8
    case .csv: waiting += "ID,Kind,Name,Year,Added,Watched,Watched Date,Your Rating,Watch Again,By,URL,Other IDs\n".utf8
    case .letterboxd: waiting += "tmdbID,imdbID,Title,Year,Rating10,WatchedDate\n".utf8
    }
  }

  var notes: [String] {
    guard format == .letterboxd else {
      guard size > ImportFile.sizeLimit || written > ImportFile.rowLimit else { return [] }
      return ["This is more than blossom import takes at once (50 MiB, 200,000 rows). Each item is a line: split it."]
    }
    return [
      leftOut == 0 ? nil : "Left out \(counted(leftOut, "item")): Letterboxd takes films, not series or other kinds.",
      unwatched == 0
        ? nil
        : "The file holds \(counted(unwatched, "unwatched film")). Letterboxd's diary import marks every row as "
          + "watched, so import those through your watchlist there instead.",
      size <= 1_000_000
        ? nil
        : "Letterboxd takes 1 MB a file. Split this one with split -C 900k, and put its first line atop each part.",
    ].compactMap(\.self)
  }

  mutating func add(_ entry: Entry) throws {
    let (item, marks): (Item, Marks) = (entry.item, entry.marks)
    let (year, rating): (String?, String?) = (item.year?.description, marks.rating?.description)
    switch format {
    case .json:
      waiting += (written == 0 ? "\n" : ",\n").utf8
      waiting += try encoder.encode(ExportedEntry(entry))
    case .csv:
      addRow([
        item.id.description, item.kind.rawValue, item.name, year, marks.added.ISO8601Format(),
        marks.isWatched ? "Yes" : "No", marks.watchedOn?.description, rating, entry.watchAgain ? "Yes" : nil,
        item.byline, item.url, item.aliases.map(\.description).joined(separator: " "),
      ])
    case .letterboxd:
      guard item.kind == .movie else { return leftOut += 1 }
      let tmdb: ItemID? = item.allIDs.first { $0.source == .tmdb && $0.kind == .movie }
      let imdb: ItemID? = item.allIDs.first { $0.source == .imdb }
      addRow([tmdb?.key, imdb?.key, item.name, year, rating, marks.watchedOn?.description], escape: "\\")
      if !marks.isWatched { unwatched += 1 }
    }
    written += 1
  }

  mutating func finish() { if format == .json { waiting += "\n]}\n".utf8 } }

  mutating func take() -> Bytes {
    defer { waiting = [] }
    size += waiting.count
    return waiting
  }

  private mutating func addRow(_ cells: [String?], escape: Unicode.Scalar = "\"") {
    waiting += (cells.map { CSVCell.encode($0 ?? "", escape: escape) }.joined(separator: ",") + "\n").utf8
  }
}
