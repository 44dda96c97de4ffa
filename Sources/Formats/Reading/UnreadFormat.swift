import Platform

/// A format that Blossom knows by sight, and does not read.
package enum UnreadFormat: Equatable, Sendable, CustomStringConvertible {
  case myAnimeList, otherXML, otherJSON, otherSpreadsheet, compressed

  /// For a file that is not text.
  init?(startingWith bytes: Bytes) {
    if bytes.starts(with: [0x1F, 0x8B]) {
      self = .compressed
    } else if bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      self = .otherSpreadsheet
    } else {
      return nil
    }
  }

  /// `start` is the beginning of a text, in lower case.
  init?(xml start: String) {
    guard start.hasPrefix("<?xml") || start.hasPrefix("<myanimelist") else { return nil }
    self = if start.contains("myanimelist") { .myAnimeList } else { .otherXML }
  }

  /// For the files of a ZIP.
  init?(paths: [String]) {
    guard paths.contains(where: ["content.xml", "Index/Document.iwa", "xl/workbook.bin"].contains) else { return nil }
    self = .otherSpreadsheet
  }

  package var description: String {
    let table = "Save its titles as a table, with columns such as Title, Year, Watched Date and Rating."
    return switch self {
    case .myAnimeList: "This is MyAnimeList's export, a format that Blossom does not read. \(table)"
    case .otherXML: "This is XML, a format that Blossom does not read. \(table)"
    case .otherJSON: "This JSON is in a format that Blossom does not read. \(table)"
    case .otherSpreadsheet: "This is a document in a format that Blossom does not read. Save it as .xlsx or CSV."
    case .compressed:
      "This is packed with gzip, a format that Blossom does not read. Unpack it first. MyAnimeList's export comes that "
        + "way, and is not read even then."
    }
  }
}
