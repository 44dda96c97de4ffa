import Catalog
import Library
import Platform

@testable import Formats

/// A person's own table. A first line that starts with `--columns ` is that option, and no part of the file.
func fuzzTables(_ bytes: Bytes) {
  let option: String = "--columns "
  guard bytes.starts(with: option.utf8) else { return readOwnFile(bytes, named: "films.csv") }
  let line: ArraySlice<UInt8> = bytes.prefix { $0 != UInt8(ascii: "\n") }
  let columns = String(decoding: line.dropFirst(option.utf8.count), as: UTF8.self)
  readOwnFile(Bytes(bytes.dropFirst(line.count + 1)), named: "films.csv", columns: columns)
}

/// A person's own list, under each name that steers the reading.
func fuzzLists(_ bytes: Bytes) {
  for name in ["films.md", "films.org", "films.txt"] { readOwnFile(bytes, named: name) }
}

private func readOwnFile(_ bytes: Bytes, named name: String, columns: String? = nil) {
  do {
    let file: ImportBatch = try FileParser.parse(bytes, named: name, options: ImportOptions(columns: columns))
    for item in file.rows.map(\.item) {
      require(ItemID(item.id.description) == item.id, "an imported id can be read back")
      require(item.name.isPrintable, "an imported name is printable")
    }
    require(file.report.notes.allSatisfy(\.isPrintable), "a note is printable")
    require(file.report.skipped.map(\.reason).allSatisfy(\.isPrintable), "the reason for skipping a line is printable")
  } catch {
    require(error.description.isPrintable, "a refusal is printable")
  }
}
