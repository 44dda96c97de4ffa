import Catalog
import Library
import Platform

/// Turns entries into the bytes of one format.
struct Exporter {
  enum Format: Equatable {
    case json, csv
    case letterboxd(LetterboxdExport.File)
  }

  private static let csvHeader: String =
    "ID,Kind,Name,Year,Added,Watched,Watched Date,Your Rating,Watch Again,By,URL,Other IDs,Diary Notes,To Watch Note,"
    + "Date Is Estimated,Off Watchlist\n"

  private static let pieceSize: Int = 65_536
  private static let encoder: JSONEncoder = {
    let encoder = JSONEncoder.stable()
    encoder.dateEncodingStrategy = .iso8601
    return encoder
  }()

  private var waiting: Bytes = []
  private let write: @Sendable (Bytes) throws(SystemError) -> Void
  private let format: Format
  private var size: Int = 0
  private var written: Int = 0
  private var letterboxd: LetterboxdExport = .init()
  private var rewatched: Int = 0
  private var hasStatuses: Bool = false

  init(_ format: Format, write: @escaping @Sendable (Bytes) throws(SystemError) -> Void) {
    self.format = format
    self.write = write
    switch format {
    case .json: waiting += #"{"format":"\#(ExportedEntry.format)","version":\#(ExportedEntry.version),"items":["#.utf8
    case .csv: waiting += Self.csvHeader.utf8
    case .letterboxd(let file): addRow(file.header)
    }
  }

  private func notes(hasLists: Bool) -> [String] {
    if case .letterboxd = format { return letterboxd.notes(size: size) }
    var notes: [String] = []
    if rewatched > 0 {
      notes.append(
        "CSV holds only the latest viewing and those with notes, and \(counted(rewatched, "item")) had more. JSON holds "
          + "them all.")
    }
    if format == .csv && (hasStatuses || hasLists) {
      notes.append("CSV holds no lists, and no show's status. JSON holds those.")
    }
    if size > ImportBatch.sizeLimit || written > ImportBatch.rowLimit {
      notes.append(
        "This is more than blossom import takes at once (200 MiB, 500,000 rows). Each item is a line: split it.")
    }
    return notes
  }

  mutating func add(_ exported: ExportRow, marks: Marks) throws {
    let row: ImportRow = exported.row
    let item = row.item
    let year: String? = item.year?.description
    let rating: String? = marks.rating?.description
    switch format {
    case .json:
      waiting += (written == 0 ? "\n" : ",\n").utf8
      waiting += try Self.encoder.encodeForPrinting(ExportedEntry(exported, marks: marks))
    case .csv:
      let otherIDs: [String] = item.aliases.map(\.description) + row.otherIDs.map(\.text)
      let watched: String = marks.isWatched ? "Yes" : "No"
      let watchAgain: String? = marks.isToWatchAgain ? "Yes" : nil
      let isEstimated: String? = marks.watchedOn != nil && row.viewings.last?.isDayEstimated == true ? "Yes" : nil
      let isOffWatchlist: String? = marks.isTakenOff ? "Yes" : nil
      addRow([
        item.id.description, item.kind.rawValue, item.name, year, marks.added.ISO8601Format(), watched,
        marks.watchedOn?.description, rating, watchAgain, item.byline, item.url, otherIDs.joined(separator: " "),
        DiaryNotes.cell(for: row), row.note.map(DiaryNotes.escaped), isEstimated, isOffWatchlist,
      ])
      var others: [ImportedViewing] = row.viewings
      if let latest = others.lastIndex(where: { $0.episode == nil }) { others.remove(at: latest) }
      if others.contains(where: { $0.note == nil }) { rewatched += 1 }
      if row.show.status != nil || row.show.rewatchingSince != nil { hasStatuses = true }
    case .letterboxd(let file):
      for cells in letterboxd.rows(of: row, marks: marks, for: file) {
        addRow(cells, encode: CSVCell.encodeForLetterboxd)
      }
    }
    written += 1
    if waiting.count >= Self.pieceSize { try flush() }
  }

  /// Returns notes for the user.
  mutating func finish(with rest: ExportRest) throws -> [String] {
    if format == .json { try finishJSON(with: rest) }
    try flush()
    return notes(hasLists: !rest.lists.isEmpty)
  }

  private mutating func finishJSON(with rest: ExportRest) throws {
    waiting += "\n]".utf8
    if !rest.lists.isEmpty {
      waiting += #","lists":"#.utf8
      waiting += try Self.encoder.encodeForPrinting(rest.lists)
    }
    if !rest.dismissals.isEmpty {
      waiting += #","dismissed":"#.utf8
      waiting += try Self.encoder.encodeForPrinting(rest.dismissals)
    }
    waiting += "}\n".utf8
  }

  private mutating func flush() throws(SystemError) {
    try write(waiting)
    size += waiting.count
    waiting = []
  }

  private mutating func addRow(_ cells: [String?], encode: (String) -> String = CSVCell.encode) {
    waiting += (cells.map { encode($0 ?? "") }.joined(separator: ",") + "\n").utf8
  }
}

package enum ExportFormat: String, CaseIterable, Sendable {
  case json, csv
  case letterboxdDiary = "letterboxd-diary"
  case letterboxdWatchlist = "letterboxd-watchlist"
  case ical
}

extension LibraryStore {
  /// Writes the library as it is at one moment, piece by piece, and returns notes for the user.
  /// Throws a `StoreError`, or the `SystemError` of `write`.
  package func export(as format: ExportFormat, write: @escaping @Sendable (Bytes) throws(SystemError) -> Void)
    async throws
    -> [String]
  {
    let layout: Exporter.Format
    switch format {
    case .json: layout = .json
    case .csv: layout = .csv
    case .letterboxdDiary: layout = .letterboxd(.diary)
    case .letterboxdWatchlist: layout = .letterboxd(.watchlist)
    case .ical: return try await exportCalendar(write: write)
    }
    var exported = try await export(into: Exporter(layout, write: write)) { try $0.add($1, marks: $2) }
    return try exported.output.finish(with: exported.rest)
  }

  private func exportCalendar(write: @escaping @Sendable (Bytes) throws(SystemError) -> Void) async throws -> [String] {
    let moment = now()
    let events: [Coming] = try await answer(ComingQuery(from: Day(localAt: moment)))
    try write(ICalendar(events, madeAt: moment).bytes)
    guard events.isEmpty else { return [] }
    return ["The calendar is empty: no saved film or followed show has a day to come."]
  }
}
