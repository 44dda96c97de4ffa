import Catalog
import Platform

/// Turns entries into the bytes of one format.
struct Exporter {
  /// Tells a failure of the output from one of the store's disk.
  struct WriteFailure: Error {
    let error: SystemError
  }

  enum Format: Equatable {
    case json, csv
    case letterboxd(LetterboxdExport.File)
  }

  private static let csvHeader: String =
    "ID,Kind,Name,Year,Added,Watched,Watched Date,Your Rating,Watch Again,By,URL,Other IDs,Diary Notes,To Watch Note\n"

  var lists: ExportedLists = .init()
  var dismissed: [ExportedDismissal] = []
  private(set) var waiting: Bytes = []
  private let format: Format
  private let encoder: JSONEncoder = .stable()
  private var size: Int = 0
  private var written: Int = 0
  private var letterboxd: LetterboxdExport = .init()
  private var rewatched: Int = 0
  private var hasStatuses: Bool = false

  init(_ format: Format) {
    self.format = format
    encoder.dateEncodingStrategy = .iso8601
    switch format {
    case .json: waiting += #"{"format":"\#(ExportedEntry.format)","version":\#(ExportedEntry.version),"items":["#.utf8
    case .csv: waiting += Self.csvHeader.utf8
    case .letterboxd(let file): addRow(file.header)
    }
  }

  var notes: [String] {
    if case .letterboxd = format { return letterboxd.notes(size: size) }
    var notes: [String] = []
    if rewatched > 0 {
      notes.append(
        "CSV holds only the latest viewing and those with notes, and \(counted(rewatched, "item")) had more. JSON holds "
          + "them all.")
    }
    if format == .csv && (hasStatuses || !lists.all.isEmpty) {
      notes.append("CSV holds no lists, and no show's status. JSON holds those.")
    }
    if size > ImportFile.sizeLimit || written > ImportFile.rowLimit {
      notes.append(
        "This is more than blossom import takes at once (200 MiB, 500,000 rows). Each item is a line: split it.")
    }
    return notes
  }

  mutating func add(_ entry: Entry, as listed: ListedEntry) throws {
    let item: Item = listed.item
    let marks: Marks = listed.marks
    let year: String? = item.year?.description
    let rating: String? = marks.rating?.description
    switch format {
    case .json:
      waiting += (written == 0 ? "\n" : ",\n").utf8
      waiting += try encoder.encodeForPrinting(ExportedEntry(entry, as: listed, places: lists.places(of: entry)))
    case .csv:
      let otherIDs: [String] = item.aliases.map(\.description) + entry.foreignIDs
      let watched: String = marks.isWatched ? "Yes" : "No"
      let watchAgain: String? = marks.isToWatchAgain ? "Yes" : nil
      addRow([
        item.id.description, item.kind.rawValue, item.name, year, marks.added.ISO8601Format(), watched,
        marks.watchedOn?.description, rating, watchAgain, item.byline, item.url, otherIDs.joined(separator: " "),
        DiaryNotes.cell(for: entry), entry.watchlistRecords.compactMap(\.note).first.map(DiaryNotes.escaped),
      ])
      let others: [Viewing] = entry.distinctViewings.dropLast() + entry.episodeViewings
      if others.contains(where: { $0.note == nil }) { rewatched += 1 }
      if entry.status != nil || entry.rewatchingSince != nil { hasStatuses = true }
    case .letterboxd(let file):
      for row in letterboxd.rows(of: entry, as: listed, for: file) { addRow(row, encode: CSVCell.encodeForLetterboxd) }
    }
    written += 1
  }

  mutating func finish() throws {
    guard format == .json else { return }
    waiting += "\n]".utf8
    if !lists.all.isEmpty {
      waiting += #","lists":"#.utf8
      waiting += try encoder.encodeForPrinting(lists.all)
    }
    if !dismissed.isEmpty {
      waiting += #","dismissed":"#.utf8
      waiting += try encoder.encodeForPrinting(dismissed)
    }
    waiting += "}\n".utf8
  }

  mutating func flush(with write: (Bytes) throws(SystemError) -> Void) throws(WriteFailure) {
    do { try write(waiting) } catch { throw WriteFailure(error: error) }
    size += waiting.count
    waiting = []
  }

  private mutating func addRow(_ cells: [String?], encode: (String) -> String = CSVCell.encode) {
    waiting += (cells.map { encode($0 ?? "") }.joined(separator: ",") + "\n").utf8
  }
}
