import Platform

@testable import Catalog
@testable import Formats
@testable import Library

func ownFile(_ text: String, named name: String, columns: String? = nil) throws(FileError) -> ImportBatch {
  try FileParser.parse(Bytes(text.utf8), named: name, options: ImportOptions(columns: columns))
}

extension ImportBatch {
  /// Each row as `Heat|1995|watched 2024-03-14|8|“note”`, without the parts that it lacks.
  var sketches: [String] {
    rows.map { row in
      let viewing = row.viewings.first
      let watched = viewing.map { ["watched", $0.episode?.description, $0.day?.description].compactMap(\.self) }
      let parts: [String?] = [
        row.item.name, row.item.year?.description, row.item.id.source == .local ? nil : row.item.id.description,
        row.item.kind == .tv ? "tv" : nil, watched?.joined(separator: " "), row.show.status?.rawValue,
        row.rating?.description, (viewing?.note ?? row.note).map { "“\($0)”" },
      ]
      return parts.compactMap(\.self).joined(separator: "|")
    }
  }
}
