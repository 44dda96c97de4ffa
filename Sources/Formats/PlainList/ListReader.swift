import Catalog
import Library
import Platform

/// Tells the titles of a list from its headings, labels and remarks, and makes rows of them.
struct ListReader {
  private let draft: ImportDraft
  private let outline: ListOutline
  /// What the list as a whole is said to hold.
  private let outermost: ListSection
  private let choices: ColumnChoices
  private let habits: TypedTitle.Habits
  private let isMostlyMarked: Bool
  /// The headings and labels above the line that is being read, outermost first.
  private var sections: [(depth: Int, heading: String, says: ListSection)] = []
  /// The latest title, which the lines under it may add to.
  private var open: (line: ListLine, title: TypedTitle)?
  private var remarks: Int = 0
  /// The names whose year may be a part of them, as in `Wonder Woman 1984`.
  private var namesBeforeYears: Set<String> = []

  init(_ outline: ListOutline, inside section: ListSection, choices: ColumnChoices, into draft: ImportDraft) {
    outermost = section
    self.draft = draft
    self.outline = outline
    self.choices = choices
    habits = TypedTitle.Habits(of: outline.lines.prefix(500).filter { $0.role != .heading }.map(\.text))
    isMostlyMarked = outline.isMostlyMarked
  }

  mutating func read() throws(FileError) {
    let lines: [ListLine] = outline.lines
    let rowsBefore = draft.rows.count
    var unreadTable: ColumnProblem?
    var index = 0
    while index < lines.count {
      if lines[index].role == .tableRow {
        let rest: ArraySlice<ListLine> = lines[(index + 1)...].prefix { $0.role == .tableRow && !$0.followsGap }
        let problem: ColumnProblem? = try read(table: [lines[index]] + rest)
        unreadTable = unreadTable ?? problem
        index += rest.count
      } else {
        try read(lines[index], before: lines[safe: index + 1], isFirst: index == 0)
      }
      index += 1
    }
    try close()
    let shows = Set<String>(draft.rows[rowsBefore...].filter { $0.item.kind == .tv }.map(\.item.name.folded))
    for index in draft.rows.indices.dropFirst(rowsBefore) where draft.rows[index].naming == .bare {
      // A list that has the show by itself means the film here.
      if shows.contains(draft.rows[index].item.name.folded) { draft.rows[index].isKindSure = true }
      if namesBeforeYears.contains(draft.rows[index].item.name.folded) { draft.rows[index].naming = .shared }
    }
    if let unreadTable, draft.rows.count == rowsBefore { throw .columns(unreadTable) }
    for line in outline.codeBlocks { try log.skip(.line(line), "It starts a block of code, which was not read.") }
    if remarks > 0 { log.note("What stood beside \(counted(remarks, "title")) was kept as a note.") }
  }

  private var log: ReadingLog { draft.log }
  private var section: ListSection { sections.last?.says ?? outermost }

  private mutating func read(_ line: ListLine, before next: ListLine?, isFirst: Bool)
    throws(FileError)
  {
    let title = TypedTitle(line: line.text, habits: habits, references: outline.references)
    if isAboutOpenTitle(line, title) {
      open?.title.add(lineBelow: line.text)
      return
    }
    try close()
    let isSure = line.status != nil || title.isSurelyATitle
    if line.role == .heading {
      enter(line)
      if title.isSurelyATitle && !title.name.foldedWords.contains(where: Self.isWordOfHeadings) && line.depth > 1 {
        try log.skip(
          .line(line.number), "\(line.text.quoted) is a heading. If it is a title, give it a bullet instead.")
      }
    } else if isLabel(line, title, before: next, isFirst: isFirst) {
      enter(line)
    } else if !isSure, line.role != .aside, let next, isGroup(line, holding: next) {
      enter(line)
      guard line.role != .headline else { return }
      try log.skip(
        .line(line.number), "\(line.text.quoted) looks like the name of a group. If it is a title, add its year.")
    } else if line.role == .aside || line.role == .plain && !isSure && isProse(line.text) {
      try log.skip(.line(line.number), "\(line.text.quoted) looks like a sentence. If it is a title, add its year.")
    } else {
      leaveSections(from: line.depth)
      open = (line, title)
    }
  }

  private static func isWordOfHeadings(_ word: String) -> Bool {
    WrittenKind.isKind(word) || WrittenStatus(word) != nil
  }

  private func isAboutOpenTitle(_ line: ListLine, _ title: TypedTitle) -> Bool {
    guard let open, line.role != .heading, line.role != .headline, line.status == nil else { return false }
    if line.role == .aside { return true }
    guard line.depth > open.line.depth else { return false }
    if Self.isRemark(line.text) && (title.year == nil || line.role == .plain) { return true }
    // A stray indent in a list without bullets makes no note of a film.
    guard open.line.role != .plain || line.role != .plain else { return false }
    return !title.isSurelyATitle
  }

