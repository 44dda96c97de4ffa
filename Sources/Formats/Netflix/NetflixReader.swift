import Catalog
import Library
import Platform

/// Netflix's short history of titles and days, and the full activity from its copy of an account's data.
final class NetflixReader: TrackerReader {
  /// Everything that was played under one title.
  private struct Played {
    let title: String
    let meaning: NetflixTitle
    let file: String?
    let place: ImportReport.Place
    var times: [ExportTime] = []

    var days: Set<Day> { Set(times.map(\.day)) }

    func loose(_ clue: LooseEpisode.Clue) -> LooseEpisode {
      LooseEpisode(clue: clue, name: NetflixTitle.plain(title), file: file, place: place)
    }
  }

  /// So many titles with one start on one day are a show's episodes. A run of sequels is seldom as long.
  private static let binge: Int = 4

  private let reading: ExportReading
  private let titles: RowCollector = .init()
  private var played: [Played] = []
  /// By title.
  private var positions: [String: Int] = [:]
  /// The titles that were taken for episodes only because they start with a show's name, by the index of its row.
  private var unnumbered: [Int: [LooseEpisode]] = [:]

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    if header.has("Title", "Start Time", "Duration") { return header.hasAny("Profile Name", "Supplemental Video Type") }
    guard header.has("Title", "Date") else { return false }
    // Every row would count as watched, which is not what a person's `watchlist.csv` means.
    let isToWatch = ListSection(fileName: name).status == .toWatch
    return header.hasOnly("Title", "Date") && !isToWatch || name.contains("netflixviewinghistory")
  }

  func read(_ parts: [ExportPart]) throws {
    let profile: String? = try chosenProfile(in: parts)
    for part in parts {
      guard let table = part.table else { continue }
      if table.header.has("Start Time") {
        try reading.forEachRecord(of: part) { try readActivity($0, profile: profile) }
      } else {
        try requireSignOfNetflix(in: part, table: table)
        table.usualDateOrder = Self.orderThatSorts(table)
        try reading.forEachRecord(of: part) { record in
          try add(record.name("Title"), at: try reading.day(Self.date(in: record)).map(ExportTime.init))
        }
      }
    }
    let shows: Set<String> = evidentShows()
    for entry in played { try addRow(for: entry, shows: shows) }
    // A run of them is a season that Netflix does not name. A few may be films, as `Black Mirror: Bandersnatch` is.
    for (_, few) in unnumbered.sorted(by: { $0.key < $1.key }) where few.count < Self.binge {
      reading.draft.batch.looseEpisodes += few
    }
    // A pause makes another play, and two spellings of a title can name one episode.
    titles.joinResumedPlays()
    try titles.finish(into: reading.draft)
  }

  /// Anyone's table may have a title and a date, and its titles need not have been watched.
  private func requireSignOfNetflix(in part: ExportPart, table: ExportTable) throws(FileError) {
    guard !part.name.contains("netflix"), let column = table.position(of: "Title") else { return }
    for record in table.records {
      if case .episode = NetflixTitle(record.cells[safe: column] ?? "") { return }
    }
    throw .unclear(file: part.member, .titlesAndDates)
  }

  /// Nil where the files name no profiles.
  private func chosenProfile(in parts: [ExportPart]) throws(FileError) -> String? {
    var names: Set<String> = []
    for table in parts.compactMap(\.table) {
      guard let column = table.position(of: "Profile Name") else { continue }
      for record in table.records where record.cells != table.header.cells && record.cells.count > 2 {
        if let name = record.cells[safe: column]?.nonEmpty { names.insert(CSVCell.unguarded(name)) }
      }
    }
    guard let asked = reading.profile, !names.isEmpty else {
      guard names.count <= 1 else { throw .whichProfile(among: names.sorted(), asked: nil) }
      return nil
    }
    if names.contains(asked) { return asked }
    let alike: Set<String> = names.filter { $0.folded == asked.tidied.folded }
    guard alike.count == 1 else { throw .whichProfile(among: names.sorted(), asked: asked) }
    return alike.first
  }

  private func readActivity(_ record: ExportRecord, profile: String?) throws {
    if let profile, record.name("Profile Name") != profile { throw SkippedRow("It is another profile's.") }
    guard record["Supplemental Video Type"].isEmpty else { throw SkippedRow.trailer }
    let duration: String = record["Duration"]
    let seconds: Int? = duration == "0" ? 0 : ExportTime.secondsIntoDay(in: duration)
    if seconds == nil && !duration.isEmpty { reading.leaveOut(duration, expected: "a duration") }
    try ExportReading.requireViewing(ofSeconds: seconds)
    try add(record.name("Title"), at: try reading.time(record["Start Time"]))
  }

  private func add(_ title: String, at time: ExportTime?) throws {
    let times: [ExportTime] = [time].compactMap(\.self)
    if let position = positions[title] {
      played[position].times += times
      return
    }
    // Netflix blanks the name of what it no longer has, which leaves such as `: Episode 1`.
    guard !title.isEmpty, !title.hasPrefix(":") else { throw SkippedRow("It has no name.") }
    guard title.utf8.count <= ImportRow.nameLimit else { throw SkippedRow.nameTooLong }
    let meaning = NetflixTitle(title)
    if case .episode(let show, _) = meaning { _ = try ExportTitle(kind: .tv, name: show).row() }
    positions[title] = played.count
    played.append(Played(title: title, meaning: meaning, file: reading.log.member, place: reading.place, times: times))
  }

  private func evidentShows() -> Set<String> {
    var shows: Set<String> = []
    var counts: [String: [Day: Int]] = [:]
    for entry in played {
      switch entry.meaning {
      case .episode(let show, _):
        shows.insert(show)
      case .either(let show, _) where !show.isEmpty:
        for day in entry.days { counts[show, default: [:]][day, default: 0] += 1 }
      case .either, .film:
        break
      }
    }
    return shows.union(counts.filter { $0.value.values.contains { $0 >= Self.binge } }.keys)
  }

  private func addRow(for entry: Played, shows: Set<String>) throws {
    var title = ExportTitle(kind: .movie, name: entry.title)
    var episode: EpisodeReference?
    if case .episode(let show, let reference) = entry.meaning {
      title = ExportTitle(kind: .tv, name: show)
      episode = reference
    } else if let found = Self.episode(in: entry, among: shows) {
      title = ExportTitle(kind: .tv, name: found.show)
      episode = EpisodeReference(season: 0, named: found.name)
    }
    let index: Int = try titles.index(of: title, added: reading.start(of: entry.days.min()))
    var told: ExportEpisode? = episode.map { ExportEpisode($0, name: NetflixTitle.episodeName(in: entry.title)) }
    told?.former = NetflixTitle.formerEpisode(in: entry.title, inSeason: episode?.season ?? 0)
    for time in entry.times { titles.addViewing(to: index, of: told, at: time) }
    if entry.times.isEmpty { titles.addViewing(to: index, of: told, at: nil) }
    let row: ItemID = titles.batch.rows[index].item.id
    if let episode, episode.season == 0, !title.name.contains(": "), entry.title.ranges(of: ": ").count > 1 {
      reading.draft.batch.looseEpisodes.append(entry.loose(.perhapsSpinOff(episode, show: row)))
    }
    guard case .either(let show, let name) = entry.meaning else { return }
    if let episode {
      unnumbered[index, default: []].append(entry.loose(.perhapsFilm(episode, show: row)))
    } else {
      reading.draft.batch.looseEpisodes.append(entry.loose(.showAndName(show: show, name: name, standIn: row)))
    }
  }

  /// A show's own name may have a colon, so the longest that fits is taken.
  private static func episode(in entry: Played, among shows: Set<String>) -> (show: String, name: String)? {
    guard case .either(var show, var name) = entry.meaning else { return nil }
    var found: (show: String, name: String)?
    while true {
      if shows.contains(show) { found = (show, name) }
      guard let colon = name.firstRange(of: ": ") else { return found }
      show += ": " + name[..<colon.lowerBound]
      name = String(name[colon.upperBound...])
    }
  }

  /// Korean dates, as in `23. 6. 28.`, have a short year first.
  private static func date(in record: ExportRecord) -> String {
    let written: String = record["Date"]
    guard written.hasSuffix("."), written.wholeMatch(of: /\d\d\. \d\d?\. \d\d?\./) != nil else { return written }
    return "20" + written
  }

  /// The history has the newest first, which can show whether day or month leads where no single date does.
  private static func orderThatSorts(_ table: ExportTable) -> DateOrder? {
    guard table.provenDateOrders.isEmpty, let column = table.position(of: "Date") else { return nil }
    var dayFirst: [Day] = []
    var monthFirst: [Day] = []
    for record in table.records {
      switch WrittenDate(record.cells[safe: column] ?? "") {
      case .certain(let day, _):
        dayFirst.append(day)
        monthFirst.append(day)
      case .either(let one, let other):
        dayFirst.append(one)
        monthFirst.append(other)
      case nil:
        break
      }
    }
    switch (dayFirst == dayFirst.sorted(by: >), monthFirst == monthFirst.sorted(by: >)) {
    case (true, false): return .dayFirst
    case (false, true): return .monthFirst
    default: return nil
    }
  }
}
