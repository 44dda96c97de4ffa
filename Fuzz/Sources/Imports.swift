import Catalog
import Library
import Platform

@testable import Formats

/// Tables, lists, exports and ZIP files. The file's name steers the reading, so the length picks one.
func fuzzImports(_ bytes: Bytes) {
  let name: String = ["watchlist.csv", "watched.csv", "titles.txt"][bytes.count % 3]
  guard let file = try? FileParser.parse(bytes, named: name) else { return }
  for item in file.rows.map(\.item) {
    require(ItemID(item.id.description) == item.id, "an imported id can be read back")
    require(item.name.isPrintable, "an imported name is printable")
  }
  require(file.report.notes.allSatisfy(\.isPrintable), "a note is printable")
}