  private static func isRemark(_ text: String) -> Bool {
    text.first?.isLowercase == true || WrittenRating(text)?.scale != nil || text.hasSuffix(".") && text.contains(" ")
  }

  private func isLabel(_ line: ListLine, _ title: TypedTitle, before next: ListLine?, isFirst: Bool) -> Bool {
    guard line.role != .aside, line.status == nil else { return false }
    let bare: Substring = line.text.dropLast(line.text.reversed().prefix(while: "*_".contains).count)
    if bare.hasSuffix(":") && (line.role == .plain || !title.isSurelyATitle) { return true }
    if isFirst, line.role == .plain, line.text.utf8.count < 30, title.year == nil,
      ColumnRole.byHeading[line.text.wordKey]?.column == .name
    {
      return true
    }
    guard line.role == .headline || line.role == .plain && line.followsGap else { return false }
    // One word such as `Rewatch` or `Series` might be a title, but not above a list.
    let said = ListSection(heading: line.text, inside: ListSection())
    let namesKind: Bool = WrittenKind.isKind(line.text)
    let hasYearOfFilm = title.year != nil && line.text.hasSuffix(")")
    return (said.status != nil || namesKind) && !hasYearOfFilm && (next != nil || line.role == .headline)
  }

  private func isGroup(_ line: ListLine, holding next: ListLine) -> Bool {
    guard next.role != .aside, next.role != .heading else { return false }
    // After a label such as `SEEN`, the next in capitals ends what that one said.
    if line.role == .plain, line.followsGap, Self.isInCapitals(sections.last?.heading ?? ""),
      Self.isInCapitals(line.text), !Self.isInCapitals(next.text), !next.followsGap
    {
      return true
    }
    if line.role == .plain && next.role != .plain && isMostlyMarked {
      return next.status != nil || !Self.isRemark(next.text)
    }
    guard next.depth > line.depth, line.role != .plain || next.role != .plain else { return false }
    return next.status != nil || next.role == .headline || !Self.isRemark(next.text)
  }

  /// Short names such as `RRR` and `JFK` do not count.
  private static func isInCapitals(_ text: String) -> Bool {
    text.count(where: \.isUppercase) > 3 && !text.contains(where: \.isLowercase)
  }

  private func isProse(_ text: String) -> Bool {
    guard outline.isDocument || isMostlyMarked else { return false }
    let words: [Substring] = text.split(separator: " ")
    let isSentenceCase = words.count { $0.first?.isLowercase == true } * 2 > words.count
    let endsAsSentence = text.last.map(".!?".contains) == true
    guard isMostlyMarked else { return isSentenceCase && endsAsSentence && words.count > 3 }
    return isSentenceCase && words.count > 2 || text.contains(":: ")
  }

  /// Starts the section that a heading or a label names.
  private mutating func enter(_ line: ListLine) {
    // A label with no bullet is above every item that follows it, whatever its own indent.
    let depth: Int = if line.role == .plain { ListLine.bodyDepth - 1 } else { line.depth }
    leaveSections(from: depth)
    let heading: String = line.text.split(separator: " // ").first.map(String.init) ?? ""
    sections.append((depth, heading, ListSection(heading: heading, inside: section)))
  }

  private mutating func leaveSections(from depth: Int) {
    while let last = sections.last, last.depth >= depth { sections.removeLast() }
  }

  /// Says so when a heading changes what its titles come in as.
  private func explainSection() {
    guard section.status?.isWatched == true, log.report.notes.count < 20,
      let heading = sections.first(where: { $0.says.status?.isWatched == true })?.heading
    else { return }
    log.note(ListSection.remark(onWatched: heading))
  }

  private mutating func close() throws(FileError) {
    guard let (line, title) = open else { return }
    open = nil
    log.recognise(format: "Your own list")
    guard title.name.utf8.count <= ImportRow.nameLimit else {
      return try log.skip(.line(line.number), "It is too long to be a title.")
    }
    if let medium = title.otherMedium ?? (title.kind == nil ? section.otherMedium : nil) {
      noteMisreading(of: line, as: nil)
      return try log.skip(.line(line.number), SkippedRow.notATitle(title.name, type: medium).reason)
    }
    let kind: Kind = title.kind ?? section.kind ?? .movie
    guard let item = Item(importedName: title.name, year: title.year, kind: kind, ids: title.ids(as: kind)) else {
      if title.links.isEmpty { return try log.skip(.line(line.number), "It has no name.") }
      let advice = "Only links to IMDb and TMDB titles can be read. Write the title's name instead."
      return try log.skip(.line(line.number), advice)
    }
    var row = ImportRow(item: item)
    if item.id.source == .local { row.naming = if title.year == nil { .bare } else { .typed } }
    row.isKindSure = title.kind != nil
    if title.year != nil && !title.isYearSetOff { namesBeforeYears.insert(item.name.folded) }
    row.otherIDs = title.letterboxdID.map { [$0] } ?? []
    row.rating = title.rating
    if title.note != nil { remarks += 1 }
    if title.isStruckOut && line.status == nil { log.note("Titles that are struck out came in as watched.") }
    if line.status == nil && title.status == nil { explainSection() }
    let status: WrittenStatus? = line.status ?? title.status ?? section.status
    row.take(status, telling: log)
    row.isWanted = status?.isWatched != true
    if status?.isWatched == true {
      row.viewings = [ImportedViewing(day: title.day, note: title.note)]
    } else {
      row.note = title.note
      row.added = title.day?.localStart
    }
    try draft.add(row)
    noteMisreading(of: line, as: item)
    if title.kind == nil { noteMisreading(ofShowIn: row, isInTable: false) }
  }

