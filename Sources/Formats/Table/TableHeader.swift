import Platform

/// Which column of a table holds what.
struct TableHeader {
  let cells: [String]
  /// The best rating, where the heading or the user says what that is.
  private(set) var ratingScale: Double?
  /// Every column of notes is kept, since a table may have both a review and a comment.
  private(set) var notePositions: [Int] = []
  /// By column.
  private var positions: [Int?] = ColumnRole.allCases.map { _ in nil }

  /// `sample` is the first few records, which settle what some headings mean.
  init(_ cells: [String], choices: [ColumnChoices.Choice] = [], sample: [CSVReader.Record] = []) {
    self.cells = cells
    var chosen: Set<Int> = []
    for choice in choices {
      guard !choice.heading.isEmpty, let position = ColumnChoices.position(of: choice.heading, in: cells) else {
        continue
      }
      chosen.insert(position)
      assign(Meaning(column: choice.column, scale: choice.scale), to: position)
    }
    var meanings: [(position: Int, meaning: Meaning)] = []
    for position in cells.indices where !chosen.contains(position) {
      let values: [String] = sample.compactMap { $0.cells[safe: position] }.filter { !CellValue.isNothing($0) }
      guard let meaning = meaning(of: cells[position], above: values) else { continue }
      if !choices.contains(where: { $0.column == meaning.column }) { meanings.append((position, meaning)) }
    }
    let ratings: [Int] = meanings.filter { $0.meaning.column == .rating }.map(\.position)
    let averages: [Int] = ratings.filter { position in Self.areAverages(sample.compactMap { $0.cells[safe: position] })
    }
    if averages.count < ratings.count { meanings.removeAll { averages.contains($0.position) } }
    for found in meanings.sorted(by: { $0.meaning.rank < $1.meaning.rank }) {
      assign(found.meaning, to: found.position)
    }
    notePositions.sort()
    if let ten = cells.firstIndex(where: { $0.wordKey == "rating10" }),
      !choices.contains(where: { $0.column == .rating }),
      let stars = cells.firstIndex(where: { $0.wordKey == "rating" })
    {
      positions[ColumnRole.rating.rawValue] = ten
      positions[ColumnRole.stars.rawValue] = stars
      ratingScale = 10
    }
  }

  /// How many of its columns are known ones.
  var known: Int { positions.count { $0 != nil } }

  var namesTitles: Bool { [.name, .originalName, .imdbID, .tmdbID].contains(where: has) }

  /// How surely this is the header of the titles. A Letterboxd list has another above it, which lacks the year.
  var score: Int { known + (has(.year) ? 2 : 0) }

  func has(_ column: ColumnRole) -> Bool { position(of: column) != nil }

  func position(of column: ColumnRole) -> Int? { positions[column.rawValue] }

  func heading(of column: ColumnRole) -> String { position(of: column).map { cells[$0] } ?? "" }

  /// Empty where the table or the record has no such cell.
  func cell(_ column: ColumnRole, of record: CSVReader.Record) -> String {
    guard let position = position(of: column), let cell = record.cells[safe: position] else { return "" }
    return CSVCell.unguarded(cell)
  }

  private struct Meaning {
    let column: ColumnRole
    var rank: Int = 0
    var scale: Double?
  }

  private mutating func assign(_ meaning: Meaning, to position: Int) {
    if meaning.column == .note { notePositions.append(position) }
    guard !has(meaning.column) else { return }
    positions[meaning.column.rawValue] = position
    if meaning.column == .rating { ratingScale = meaning.scale }
  }

  private func meaning(of heading: String, above values: [String]) -> Meaning? {
    guard !heading.isEmpty, heading.utf8.count <= 80 else { return nil }
    let key: String = heading.wordKey
    if let scaled = WrittenRating.scale(inHeading: heading) {
      if Self.isGradeOrNote(scaled.word) { return Meaning(column: .rating, rank: 99, scale: scaled.scale) }
      if let known = ColumnRole.byHeading[scaled.word], known.column == .rating {
        return Meaning(column: .rating, rank: known.rank, scale: scaled.scale)
      }
    }
    if Self.isGradeOrNote(key), values.count(where: { WrittenRating($0) != nil }) * 2 > values.count {
      return areSchoolGrades(values) ? nil : Meaning(column: .rating, rank: 99)
    }
    if key == "imdb" || key == "tmdb" {
      // As often as an id, it is that site's score.
      let scores: Int = values.count { WrittenRating($0)?.outOfTen(assuming: 100) != nil }
      if scores * 2 > values.count { return nil }
    }
    if (key == "rating" || key == "score") && isCopiedFromASite { return nil }
    if let known = ColumnRole.byHeading[key] {
      let isIMDbHeading = key == "yourrating" || key == "yourated"
      return Meaning(column: known.column, rank: known.rank, scale: isIMDbHeading ? 10 : nil)
    }
    // `Seen (y/n)` is `Seen`, but `Rating (IMDb)` is not the user's rating.
    guard let known = ColumnRole.byHeading[String(heading.prefix { $0 != "(" && $0 != "[" }).wordKey],
      known.column != .rating, !Self.isGradeOrNote(heading.foldedWords.first ?? "")
    else { return nil }
    return Meaning(column: known.column, rank: known.rank + 100)
  }

  /// Most have a fraction other than a half, as the public's rating does. Beside another rating, that is the user's.
  private static func areAverages(_ cells: [String]) -> Bool {
    let values: [Double] = cells.compactMap(WrittenRating.init).map(\.value).filter { $0 > 0 }
    return values.count { $0 * 2 != ($0 * 2).rounded() } * 2 > values.count
  }

  /// It counts votes, or has TMDB's own columns, so a plain `Rating` is the public's.
  private var isCopiedFromASite: Bool {
    let keys = Set<String>(cells.map(\.wordKey))
    let countsVotes = !keys.isDisjoint(with: ["votes", "numvotes", "votecount"])
    return countsVotes || keys.isSuperset(of: ["tmdbid", "type", "name", "releasedate"])
  }

  /// A rating in French, Spanish and Portuguese, and a remark in English and Italian.
  private static func isGradeOrNote(_ key: String) -> Bool { ["note", "nota", "notes", "notas"].contains(key) }

  /// A German `Note` runs from 1, the best, to 6, so reading it as stars would turn it upside down.
  private func areSchoolGrades(_ values: [String]) -> Bool {
    cells.contains { ["titel", "jahr"].contains($0.wordKey) }
      && values.compactMap(WrittenRating.init).allSatisfy { $0.scale == nil && $0.value <= 6 }
  }
}
