import Platform

@testable import Catalog
@testable import Formats
@testable import Library

/// One viewing as it really was.
struct Evening {
  enum Watched: Hashable {
    case film(Int)
    /// Its place in the serial, counting from 1.
    case episode(Int)
  }

  let watched: Watched
  let day: Day
  /// When it ended, in seconds since 1970. That may be after midnight.
  let seconds: Int
  var id = 0

  /// `hour` counts from the day's start in the zone, and so passes 24 in the small hours.
  init(_ watched: Watched, on day: String, hour: Double = 21, zone: Int = 0, id: Int = 0) {
    self.init(watched, day: Day(day) ?? Serial.premiere, hour: hour, zone: zone, id: id)
  }

  init(_ watched: Watched, day: Day, hour: Double, zone: Int, id: Int) {
    self.watched = watched
    self.day = day
    self.id = id
    let midnight = CalendarTime(year: day.year, month: day.month, day: day.day).secondsSince1970
    // Midnight in GMT would be a bare day.
    seconds = midnight + Int(hour * 3600) - zone * 3600 + 7
  }

  /// Such as `2021-03-04T21:00:07Z`.
  var instant: String { Date(timeIntervalSince1970: Double(seconds)).ISO8601Format() }

  var name: String {
    switch watched {
    case .film(let number): Serial.film(number).name
    case .episode(let place): Serial.names[place - 1]
    }
  }
}

/// A show of twelve episodes that every source cuts into other seasons, and some films.
enum Serial {
  static let premiere = Day(secondsSince1970: 1_578_000_000)
  static let names = [
    "Frost", "Thaw", "Flood", "Seed", "Bloom", "Haze", "Drought", "Storm", "Harvest", "Smoke", "Dusk", "Snow",
  ]
  static let show = item("tmdb:tv:1", "Slow Ferry", 2020) { $0.overview = "A story." }

  static func film(_ number: Int) -> Item {
    item("tmdb:movie:\(number + 1)", "\(names[number]) Harbour", 1990 + number) { $0.overview = "A story." }
  }

  static func numbers(of place: Int, inSeasonsOf length: Int) -> (season: Int, number: Int) {
    ((place - 1) / length + 1, (place - 1) % length + 1)
  }

  static func guide(from source: ItemID.Source = .tmdb, inSeasonsOf length: Int = 12, firstID: Int = 100)
    -> EpisodeGuide
  {
    let episodes = (1...names.count).map { place in
      let (season, number) = numbers(of: place, inSeasonsOf: length)
      var episode = Episode(id: "\(source.rawValue):episode:\(firstID + place)", season: season, number: number)
      episode.name = names[place - 1]
      episode.date = premiere.adding(days: 7 * place)
      return episode
    }
    return EpisodeGuide(source: source, episodes: episodes, hasEnded: true)
  }

  static func lookup(_ guide: EpisodeGuide = guide()) -> ScriptedLookup {
    let lookup = ScriptedLookup([show] + (0..<6).map(film))
    lookup.state.withLock { state in
      state.guides = [show.name: guide]
      state.tvdbIDs = ["55": show.name]
    }
    return lookup
  }
}

/// A tracker, and how its export tells of evenings.
enum Witness: CaseIterable {
  /// Instants and TMDB's ids, with seasons of four.
  case trakt
  /// Typed days, of films.
  case letterboxd
  /// Instants and bare numbers, with seasons of six.
  case tvTime
  /// Days and the episodes' names.
  case netflixHistory
  /// Instants, and names beside numbers in seasons of three.
  case netflixActivity

  var givesInstants: Bool { self != .letterboxd && self != .netflixHistory }

  func knows(_ watched: Evening.Watched) -> Bool {
    if case .film = watched { self != .tvTime } else { self != .letterboxd }
  }

