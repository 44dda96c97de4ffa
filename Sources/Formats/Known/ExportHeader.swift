import Platform

/// The headings of a known format's table. They match whatever their case, spaces and punctuation.
struct ExportHeader {
  let cells: [String]
  private let keys: [String]

  init(_ cells: [String]) {
    self.cells = cells
    keys = cells.map(Self.key)
  }

  static func key(_ heading: String) -> String {
    // Folding is slow, and most keywords need none.
    if heading.utf8.allSatisfy(\.isLowercaseLetter) { return heading }
    return heading.wordKey
  }

  /// People add such columns to Letterboxd's and IMDb's files. The table is then their own, and is read as that.
  var saysWhatWasWatched: Bool { hasAny("Watched", "Seen", "Date Watched", "Watched On", "Status", "My Rating") }

  func position(of heading: String) -> Int? { keys.firstIndex(of: Self.key(heading)) }

  func has(_ headings: String...) -> Bool { headings.allSatisfy { position(of: $0) != nil } }

  func hasAny(_ headings: String...) -> Bool { headings.contains { position(of: $0) != nil } }

  func hasOnly(_ headings: String...) -> Bool { Set(keys).isSubset(of: headings.map(Self.key) + [""]) }
}
