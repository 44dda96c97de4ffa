import Catalog
import Platform

/// The rows of a file to import, whatever its format.
package struct ImportFile: Equatable, Sendable {
  static let sizeLimit: Int = 50 << 20
  static let rowLimit: Int = 200_000

  var rows: [ImportRow] = []
  package private(set) var skipped: [ImportReport.Skip] = []
  package var notes: [String] = []
  /// The file inside a ZIP that is being read.
  var member: String?
  private var oddValues: Int = 0

  package var items: [Item] { rows.map(\.item) }

  /// The format is told from the contents. The name only tells Letterboxd's `watched.csv` from its watchlist.
  package static func parse(_ bytes: Bytes, named name: String) throws(ImportError) -> ImportFile {
    guard bytes.count <= sizeLimit else { throw .tooLarge }
    var file: ImportFile = ImportFile()
    if ZipArchive.recognises(bytes) {
      try file.readArchive(bytes)
    } else {
      try file.readText(bytes, named: name)
      file.settleRatings()
    }
    if file.oddValues > 10 { file.notes.append("\(counted(file.oddValues - 10, "more value")) could not be read.") }
    if file.rows.isEmpty && file.skipped.isEmpty { file.notes.append("The file holds no titles.") }
    return file
  }

  static func place(_ file: String?, _ line: Int) -> String { file.map { "\($0), line \(line)" } ?? "Line \(line)" }

  mutating func readText(_ bytes: Bytes, named path: String) throws(ImportError) {
    let text: Bytes = Bytes(TextDecoding.string(from: bytes).utf8)
    let name: String = (path.split(separator: "/").last ?? "").lowercased()
    let start: String = String(decoding: text.drop { $0 <= 0x20 }.prefix(200), as: UTF8.self).lowercased()
    let controls: Int = text.prefix(4096).count { $0 < 9 }
    guard controls <= min(text.count, 4096) / 200,
      !["<!doctype", "<html", "<?xml", "%pdf", "{\\rtf"].contains(where: start.hasPrefix)
    else { throw .notAList }
    let dense: String = start.filter { !$0.isWhitespace }
    if name.hasSuffix(".json") || ["{\"", "{}", "[{", "[\"", "[]"].contains(where: dense.hasPrefix) {
      try readExport(text)
    } else if var table = TitleTable(text, named: name) {
      try table.read(into: &self)
    } else {
      try readList(text, named: name)
    }
  }

  mutating func add(_ row: ImportRow) throws(ImportError) {
    guard rows.count + skipped.count < Self.rowLimit else { throw .tooManyRows }
    rows.append(row)
  }

  mutating func skip(line: Int, _ reason: String) throws(ImportError) {
    guard rows.count + skipped.count < Self.rowLimit else { throw .tooManyRows }
    skipped.append(ImportReport.Skip(file: member, line: line, reason: reason))
  }

  /// An odd value costs that value, and never its row.
  mutating func leaveOut(_ value: String, line: Int, expected: String) {
    oddValues += 1
    guard oddValues <= 10 else { return }
    notes.append("\(Self.place(member, line)): \(value.quoted) is not \(expected), so the title came without it.")
  }

  /// A diary rates a film at each viewing. All its rows get the latest rating, or the one in the `current` rows.
  mutating func settleRatings(current: Range<Int> = 0..<0) {
    var best: [ItemID: Int] = [:]
    for index in rows.indices where rows[index].rating != nil {
      if let rival = best[rows[index].item.id], !current.contains(index) {
        guard !current.contains(rival), let day = rows[index].watchedOn, day >= rows[rival].watchedOn ?? day
        else { continue }
      }
      best[rows[index].item.id] = index
    }
    for index in rows.indices { rows[index].rating = best[rows[index].item.id].flatMap { rows[$0].rating } }
  }
}