  /// Store 2 left some remarks in the name, or took no kind from them.
  private func noteMisreading(of line: ListLine, as meant: Item?) {
    guard line.text.hasSuffix("`") || line.text.contains(" watched ") else { return }
    var formerHabits: TypedTitle.Habits = habits
    formerHabits.isAsInStore2 = true
    let former = TypedTitle(line: line.text, habits: formerHabits, references: outline.references)
    let kind: Kind = former.kind ?? section.kind ?? .movie
    let item = Item(importedName: former.name, year: former.year, kind: kind, ids: former.ids(as: kind))
    guard item?.id != meant?.id else { return }
    let hasRemarkInName = former.name.contains("`") || meant != nil && former.name != meant?.name
    let proof: MisreadRow.Proof? = if hasRemarkInName { .name } else { former.note.map(MisreadRow.Proof.note) }
    guard let proof,
      let misread = MisreadRow(taking: item, for: meant, proof: proof, days: [former.day], rating: former.rating)
    else { return }
    draft.batch.misreadRows.append(misread)
  }

  /// Store 2 took no kind from a heading such as `Anime series`.
  private func noteMisreading(ofShowIn row: ImportRow, isInTable: Bool) {
    guard section.kind == .tv, row.item.kind == .tv, row.item.id.source == .local else { return }
    let film = Item(importedName: row.item.name, year: row.item.year, kind: .movie, ids: [])
    let days: [Day?] = row.viewings.map(\.day)
    let proofs: [MisreadRow.Proof] = [.viewingOfThisFile] + (isInTable ? [.savedWithTheRest] : [])
    draft.batch.misreadRows += proofs.compactMap {
      MisreadRow(taking: film, for: row.item, proof: $0, days: days, rating: row.rating)
    }
  }

  /// Store 2 took each row of a table for a film, also under a heading such as `Manga`.
  private func noteMisreading(ofOtherMediumIn record: CSVReader.Record, under header: TableHeader) {
    guard section.otherMedium != nil, header.cell(.kind, of: record).isEmpty else { return }
    let year: Int? = CellValue.year(header.cell(.year, of: record))
    let title = TypedTitle(cell: header.cell(.name, of: record), hasMarkup: true, hasYear: year != nil)
    let film = Item(importedName: title.name, year: year ?? title.year, kind: .movie, ids: [])
    guard let misread = MisreadRow(taking: film, for: nil, proof: .savedWithTheRest, days: [nil]) else { return }
    draft.batch.misreadRows.append(misread)
  }

  /// Returns what kept the table from being read, if anything did.
  private mutating func read(table lines: [ListLine]) throws(FileError) -> ColumnProblem? {
    try close()
    let records: [CSVReader.Record] = lines.map { DrawnTable.record(of: $0.text, number: $0.number) }
    guard let first = records.first else { return nil }
    let body: [CSVReader.Record] = records.dropFirst().filter { !$0.isBlank }
    let header = TableHeader(first.cells, choices: choices.all, sample: Array(body.prefix(TitleTable.sampleSize)))
    if header.namesTitles && choices.missing(from: first.cells).isEmpty {
      var table = TitleTable(header: header, records: AnySequence(body), named: "", into: draft)
      table.section = section
      table.hasMarkup = true
      explainSection()
      let firstRow = draft.rows.count
      try table.read()
      for row in draft.rows[firstRow...] { noteMisreading(ofShowIn: row, isInTable: true) }
      for record in body { noteMisreading(ofOtherMediumIn: record, under: header) }
      return nil
    }
    guard records.allSatisfy({ $0.cells.count == 2 && CellValue.year($0.cells[1]) != nil }) else {
      let problem: ColumnProblem = TitleTable.problem(withHeadings: first.cells, choices: choices)
      try log.skip(.line(first.line), "Its table was not read. \(problem)")
      return problem
    }
    for (line, record) in zip(lines, records) {
      open = (line, TypedTitle(line: "\(record.cells[0]) (\(record.cells[1]))"))
      try close()
    }
    return nil
  }
}
