import Catalog
import Platform

/// Trakt's ZIP, flat or in folders, and its CSV.
final class TraktReader: TrackerReader {
  static let errorsFile: String = "_errors.json"

  /// What an entry is, by the field that only that sort has. The first that fits counts.
  private enum Sort: String, CaseIterable {
    case play = "watched_at"
    case total = "plays"
    case listed = "listed_at"
    case rating = "rated_at"
    case hidden = "hidden_at"
    case ranked = "rank"
    case collected = "collected_at"
    case collectedShow = "last_collected_at"
    case note, comment

    /// A play whose time is null is still a play.
    init?(_ json: JSON) {
      if let found = Self.allCases.first(where: { json[$0.rawValue].exists }) {
        self = found
      } else if json["action"].exists {
        self = .play
      } else {
        return nil
      }
    }
  }

  private let reading: ExportReading
  private let titles: RowCollector = .init()
  private let lists: TraktLists
  /// Pages overlap if something was watched while they were fetched.
  private var plays: Set<UInt64> = []
  /// The shows that a total says were watched.
  private var watchedShows: Set<Int> = []
  private var hiddenShows: Set<Int> = []

  init(_ reading: ExportReading) {
    self.reading = reading
    lists = TraktLists(reading)
  }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    guard header.has("type", "title") else { return false }
    if header.hasAny("trakt_id", "trakt_rating") || header.has("rated_at", "rating") { return true }
    return header.hasAny("watched_at", "rated_at", "listed_at", "collected_at") && header.hasAny("tmdb_id", "imdb_id")
  }

  static func recognises(_ element: JSONElements.Element) -> Bool {
    guard element.section == nil else { return false }
    let json = element.value
    return TraktLists.describesList(json) || (json["movie"].isObject || json["show"].isObject) && Sort(json) != nil
  }

  func read(_ parts: [ExportPart]) throws {
    var entryParts: [ExportPart] = []
    for part in parts {
      if part.name == Self.errorsFile {
        warnOfErrors(in: part)
      } else if part.table == nil, try holdsLists(part) {
        try reading.forEachElement(of: part, using: TraktLists.fields) { try lists.add($0.value) }
      } else if isWanted(part) {
        entryParts.append(part)
      }
    }
    for part in entryParts {
      let list: String? = try lists.name(of: part, among: parts)
      if part.table == nil {
        try reading.forEachElement(of: part, using: TraktEntry.fields) { try read($0.value, of: part, list: list) }
      } else {
        try reading.forEachRecord(of: part) { try read($0, of: part, list: list) }
      }
    }
    addNotes()
    try titles.finish(into: reading.draft)
  }

  private func holdsLists(_ part: ExportPart) throws(FileError) -> Bool {
    do { return try JSONElements(part.text).next().map { TraktLists.describesList($0.value) } ?? false } catch {
      throw .brokenExport(file: part.member, error)
    }
  }

  /// What is hidden from the calendar is not given up. What is only owned would flood To Watch, unless it is asked for.
  private func isWanted(_ part: ExportPart) -> Bool {
    if Self.holdsHidden(part) {
      return !["calendar", "recommendations", "collected", "reset"].contains(where: part.isNamed)
    }
    return part.member == nil || !(part.name.hasPrefix("collection") || part.folder == "collection")
  }

  private static func holdsHidden(_ part: ExportPart) -> Bool {
    part.name.hasPrefix("hidden") || part.folder == "hidden"
  }

  private func warnOfErrors(in part: ExportPart) {
    guard !ExportPart.isEmptyJSON(part.text) else { return }
    reading.log.note(
      "Trakt's export is partial: its _errors.json names what could not be fetched. Export again for the rest.")
  }

  private func read(_ json: JSON, of part: ExportPart, list: String?) throws {
    let entry = try TraktEntry(json, reading: reading)
    guard let sort = Sort(json) else { throw SkippedRow("It is not a play, a rating or a list's entry.") }
    try requireTellingName(of: part, for: sort, list: list)
    if sort == .total { return try addTotal(json, of: entry) }
    if sort == .play && json["id"].exists {
      let play: String =
        "\(json["id"].cell) \(json["watched_at"].cell) \(entry.title.name) \(entry.episode?.reference.number ?? 0)"
      guard plays.insert(play.stableHash).inserted else { throw SkippedRow("The same play came earlier.") }
    }
    let index: Int = try add(entry, as: sort, at: json[sort.rawValue].string ?? "", id: json["id"].cell, list: list)
    if entry.episode == nil && entry.season == nil && titles.batch.rows[index].rating == nil {
      titles.rate(index, reading.rating(json["my_rating"].cell), at: nil)
    }
  }

  private func read(_ record: ExportRecord, of part: ExportPart, list: String?) throws {
    let entry = try TraktEntry(record, reading: reading)
    let sorts: [Sort] = [.play, .rating, .listed, .collected].filter { record.table.position(of: $0.rawValue) != nil }
    let sort: Sort = sorts.first { !record[$0.rawValue].isEmpty } ?? sorts.last ?? .listed
    // In a table that also has plays, what is only listed is still to be watched.
    if !sorts.contains(.play) { try requireTellingName(of: part, for: sort, list: list) }
    _ = try add(entry, as: sort, at: record[sort.rawValue], list: list)
  }

  /// An entry does not say which list it is on, or what it was hidden from.
  private func requireTellingName(of part: ExportPart, for sort: Sort, list: String?) throws {
    let doubt: UnclearFile
    switch sort {
    case .listed, .ranked:
      guard list == nil, !part.isNamed("watchlist"), part.statusByName != .toWatch else { return }
      doubt = .traktList
    case .hidden:
      guard !Self.holdsHidden(part), !part.isNamed("progress"), !part.isNamed("dropped") else { return }
      doubt = .traktHidden
    default:
      return
    }
    // One odd file need not cost the rest of an export.
    guard part.member == nil else { throw SkippedRow("Its file \(doubt)") }
    throw FileError.unclear(file: nil, doubt)
  }

  /// Returns the index of the title's row.
  private func add(_ entry: TraktEntry, as sort: Sort, at written: String, id: String = "", list: String?) throws -> Int
  {
    let name: String = entry.title.name.quoted
    if sort == .hidden && (entry.title.kind != .tv || entry.season != nil) {
      throw SkippedRow("It hides \(name) or a part of it, and only a whole show can be dropped.")
    }
    if sort == .play && entry.season != nil { throw SkippedRow("It does not say which episodes of \(name) were seen.") }
    let time: ExportTime? = try reading.time(written)
    let index: Int = try titles.index(of: entry.title, added: reading.moment(of: time))
    switch sort {
    case .play:
      titles.addViewing(to: index, of: entry.episode, at: time, id: id)
      titles.addNote(entry.note, to: index, episode: entry.episode)
    case .listed, .ranked:
      put(entry, at: index, on: list)
    case .collected, .collectedShow:
      titles.put(index, on: try reading.addList(named: "Collection"))
    case .hidden:
      titles.batch.rows[index].show.status = .dropped
      hiddenShows.insert(index)
    case .rating, .note, .comment, .total:
      if entry.note != nil { titles.addNote(entry.noteWithPart, to: index) }
    }
    if let season = entry.season {
      if let rating = entry.rating { titles.batch.rows[index].show.seasonRatings[season] = rating }
    } else {
      titles.rate(index, episode: entry.episode, entry.rating, at: time)
    }
    return index
  }

  private func put(_ entry: TraktEntry, at index: Int, on list: String?) {
    guard list == nil else { return titles.put(index, on: list, place: entry.rank, note: entry.noteWithPart) }
    titles.batch.rows[index].watchAgain = true
    titles.addNote(entry.noteWithPart, to: index)
  }

  /// An element of `watched-movies` or `watched-shows`, which tells again of what the history has.
  private func addTotal(_ json: JSON, of entry: TraktEntry) throws {
    let time: ExportTime? = try reading.time(json["last_watched_at"])
    let index: Int = try titles.index(of: entry.title, added: reading.moment(of: time))
    guard entry.title.kind == .tv, entry.episode == nil else {
      return titles.addPlays(json["plays"].integer ?? 1, to: index, of: entry.episode, lastAt: time)
    }
    watchedShows.insert(index)
    if let reset = try reading.time(json["reset_at"]) { titles.batch.rows[index].show.rewatchingSince = reset.day }
    for season in json["seasons"].list {
      for written in season["episodes"].list {
        guard let episode = reading.nestedEpisode(season: season["number"], number: written["number"]) else { continue }
        let last: ExportTime? = try reading.time(written["last_watched_at"])
        titles.addPlays(written["plays"].integer ?? 1, to: index, of: ExportEpisode(episode), lastAt: last)
      }
    }
  }

  private func addNotes() {
    let bare: Int = watchedShows.count { !titles.isStarted($0) }
    if bare > 0 {
      reading.log.note(
        "For \(counted(bare, "show")), Trakt says how often you watched but not which episodes. Those are in its "
          + "watched-history files: import them too.")
    }
    if !hiddenShows.isEmpty {
      reading.log.note(
        "\(counted(hiddenShows.count, "show")) that you hid from Trakt's progress came in as dropped.")
    }
  }
}
