import Catalog
import Library
import Platform

/// Simkl's backup, as JSON or as CSV.
final class SimklReader: TrackerReader {
  private let reading: ExportReading
  private let titles: RowCollector = .init()
  /// These wait until all are known, since the seasons of one anime are entries of their own.
  private var anime: [SimklEntry] = []
  /// The shows of which only the last episode is given.
  private var lastEpisodes: [(index: Int, entry: SimklEntry)] = []
  private var showsWithEpisodes: Set<Int> = []

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    header.has("SIMKL_ID", "Title") || header.has("Title", "Watchlist", "LastEpWatched")
  }

  static func recognises(_ element: JSONElements.Element) -> Bool {
    guard let section = element.section, ["shows", "anime", "movies"].contains(section) else { return false }
    let json = element.value
    return ["show", "movie", "anime"].contains {
      json[$0]["ids"]["simkl"].exists || json[$0].isObject && json["status"].exists
    }
  }

  func read(_ parts: [ExportPart]) throws {
    for part in parts {
      if part.table == nil {
        try reading.forEachElement(of: part, using: SimklEntry.fields) { try take(SimklEntry($0, reading: reading)) }
      } else {
        try reading.forEachRecord(of: part) { try take(SimklEntry($0, reading: reading)) }
      }
    }
    try addAnime()
    addLastEpisodes()
    try titles.finish(into: reading.draft)
  }

  private func take(_ entry: SimklEntry) throws {
    if entry.isAnime && entry.title.kind == .tv {
      anime.append(entry)
    } else {
      try add(entry)
    }
  }

  /// Each season of an anime has the ids of the whole show, and episodes that count from 1. So only the earliest may
  /// go by those ids, or its sequels would mark its episodes.
  private func addAnime() throws {
    var owners: [TitleID: ExportTitle] = [:]
    var keptApart = 0
    for var entry in anime.sorted(by: { $0.title.year ?? .max < $1.title.year ?? .max }) {
      let ids: [TitleID] = try entry.title.row().provenIDs.withoutLocal
      let earlier: ExportTitle? = ids.compactMap { owners[$0] }.first { $0.own?.key != entry.title.own?.key }
      if let earlier, entry.hasShowNumbers {
        entry.title = earlier
      } else if earlier != nil && !entry.title.name.isEmpty {
        entry.title = ExportTitle(kind: .tv, name: entry.title.name, year: entry.title.year, own: entry.title.own)
        keptApart += 1
      } else {
        for id in ids where owners[id] == nil { owners[id] = entry.title }
      }
      try add(entry)
    }
    guard keptApart > 0 else { return }
    reading.log.note(
      "Simkl numbers each season of an anime from 1, so \(counted(keptApart, "later season")) came in as separate shows."
    )
  }

  private func add(_ entry: SimklEntry) throws {
    // A completed show with no day counts as seen up to the day of its adding, which must not be an early one.
    let isUndatedWhole = entry.status == .completed && entry.lastTime == nil
    let index: Int = try titles.index(of: entry.title, added: isUndatedWhole ? nil : entry.added)
    titles.addNote(entry.note, to: index)
    let isOnlyRated = entry.status == nil && entry.rating != nil
    if entry.status != .dropped && !isOnlyRated { titles.want(index) }
    if let rating = entry.rating { titles.batch.rows[index].rating = rating }
    if entry.title.kind == .movie {
      try addFilm(entry, at: index)
    } else {
      addShow(entry, at: index)
    }
  }

  private func addFilm(_ entry: SimklEntry, at index: Int) throws {
    if entry.status == .completed || entry.status == nil && (entry.lastTime != nil || entry.rating != nil) {
      titles.addPlays(1, to: index, lastAt: entry.lastTime)
    } else if entry.status == .dropped {
      titles.put(index, on: try reading.addList(named: ExportReading.droppedFilms))
    }
  }

  private func addShow(_ entry: SimklEntry, at index: Int) {
    if entry.status == .paused { titles.batch.rows[index].show.status = .paused }
    if entry.status == .dropped { titles.batch.rows[index].show.status = .dropped }
    if !entry.episodes.isEmpty {
      showsWithEpisodes.insert(index)
      for (episode, time) in entry.episodes { titles.addPlays(1, to: index, of: ExportEpisode(episode), lastAt: time) }
    } else if entry.status == .completed {
      titles.addPlays(1, to: index, lastAt: entry.lastTime)
    } else if entry.lastEpisode != nil {
      lastEpisodes.append((index, entry))
    }
  }

  private func addLastEpisodes() {
    for (index, entry) in lastEpisodes where !showsWithEpisodes.contains(index) {
      guard let last = entry.lastEpisode else { continue }
      titles.addPlays(1, to: index, of: ExportEpisode(last), lastAt: entry.lastTime)
      let show: Item = titles.batch.rows[index].item
      let earlier = LooseEpisode(
        clue: .allBefore(last, show: show.id), name: show.name, file: entry.file, place: entry.place)
      reading.draft.batch.looseEpisodes.append(earlier)
    }
  }
}
