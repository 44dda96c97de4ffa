import Catalog
import Library
import Platform

/// A title as a person writes it on one line, such as `**Jaws** by Spielberg (1975) 8/10`.
struct TypedTitle {
  /// What most lines of a list do, which settles a line that could be read in two ways.
  struct Habits {
    var hasCredits: Bool = false
    var hasDashedRemarks: Bool = false
    var hasLeadingYears: Bool = false
    /// Reads as store 2 did, which knew no tags in backticks and no `watched` before a day.
    var isAsInStore2: Bool = false
  }

  var name: String
  var year: Int?
  var kind: Kind?
  /// A tag such as `manga`, by which it is neither a film nor a series.
  private(set) var otherMedium: String?
  var rating: Int?
  /// The day that stands on its line.
  var day: Day?
  private(set) var links: [String] = []
  private(set) var isStruckOut: Bool = false
  /// A year after the name with nothing to set it off may be part of a heading, as in `Best of 2024`.
  var isYearSetOff: Bool = false
  private var saidStatus: WrittenStatus?
  private var remarks: [String] = []

  init(name: String) { self.name = name }

  /// A table's cell, which holds no remarks: only a link, and a year in brackets if no other cell has it.
  init(cell: String, hasMarkup: Bool, hasYear: Bool) {
    name = cell
    if hasMarkup || cell.hasPrefix("http") {
      let marked = MarkedText(cell)
      links = marked.links
      name = ((marked.name ?? "") + marked.rest).tidied
    }
    guard !hasYear, let split = CellValue.nameAndYear(name) else { return }
    name = split.name
    year = split.year
  }

  init(line: String, habits: Habits = .init(), references: [String: String] = [:]) {
    name = line
    guard line.utf8.count <= 4 * ImportRow.nameLimit else { return }
    if !line.contains(" "), line.count(where: { $0 == ":" }) == 2, ItemID(imported: line, kind: .movie) != nil {
      name = ""
      links = [line]
      return
    }
    var text = line
    if let first = Self.leadingDay(of: line) {
      day = first.day
      saidStatus = .watched
      text = first.rest
    }
    let tags: [Substring] = if habits.isAsInStore2 { [] } else { Self.takeTags(from: &text) }
    let parts: [Substring] = text.contains("/") ? text.split(separator: " // ", maxSplits: 1) : [text[...]]
    let marked = MarkedText(String(parts.first ?? ""), references: references)
    links = marked.links
    isStruckOut = marked.isStruckOut
    if let setApart = marked.name {
      split(name: setApart, from: marked.rest)
    } else {
      split(marked.rest, habits: habits)
    }
    for comment in parts.dropFirst() { add(remark: comment) }
    for tag in tags.reversed() { add(tag: tag) }
    name = CSVCell.unguarded(name.tidied)
  }

  var status: WrittenStatus? {
    if let saidStatus { return saidStatus }
    if isStruckOut || rating != nil { return .watched }
    return nil
  }

  var isSurelyATitle: Bool { isYearSetOff || !ids(as: .movie).isEmpty || letterboxdID != nil }

  var letterboxdID: TitleID? { links.lazy.compactMap(TitleID.init(letterboxdLink:)).first }

  /// Its remarks, and the links that give no id.
  var note: String? {
    let used: [ItemID] = ids(as: .movie)
    let others: [String] = links.filter { link in
      guard let id = ItemID(imported: link, kind: .movie) else { return TitleID(letterboxdLink: link) == nil }
      return !used.contains(id)
    }
    return (remarks + others).joined(separator: "\n").nonEmpty
  }

  /// The first from each source, since a remark may link to another film.
  func ids(as kind: Kind) -> [ItemID] { links.compactMap { ItemID(imported: $0, kind: kind) }.uniqued(by: \.source) }

  mutating func add(lineBelow line: String) {
    if line.hasPrefix("CLOSED: ["), let closed = Day(String(line.dropFirst(9).prefix(10))) {
      day = closed
    } else {
      add(remark: line[...])
    }
  }

