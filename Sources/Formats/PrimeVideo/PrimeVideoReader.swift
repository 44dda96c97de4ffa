import Catalog
import Library
import Platform

/// Prime Video's history, as a browser script saves it and as Amazon sends it on request. Neither has years or ids.
struct PrimeVideoReader: TrackerReader {
  private static let startHeading: String = "Playback Start Datetime (UTC)"
  private static let noName: String = "not available"
  private static let fields: Set<String> = ["dateWatched", "type", "title", "episodeTitle"]
  /// The script's older versions have just these four columns, under headings in the user's language.
  private static let translatedHeadings: [[String]] = [
    ["Date Watched", "Type", "Title", "Episode"], ["Datum angesehen", "Typ", "Titel", "Folge"],
    ["Date regardée", "Type", "Titre", "Épisode"], ["Fecha vista", "Tipo", "Título", "Episodio"],
    ["Fecha de visualización", "Tipo", "Título", "Episodio"], ["Data assistida", "Tipo", "Título", "Episódio"],
    ["Data de visualização", "Tipo", "Título", "Episódio"], ["觀看日期", "類型", "標題", "集"],
    ["視聴日", "種類", "タイトル", "エピソード"],
  ]
  private static let editions: [String] = [
    "4k", "uhd", "hd", "ultra hd", "subtitled", "dubbed", "ov", "dt./", "ad-supp",
  ]

