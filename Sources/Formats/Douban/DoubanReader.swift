import Catalog
import Library
import Platform

/// What was marked as watched on Douban. `star` is the user's rating, and `rating` the public's.
struct DoubanReader: TrackerReader {
  private let reading: ExportReading
  private let titles: RowCollector = .init()

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool { header.has("title", "star", "star_time") }

  func read(_ parts: [ExportPart]) throws {
    for part in parts { try reading.forEachRecord(of: part, read) }
    try titles.finish(into: reading.draft)
  }

  private func read(_ record: ExportRecord) throws {
    let name: String = record.name("title")
    // Books and music are saved with the same columns.
    if let site = ["book", "music"].first(where: { record["url"].contains("//\($0).douban.") }) {
      throw SkippedRow.notATitle(name, type: site)
    }
    let rating: Int? = reading.rating(record["star"], outOf: 5)
    let note: String? = reading.note(record.paragraphs("comment"))
    // It names no zone, and is only when the title was marked.
    let marked: Day? = try reading.day(record["star_time"])
    let year: Int? = CellValue.year(record["pubdate"]) ?? CellValue.year(record["card"])
    guard let (show, season) = Self.splittingSeason(from: name) else {
      let title = ExportTitle(kind: .movie, name: name, year: year, own: ("douban", record["id"]))
      let index: Int = try titles.index(of: title, added: reading.start(of: marked))
      noteMisreading(of: name, as: titles.batch.rows[index].item, publicRating: record["rating"])
      titles.addPlays(1, to: index, lastAt: marked.map(ExportTime.init), isEstimated: marked != nil)
      titles.rate(index, rating, at: nil)
      return titles.addNote(note, to: index)
    }
    noteMisreading(of: name, as: nil, publicRating: record["rating"])
    // A row's year and id are its season's, so the show goes by its name alone.
    let index: Int = try titles.index(of: ExportTitle(kind: .tv, name: show), added: reading.start(of: marked))
    titles.batch.rows[index].show.seasonRatings[season] = rating
    titles.addNote(note.map { "Season \(season): \($0)" }, to: index)
    let loose = LooseEpisode(
      clue: .season(season, show: titles.batch.rows[index].item.id), name: name,
      viewing: ImportedViewing(day: marked, isDayEstimated: marked != nil), file: reading.log.member,
      place: reading.place)
    reading.draft.batch.looseEpisodes.append(loose)
  }

  private func noteMisreading(of name: String, as meant: Item?, publicRating: String) {
    let rating: Int? = WrittenRating(publicRating)?.outOfTen(assuming: 10)
    let former = Item(importedName: name, year: nil, kind: .movie, ids: [])
    guard let misread = MisreadRow(taking: former, for: meant, proof: .viewing, days: [nil], rating: rating) else {
      return
    }
    reading.draft.batch.misreadRows.append(misread)
  }

  /// Reads `Name 第二季`, `Name 第十二季` or `Name 第2季`.
  private static func splittingSeason(from name: String) -> (show: String, season: Int)? {
    guard let start = name.lastIndex(of: "第"), let end = name[start...].firstIndex(of: "季"),
      let show = String(name[..<start]).trimmed.nonEmpty
    else { return nil }
    let written: Substring = name[start..<end].dropFirst()
    let digits: [Int] = written.compactMap(\.wholeNumberValue)
    guard digits.count == written.count, (1...3).contains(digits.count), digits.allSatisfy({ $0 <= 10 }) else {
      return nil
    }
    guard let ten = digits.firstIndex(of: 10) else { return (show, digits.reduce(0) { $0 * 10 + $1 }) }
    return (show, (digits[..<ten].last ?? 1) * 10 + (digits[(ten + 1)...].first ?? 0))
  }
}
