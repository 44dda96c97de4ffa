import Catalog
import Platform

@testable import Formats
@testable import Library

/// A service's export. A line `=== PATH` starts each of its files, so that mutations reach them without a ZIP's checks.
///
/// The services share this entry. Each has its own seeds and dictionary, which lead to its reader.
func fuzzExport(_ bytes: Bytes) {
  var bundle = FileBundle()
  for piece in bytes.split(separator: Bytes("=== ".utf8)) {
    let line: ArraySlice<UInt8> = piece.prefix { $0 != UInt8(ascii: "\n") }
    let path = String(decoding: line, as: UTF8.self)
    guard bundle.admit(path) else { continue }
    bundle.members.append(FileBundle.Member(path: path, contents: Bytes(piece.dropFirst(line.count + 1))))
  }
  do {
    check(try FileParser.parse(bundle, options: ImportOptions(profile: "Ana")))
  } catch {
    require(error.description.isPrintable, "a refusal is printable")
  }
}

private func check(_ batch: ImportBatch) {
  for row in batch.rows {
    require(ItemID(row.item.id.description) == row.item.id, "an imported id can be read back")
    require(!row.item.name.isEmpty && row.item.name.isPrintable, "an imported name is printable")
    let ratings: [Int?] = [row.rating] + row.viewings.map(\.rating) + row.show.seasonRatings.values.map(\.self)
    require(ratings.compactMap(\.self).allSatisfy(RatingScale.range.contains), "a rating is from 1 to 10")
    require(row.places.allSatisfy { batch.lists[ListName.key(of: $0.name)] != nil }, "a title's lists are made")
  }
  let report: ImportReport = batch.report
  let words: [String] =
    report.notes + report.skipped.map(\.reason) + report.unusedFiles + report.unusedColumns.flatMap(\.names)
  require(words.allSatisfy(\.isPrintable), "the report is printable")
}
