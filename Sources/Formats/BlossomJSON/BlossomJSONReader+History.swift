import Catalog
import Library
import Platform

/// Checks what an exported item says of its viewings, its status and its lists.
extension BlossomJSONReader {
  private static let episodeIDLimit: Int = 700

  func viewings(of entry: ExportedEntry, at place: ImportReport.Place) -> [ImportedViewing] {
    var viewings: [ImportedViewing] = []
    for written in entry.viewings ?? [] {
      if let viewing = viewing(written, isEpisode: false, at: place) { viewings.append(viewing) }
    }
    // Where there are episodes, `watched` may say only that all of those are.
    if entry.viewings?.isEmpty != false, entry.episodes?.isEmpty != false, entry.watched ?? (entry.watchedOn != nil) {
      viewings = [ImportedViewing(day: entry.watchedOn)]
    }
    for written in entry.episodes ?? [] {
      if let viewing = viewing(written, isEpisode: true, at: place) { viewings.append(viewing) }
    }
    viewings.numberRepeats()
    // A viewing that someone copied in an editor, id and all, is a viewing of its own.
    var ids: Set<RecordID> = []
    for index in viewings.indices {
      if let id = viewings[index].exportedID, !ids.insert(id).inserted { viewings[index].exportedID = nil }
    }
    return viewings
  }

  func readState(of entry: ExportedEntry, into show: inout ImportedShow, at place: ImportReport.Place) {
    show.rewatchingSince = entry.rewatchingSince
    if let written = entry.status {
      show.status = [ShowState.paused, .dropped].first { $0.rawValue == written }
      if show.status == nil { log.leaveOut(written, at: place, expected: "paused or dropped") }
    }
    if let written = entry.numbering {
      show.numbering = ItemID.Source(rawValue: written)
      if show.numbering == nil { log.leaveOut(written, at: place, expected: "a source of episodes") }
    }
    for written in entry.seasonRatings ?? [] {
      guard written.season >= 0 else {
        log.leaveOut("\(written.season)", at: place, expected: "a season")
        continue
      }
      show.seasonRatings[written.season] = rating(written.rating, at: place)
    }
  }

  func places(of entry: ExportedEntry, at place: ImportReport.Place) throws(FileError) -> [ImportedPlace] {
    var places: [ImportedPlace] = []
    for written in entry.lists ?? [] {
      guard let name = try draft.add(ImportedList(name: written.name)) else { continue }
      places.append(ImportedPlace(name: name, place: written.place, note: log.checked(note: written.note, at: place)))
    }
    return places
  }

  func rating(_ written: Int?, at place: ImportReport.Place) -> Int? {
    guard let written, !RatingScale.range.contains(written) else { return written }
    log.leaveOut("\(written)", at: place, expected: "a rating from 1 to 10")
    return nil
  }

  private func viewing(_ written: ExportedViewing, isEpisode: Bool, at place: ImportReport.Place)
    -> ImportedViewing?
  {
    var viewing = ImportedViewing(day: written.day, isDayEstimated: written.dayIsEstimated ?? false)
    if isEpisode || written.season != nil || written.episode != nil || written.episodeID != nil {
      guard let episode = Self.episode(of: written) else {
        let season: String = written.season?.description ?? "?"
        let number: String = written.episode?.description ?? "?"
        log.leaveOut("S\(season) E\(number)", at: place, expected: "an episode")
        return nil
      }
      viewing.episode = episode
    }
    viewing.rating = rating(written.rating, at: place)
    viewing.note = log.checked(note: written.note, at: place)
    viewing.seenThrough = written.seenThrough
    viewing.rewatch = written.rewatch
    viewing.exportedID = written.id.flatMap(RecordID.init(base36:))
    return viewing
  }

  /// An episode needs a season, and a number or an id.
  private static func episode(of written: ExportedViewing) -> EpisodeReference? {
    guard let season = written.season, season >= 0, written.episode ?? 0 >= 0 else { return nil }
    var id: String? = written.episodeID?.singleLine.nonEmpty
    if id?.utf8.count ?? 0 > episodeIDLimit { id = nil }
    guard written.episode != nil || id != nil else { return nil }
    return EpisodeReference(season: season, number: written.episode, id: id)
  }
}
