import Catalog
import Library
import Platform

/// IMDb's ratings, watchlist and lists, of every generation. The headings are English whatever the site's language.
struct IMDbReader: TrackerReader {
  private let reading: ExportReading

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    header.has("Const") && !header.saysWhatWasWatched && !header.hasAny("Rating", "Watched Date")
  }

  func read(_ parts: [ExportPart]) throws {
    for part in parts {
      let isList = part.table?.header.has("Position") == true || part.isNamed("watchlist")
      try reading.forEachRecord(of: part) { try read($0, isOnList: isList) }
    }
  }

  private func read(_ record: ExportRecord, isOnList: Bool) throws {
    let originalName: String = record.name("Original Title")
    let name: String = record.name("Title").nonEmpty ?? record.name("Name").nonEmpty ?? originalName
    let id: String = record["Const"].nonEmpty ?? record["URL"]
    let typeName: String = record["Title Type"]
    let type = IMDbTitleType(typeName)
    guard type != .other, !id.hasPrefix("nm") else {
      throw SkippedRow.notATitle(name, type: typeName.nonEmpty)
    }
    var row: ImportRow = try ExportTitle(kind: type.kind, name: name, year: reading.year(record["Year"]), imdb: id)
      .row()
    if originalName != name { row.item.originalName = originalName.nonEmpty }
    row.item.byline = record.first(of: "Directors", "Director").nonEmpty
    row.naming = if record.table.position(of: "Year") == nil { .bare } else { .withYear }
    try mark(&row, from: record)
    row.watchAgain = isOnList && !row.isWatched
    if type == .episode {
      try addEpisode(row)
    } else {
      reading.draft.rows.append(row)
    }
  }

  private func mark(_ row: inout ImportRow, from record: ExportRecord) throws {
    let ratedOn: Day? = try reading.day(record["Date Rated"])
    let note: String? = reading.note(record.paragraphs("Description"))
    row.added = reading.start(of: try reading.day(record["Created"]) ?? ratedOn)
    row.rating = reading.rating(record.first(of: "Your Rating", "You rated"))
    guard row.rating != nil else {
      row.note = note
      return
    }
    row.viewings = [ImportedViewing(day: ratedOn, isDayEstimated: ratedOn != nil, note: note)]
  }

  /// The file has only the episode's own id, so its show is found later.
  private func addEpisode(_ row: ImportRow) throws {
    let name: String = row.item.name
    guard var viewing = row.viewings.first else {
      throw SkippedRow("\(name.quoted) is a single episode, which a list can't hold.")
    }
    guard row.item.id.source == .imdb else { throw SkippedRow("\(name.quoted) is an episode with no id.") }
    viewing.rating = row.rating
    reading.addLooseEpisode(imdbID: row.item.id.key, name: name, viewing: viewing)
  }
}

/// What IMDb's `Title Type` says, in any of the site's languages.
enum IMDbTitleType {
  case film, show, episode, other

  private static let otherWords: [String] = [
    "game", "videospiel", "computerspiel", "jeu", "juego", "gioco", "jogo", "गेम", "ゲーム", "игра",
    "podcast", "balado", "पॉडकास्ट", "person",
  ]
  private static let episodeWords: [String] = ["episod", "folge", "capitulo", "aflevering", "एपिसोड", "エピソード", "эпизод"]
  private static let showWords: [String] = ["serie", "serial", "सीरीज", "सीरिज", "シリーズ", "сериал"]

  /// An unknown word counts as a film until the id is matched.
  init(_ written: String) {
    let word: String = written.folded
    // By bytes, since a vowel sign may join the last letter of a Hindi word.
    func isAny(of words: [String]) -> Bool { words.contains { word.utf8.firstRange(of: $0.utf8) != nil } }
    if isAny(of: Self.otherWords) {
      self = .other
    } else if isAny(of: Self.episodeWords) {
      self = .episode
    } else if isAny(of: Self.showWords) || ["tv", "show", "tv show"].contains(word) {
      self = .show
    } else {
      self = .film
    }
  }

  var kind: Kind { self == .show ? .tv : .movie }
}
