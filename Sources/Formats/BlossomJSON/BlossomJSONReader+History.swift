import Catalog
import Library
import Platform

/// Checks what an exported item says of its viewings, its status and its lists.
extension BlossomJSONReader {
  private static let episodeIDLimit: Int = 700

  func viewings(of entry: ExportedEntry, at place: ImportReport.Place) -> [ImportedViewing] {
    var viewings: [ImportedViewing] = []
    for written in entry.viewings ?? [] { add(written, isEpisode: false, to: &viewings, at: place) }
    // Where there are episodes, `watched` may say only that all of those are.
    if entry.viewings?.isEmpty != false, entry.episodes?.isEmpty != false, entry.watched ?? (entry.watchedOn != nil) {
      viewings = [ImportedViewing(day: entry.watchedOn)]
    }
    for written in entry.episodes ?? [] { add(written, isEpisode: true, to: &viewings, at: place) }
    viewings.numberRepeats()
    viewings.separateCopies()
    return viewings
  }

  /// A name or an id as a record may hold it.
  static func label(_ written: String?) -> String? {
    guard let text = written?.singleLine.nonEmpty, text.utf8.count <= episodeIDLimit else { return nil }
    return text
  }

  private func add(
    _ written: ExportedViewing, isEpisode: Bool, to viewings: inout [ImportedViewing], at place: ImportReport.Place
  ) {
    let records: [ExportedViewing] = written.records
    // A record of the whole show may stand for its episode.
    viewings += records.compactMap { viewing($0, isEpisode: isEpisode && records.count == 1, at: place) }
  }

  func readState(of entry: ExportedEntry, into show: inout ImportedShow, at place: ImportReport.Place) {
    show.rewatchingSince = entry.rewatchingSince
    show.episodeOrder = Self.label(entry.episodeOrder)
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
    guard let origin = written.origin else { return viewing }
    viewing.origin = Self.label(origin.witness).map { Origin(witness: $0, id: Self.label(origin.id)) }
    viewing.instant = origin.instant.map { Instant(seconds: $0, offsets: origin.offsets ?? []) }
    viewing.edited = EditedParts(
      ExportedViewing.editedNames.filter { origin.edited?.contains($0.name) == true }.map(\.part))
    viewing.episodeName = Self.label(origin.episodeName)
    viewing.episodeAired = origin.episodeAired
    if let source = Self.label(origin.source) { viewing.source = ViewingSource(text: source) }
    if let days = origin.formerDays { viewing.formerDays = days }
    return viewing
  }

  /// An episode needs a season, and a number or an id.
  private static func episode(of written: ExportedViewing) -> EpisodeReference? {
    guard let season = written.season, season >= 0, written.episode ?? 0 >= 0 else { return nil }
    let id: String? = label(written.episodeID)
    guard written.episode != nil || id != nil else { return nil }
    return EpisodeReference(season: season, number: written.episode, id: id)
  }
}
