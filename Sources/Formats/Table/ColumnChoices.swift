import Platform

/// What `--columns title=Filmname,year=Jahr` says.
struct ColumnChoices {
  struct Choice {
    let column: ColumnRole
    /// Empty if the table's own column of this sort is to be left out.
    var heading: String
    let scale: Double?
  }

  private static let fields: [(name: String, column: ColumnRole, scale: Double?)] = [
    ("title", .name, nil), ("original-title", .originalName, nil), ("year", .year, nil), ("type", .kind, nil),
    ("director", .byline, nil), ("imdb", .imdbID, nil), ("tmdb", .tmdbID, nil), ("url", .url, nil),
    ("added", .added, nil), ("watched", .watched, nil), ("watched-date", .watchedOn, nil), ("status", .status, nil),
    ("rating", .rating, nil), ("rating5", .rating, 5), ("rating10", .rating, 10), ("rating20", .rating, 20),
    ("rating100", .rating, 100), ("notes", .note, nil), ("season", .season, nil), ("episode", .episode, nil),
  ]

  private(set) var all: [Choice] = []

  init(_ text: String?) throws(FileError) {
    for part in (text ?? "").split(separator: ",") where !part.allSatisfy(\.isWhitespace) {
      guard let equals = part.firstIndex(of: "=") else {
        // A heading may have a comma in it.
        guard !all.isEmpty else { throw .columns(.notAPair(String(part))) }
        all[all.count - 1].heading += "," + part
        continue
      }
      let field = String(part[..<equals]).trimmed
      let heading = String(part[equals...].dropFirst()).trimmed
      let choice = try Self.choice(field: field, heading: heading)
      guard choice.column == .note || !all.contains(where: { $0.column == choice.column }) else {
        throw .columns(.repeatedField(field))
      }
      all.append(choice)
    }
  }

  var headings: [String] { all.compactMap(\.heading.nonEmpty) }

  /// Where a heading stands. An exact match goes first, since `Rating` and `Rating %` have the same letters.
  static func position(of heading: String, in cells: [String]) -> Int? {
    if let exact = cells.firstIndex(where: { $0.folded == heading.folded }) { return exact }
    guard let key = heading.wordKey.nonEmpty else { return nil }
    return cells.firstIndex { $0.wordKey == key }
  }

  func missing(from cells: [String]) -> [String] { headings.filter { Self.position(of: $0, in: cells) == nil } }

  private static func choice(field: String, heading: String) throws(FileError) -> Choice {
    if let known = fields.first(where: { $0.name.wordKey == field.wordKey }) {
      return Choice(column: known.column, heading: heading, scale: known.scale)
    }
    // Any heading that names a column names its field too, such as `name` or `note`.
    if let column = ColumnRole.byHeading[field.wordKey]?.column, fields.contains(where: { $0.column == column }) {
      return Choice(column: column, heading: heading, scale: nil)
    }
    throw .columns(.unknownField(field, among: fields.map(\.name)))
  }
}