  /// A remark that is no more than a rating, a status, a day or a kind becomes that. Any other is kept as it is.
  mutating func add(remark: Substring) {
    let text: String = Self.bare(remark)
    guard !text.isEmpty else { return }
    var isAllUnderstood = true
    let pieces: [Substring] = text.replacing(", ", with: ";").replacing(" - ", with: ";").split(
      whereSeparator: ";()|".contains)
    for piece in pieces where !understand(Self.bare(piece)) { isAllUnderstood = false }
    if !isAllUnderstood { remarks.append(text) }
  }

  /// Takes the words in backticks off the end of a line, the last first. A name in backticks stays.
  private static func takeTags(from text: inout String) -> [Substring] {
    var tags: [Substring] = []
    while text.hasSuffix("`"), let start = text.dropLast().ranges(of: " `").last, tags.count < 10 {
      tags.append(text[start.upperBound...].dropLast())
      text = String(text[..<start.lowerBound])
    }
    return tags
  }

  private mutating func add(tag: Substring) {
    guard WrittenKind.isOtherMedium(String(tag).wordKey) else { return add(remark: tag) }
    otherMedium = String(tag)
  }

  private mutating func understand(_ piece: String) -> Bool {
    if piece.isEmpty { return true }
    if let written = WrittenRating(piece), [5, 10].contains(written.scale), piece != "*" {
      rating = written.outOfTen(assuming: 10)
      return rating != nil
    }
    if WrittenKind.isKind(piece) {
      kind = WrittenKind.kind(named: piece)
      return true
    }
    let words: Substring = piece.prefix { !$0.isNumber }
    let rest = String(piece.dropFirst(words.count))
    let isOnDay = ColumnRole.byHeading[String(words).wordKey]?.column == .watchedOn && !rest.isEmpty
    let word: WrittenStatus? = isOnDay ? .watched : WrittenStatus(String(words))
    guard word != nil || words.isEmpty else { return false }
    if rest.isEmpty {
      saidStatus = word
      return true
    }
    if word == .watched { saidStatus = word }
    guard word == nil || word == .watched, rest.count >= 8, case .certain(let written, _) = WrittenDate(rest) else {
      return false
    }
    day = written
    // A day alone might be that of a release, so it stays in the note too.
    return word != nil
  }

  /// Without the punctuation that joined it to the name.
  static func bare(_ text: Substring) -> String {
    let bare: Substring = MarkedText.trimmingJoiners(text)
    let inner: Substring? = MarkedText.enclosed(in: bare, by: "(", ")") ?? MarkedText.enclosed(in: bare, by: "[", "]")
    guard let inner, inner.count + 2 == bare.count else { return String(bare) }
    return String(inner).trimmed
  }

  /// As a diary has it: `2024-03-14 Heat`.
  private static func leadingDay(of line: String) -> (day: Day, rest: String)? {
    guard line.first?.isNumber == true, line.count > 11 else { return nil }
    let date = String(line.prefix(10))
    guard date.count(where: \.isNumber) == 8, !date.contains(" "), case .certain(let day, _) = WrittenDate(date) else {
      return nil
    }
    return (day, String(line.dropFirst(10).drop(while: MarkedText.joiners.contains)))
  }
}

extension TypedTitle.Habits {
  init(of lines: [String]) {
    func isUsual(_ test: (String) -> Bool) -> Bool {
      let count: Int = lines.count(where: test)
      return count > 2 && count * 3 >= lines.count * 2
    }
    hasCredits = isUsual { $0.contains(" by ") }
    hasDashedRemarks = isUsual { line in [" - ", " – ", " — "].contains { line.contains($0) } }
    hasLeadingYears = isUsual { line in
      let startsWithYear = CellValue.year(String(line.prefix(4))) != nil && Day(String(line.prefix(10))) == nil
      return startsWithYear && line.contains(where: \.isLetter)
    }
  }
}
