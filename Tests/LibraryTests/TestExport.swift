import CArchive
import Platform

@testable import Catalog
@testable import Formats
@testable import Library

/// The files of a made-up export, by their paths.
struct TestExport {
  let files: [String: String]

  init(_ files: [String: String]) { self.files = files }

  var zipped: Bytes { zipArchive(of: files.mapValues { Bytes($0.utf8) }) }

  /// As a ZIP, unless it is one file.
  func read(profile: String? = nil) throws(FileError) -> ImportBatch {
    let options = ImportOptions(profile: profile)
    guard files.count == 1, let only = files.first else {
      return try FileParser.parse(zipped, named: "export.zip", options: options)
    }
    return try FileParser.parse(Bytes(only.value.utf8), named: only.key, options: options)
  }

  func only(_ path: String) -> TestExport { TestExport(files.filter { $0.key == path }) }

  func changing(_ change: (String) -> String) -> TestExport { TestExport(files.mapValues(change)) }
}

func zipArchive(of files: [String: Bytes]) -> Bytes {
  let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 20)
  let size = UnsafeMutablePointer<Int>.allocate(capacity: 1)
  defer {
    buffer.deallocate()
    size.deallocate()
  }
  let archive = archive_write_new()
  archive_write_set_format_zip(archive)
  archive_write_open_memory(archive, buffer.baseAddress, buffer.count, size)
  for (path, contents) in files {
    let entry = archive_entry_new()
    archive_entry_set_pathname(entry, path)
    archive_entry_set_filetype(entry, 0o100_000)
    archive_write_header(archive, entry)
    archive_write_data(archive, contents, contents.count)
    archive_entry_free(entry)
  }
  archive_write_free(archive)
  return Bytes(buffer.prefix(size.pointee))
}

extension ImportBatch {
  /// Each row on a line, from A to Z, as `Heat (1995) | tmdb:movie:1 | rated 8 | seen 2024-03-14`.
  var outline: [String] { rows.map(\.outline).sorted() }

  var skippedPlaces: [String] { skipped.map { [$0.file, $0.place.description].spaced } }
}

extension ImportRow {
  fileprivate var outline: String {
    var parts: [String] = [[item.name, item.year.map { "(\($0))" }].spaced]
    parts += provenIDs.filter { !$0.isLocal && !$0.text.hasPrefix("boxd") }.map(\.text)
    if let rating { parts.append("rated \(rating)") }
    parts += show.seasonRatings.sorted(by: <).map { "season \($0.key) rated \($0.value)" }
    if let status = show.status { parts.append(status.rawValue) }
    if watchAgain { parts.append("again") }
    if let note { parts.append("“\(note)”") }
    parts += viewings.map(\.outline)
    parts += places.map { ["on", $0.name, $0.place.map { "#\($0)" }, $0.note.map { "“\($0)”" }].spaced }
    return parts.joined(separator: " | ")
  }
}

extension ImportedViewing {
  /// A day that only stands in has a tilde.
  fileprivate var outline: String {
    let part: String? = episode.map { "\($0.season)x\($0.writtenName ?? String($0.number ?? 0))" }
    let when: String? = day.map { (isDayEstimated ? "~" : "") + $0.description }
    return ["seen", part, when, rating.map { "(\($0))" }, note.map { "“\($0)”" }].spaced
  }
}

extension [String?] {
  fileprivate var spaced: String { compactMap(\.self).joined(separator: " ") }
}

extension ImportBatch {
  var items: [Item] { rows.map(\.item) }
  var notes: [String] { report.notes + notesOnRows }
  var skipped: [ImportReport.Skip] { report.skipped }
  var formats: [String] { report.formats }
  var rowCount: Int { report.rows }
  var unusedColumns: [ImportReport.Columns] { report.unusedColumns }
  var unusedFiles: [String] { report.unusedFiles }
}