  func export(of evenings: [Evening]) -> TestExport {
    let rows = evenings.map(row)
    func table(_ name: String, _ header: String) -> TestExport {
      TestExport([name: ([header] + rows).joined(separator: "\n")])
    }
    return switch self {
    case .trakt: TestExport(["watched-history.json": "[\(rows.joined(separator: ",\n"))]"])
    case .letterboxd: table("diary.csv", "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date")
    case .tvTime: table("tracking-prod-records-v2.csv", "created_at,key,s_id,s_no,ep_no,series_name")
    case .netflixHistory: table("NetflixViewingHistory.csv", "Title,Date")
    case .netflixActivity:
      table("ViewingActivity.csv", "Profile Name,Start Time,Duration,Title,Supplemental Video Type")
    }
  }

  private func row(_ evening: Evening) -> String {
    let time = String(evening.instant.dropLast()).replacing("T", with: " ")
    let play = #""id":\#(evening.id + 1),"watched_at":"\#(evening.instant)","action":"watch""#
    switch evening.watched {
    case .film(let number):
      let film = Serial.film(number)
      let year = film.year ?? 0
      return switch self {
      case .trakt:
        #"{\#(play),"type":"movie","movie":{"title":"\#(film.name)","year":\#(year),"ids":{"tmdb":\#(film.id.key)}}}"#
      case .letterboxd: "2023-01-01,\(film.name),\(year),https://boxd.it/e\(evening.id),,,,\(evening.day)"
      case .netflixHistory: "\(film.name),\(evening.day)"
      case .netflixActivity, .tvTime: "Ana,\(time),01:30:00,\(film.name),"
      }
    case .episode(let place):
      let length = self == .trakt ? 4 : self == .tvTime ? 6 : 3
      let (season, number) = Serial.numbers(of: place, inSeasonsOf: length)
      let title = "Slow Ferry: Season \(season): \(evening.name)"
      return switch self {
      case .trakt:
        """
        {\(play),"type":"episode","episode":{"season":\(season),"number":\(number),"ids":{"tmdb":\(100 + place)}},
        "show":{"title":"Slow Ferry","year":2020,"ids":{"tmdb":1}}}
        """
      case .tvTime: "\(time),watch-episode-\(evening.id),55,\(season),\(number),Slow Ferry (2020)"
      case .netflixHistory: "\(title),\(evening.day)"
      case .netflixActivity, .letterboxd: "Ana,\(time),00:45:00,\(title) (Episode \(number)),"
      }
    }
  }
}

extension TestLibrary {
  /// Imports as a machine would whose time zone is this many hours ahead of GMT. Nil is a server.
  @discardableResult
  func hear(_ witness: Witness, of evenings: [Evening], zone: Int? = 0, lookup: ScriptedLookup = Serial.lookup())
    async throws -> ImportReport
  {
    advance(days: 1 / 1440)
    let batch = try witness.export(of: evenings).read().moved(toZone: zone)
    return try await Importer(library: store, lookup: lookup, pause: { _ in }).run(batch, dryRun: false) { _ in }
  }

  /// Each viewing, such as `Thaw 2021-03-04`, from A to Z. An episode goes by its name, or else its numbers.
  func evenings() async throws -> [String] {
    let lines = try await store.answer(DiaryQuery(range: 0..<1000)).lines
    return lines.flatMap { line in
      line.viewings.map { viewing in
        let name = viewing.episodeName ?? viewing.episode?.description ?? line.saved.item.name
        return "\(name) \(viewing.isDayEstimated ? "~" : "")\(viewing.details.day?.description ?? "unknown")"
      }
    }.sorted()
  }
}

extension ImportBatch {
  /// The time zone belongs to the whole process, so a test can't have another while it reads a file.
  func moved(toZone zone: Int?) -> ImportBatch {
    var batch = self
    for row in rows.indices {
      for (index, viewing) in rows[row].viewings.enumerated() {
        guard let seconds = viewing.instant?.seconds else { continue }
        let instant = Instant(seconds: seconds, offsets: zone.map { [$0 * 3600] } ?? [])
        batch.rows[row].viewings[index].instant = instant
        batch.rows[row].viewings[index].day = instant.day
      }
      batch.rows[row].viewings.numberRepeats()
    }
    return batch
  }
}