  private let reading: ExportReading
  private let titles: RowCollector = .init()

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    header.has("Title", startHeading) || scriptHeadings(of: header) != nil
  }

  static func recognises(_ element: JSONElements.Element) -> Bool {
    ["dateWatched", "title", "episodeTitle"].allSatisfy { element.value[$0].exists }
  }

  func read(_ parts: [ExportPart]) throws {
    for part in parts {
      if let headings = part.table.flatMap({ Self.scriptHeadings(of: $0.header) }) {
        try reading.forEachRecord(of: part) { record in
          try add(
            record.name(headings[2]), type: record[headings[1]], episode: record.name(headings[3]),
            at: time(record[headings[0]]))
        }
      } else if part.table != nil {
        try reading.forEachRecord(of: part, readPlayback)
      } else {
        try reading.forEachElement(of: part, using: Self.fields) { element in
          let json = element.value
          try add(
            json["title"].cell, type: json["type"].cell, episode: json["episodeTitle"].cell,
            at: time(json["dateWatched"].cell))
        }
      }
    }
    titles.joinResumedPlays()
    try titles.finish(into: reading.draft)
  }

  /// Those of the date, the type, the title and the episode.
  private static func scriptHeadings(of header: ExportHeader) -> [String]? {
    if header.has("Date Watched", "Type", "Title", "Episode Title"), !header.hasAny("Season", "Rating", "Year") {
      return ["Date Watched", "Type", "Title", "Episode Title"]
    }
    return translatedHeadings.first { $0.map(ExportHeader.key) == header.cells.map(ExportHeader.key) }
  }

  /// A row of Amazon's file, where an episode is `Name-Show - Season 1`.
  private func readPlayback(_ record: ExportRecord) throws {
    func cell(_ heading: String) -> String {
      let text: String = record.name(heading)
      guard text.count > 1, text.hasPrefix("\""), text.hasSuffix("\"") else { return text }
      return String(text.dropFirst().dropLast())
    }
    let title: String = cell("Title")
    let split: (name: String, season: Int)? = Self.splittingSeason(from: Self.withoutEdition(title))
    // Store 2 made a film of every row, even of those that are passed over here.
    if split != nil || title.folded == Self.noName { noteMisreading(of: record.name("Title"), as: nil, proof: .name) }
    let type: String = cell("Material Type Description").folded
    guard !["trailer", "promo", "clip", "preview"].contains(where: { type.contains($0) }) else {
      throw SkippedRow.trailer
    }
    try ExportReading.requireViewing(
      ofSeconds: CellValue.number(cell("Seconds Viewed")).flatMap { Int(exactly: $0.rounded()) })
    let time: ExportTime? = try time(cell(Self.startHeading))
    guard let (names, season) = split else {
      return try add(title, inCell: record.name("Title"), type: "", episode: "", at: time)
    }
    guard let dash = Self.dashBeforeShow(in: names) else { throw SkippedRow("It names no episode of \(names.quoted).") }
    let episode = EpisodeReference(season: season, named: String(names[..<dash]))
    try addEpisode(ExportEpisode(episode), of: String(names[dash...].dropFirst()), at: time)
  }

  /// An episode's name is far likelier to have a hyphen than a show's is, but a show's may be `X-Men`.
  private static func dashBeforeShow(in names: String) -> String.Index? {
    let dashes: [String.Index] = names.indices.dropFirst().dropLast().filter { index in
      names[index] == "-" && names[names.index(after: index)] != " " && names[names.index(before: index)] != " "
    }
    return dashes.last { names[..<$0].reversed().prefix(while: \.isLetter).count != 1 } ?? dashes.first
  }

  /// `cell` is given if it has more than what is `written`.
  private func add(_ written: String, inCell cell: String? = nil, type: String, episode: String, at time: ExportTime?)
    throws
  {
    guard written.folded != Self.noName else { throw SkippedRow("Amazon no longer has its name.") }
    let title: String = Self.withoutEdition(written)
    let split: (name: String, season: Int)? = Self.splittingSeason(from: title)
    guard let kind = WrittenKind.kind(named: type) else { throw SkippedRow.notATitle(written, type: type) }
    if split != nil || !episode.isEmpty {
      noteMisreading(of: written, kind: kind, as: nil, proof: split == nil ? .viewing : .name, at: time)
    }
    guard !episode.isEmpty else {
      if let split { throw SkippedRow("It names no episode of \(split.name.quoted).") }
      let named: (name: String, year: Int)? = CellValue.nameAndYear(title)
      let whole = ExportTitle(kind: kind, name: named?.name ?? title, year: named?.year)
      let index: Int = try titles.index(of: whole, added: reading.moment(of: time))
      if title != cell ?? written {
        noteMisreading(of: cell ?? written, kind: kind, as: titles.batch.rows[index].item, proof: .name, at: time)
      }
      return titles.addViewing(to: index, at: time)
    }
    let pieces: [Substring] = episode.split(separator: ":", maxSplits: 1)
    var told = ExportEpisode(EpisodeReference(season: split?.season ?? 0, named: episode))
    // A table of the user's own may have the same four headings.
    if let numbers = EpisodeReference(episode) {
      told = ExportEpisode(numbers)
    } else if let number = pieces.first.flatMap(NetflixWords.episode) ?? UInt8(episode).map(Int.init) {
      let name: String = String(pieces.dropFirst().first ?? "").trimmed
      told = ExportEpisode(EpisodeReference(season: split?.season ?? 1, number: number), name: name)
    }
    try addEpisode(told, of: split?.name ?? title, at: time)
  }

  /// Store 2 took these files for tables of the user's own, and each cell for a title's whole name.
  private func noteMisreading(
    of cell: String, kind: Kind = .movie, as meant: Item?, proof: MisreadRow.Proof, at time: ExportTime? = nil
  ) {
    let title = TypedTitle(cell: cell, hasMarkup: false, hasYear: false)
    let former = Item(importedName: title.name, year: title.year, kind: kind, ids: [])
    let days: [Day?] = (-1...1).map { time?.day.adding(days: $0) }
    guard former?.id != meant?.id, let misread = MisreadRow(taking: former, for: meant, proof: proof, days: days) else {
      return
    }
    reading.draft.batch.misreadRows.append(misread)
  }

  private func addEpisode(_ episode: ExportEpisode, of name: String, at time: ExportTime?) throws {
    let index: Int = try titles.index(of: ExportTitle(kind: .tv, name: name), added: reading.moment(of: time))
    titles.addViewing(to: index, of: episode, at: time)
  }

  /// Also in milliseconds since 1970.
  private func time(_ text: String) throws -> ExportTime? {
    guard text.utf8.count == 13, let milliseconds = UInt64(text) else { return try reading.time(text) }
    return ExportTime(Date(timeIntervalSince1970: Double(milliseconds / 1000)))
  }

  /// Reads `Show - Season 2`, `Show, Staffel 2` or `Show Season 2`.
  private static func splittingSeason(from title: String) -> (name: String, season: Int)? {
    let words: [Substring] = title.split(separator: " ")
    for length in [2, 1] where words.count > length {
      guard let season = NetflixWords.season(in: words.suffix(length).joined(separator: " ")[...]) else { continue }
      return (String(MarkedText.trimmingJoiners(words.dropLast(length).joined(separator: " ")[...])), season)
    }
    return nil
  }

  /// Takes off such as `(4K UHD)` and `[dt./OV]`.
  private static func withoutEdition(_ title: String) -> String {
    guard title.hasSuffix(")") || title.hasSuffix("]"), let open = title.lastIndex(where: "([".contains) else {
      return title
    }
    let inner: String = title[open...].dropFirst().lowercased()
    let words: [String] = inner.foldedWords
    let isEdition = editions.contains { $0.allSatisfy(\.isLetter) ? words.contains($0) : inner.hasPrefix($0) }
    guard isEdition, let rest = String(title[..<open]).trimmed.nonEmpty else { return title }
    return withoutEdition(rest)
  }
}
