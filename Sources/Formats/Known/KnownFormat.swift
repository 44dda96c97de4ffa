import Catalog

/// The services whose exports are read by their own rules.
enum KnownFormat: String, CaseIterable {
  case letterboxd = "Letterboxd"
  case imdb = "IMDb"
  case trakt = "Trakt"
  // Its lists would pass for TV Time's.
  case seriesGuide = "SeriesGuide"
  case tvTime = "TV Time"
  case simkl = "Simkl"
  case yamtrack = "Yamtrack"
  case tmdb = "TMDB"
  case netflix = "Netflix"
  case primeVideo = "Prime Video"
  case douban = "Douban"

  private static let jsonNames: [(start: String, format: KnownFormat)] = [
    ("watched-history", .trakt), ("watched-movies", .trakt), ("watched-shows", .trakt), ("ratings-movies", .trakt),
    ("ratings-shows", .trakt), ("ratings-seasons", .trakt), ("ratings-episodes", .trakt), ("lists-", .trakt),
    ("tvtime-", .tvTime), ("simklbackup", .simkl), ("seriesguide", .seriesGuide),
  ]

  /// For JSON that is empty, or breaks before it shows its format.
  init?(namingJSON name: String) {
    guard let found = Self.jsonNames.first(where: { name.hasPrefix($0.start) }) else { return nil }
    self = found.format
  }

  /// As records name it, so it must never change.
  var witness: String { rawValue.lowercased() }

  var reader: any TrackerReader.Type {
    switch self {
    case .letterboxd: LetterboxdReader.self
    case .imdb: IMDbReader.self
    case .trakt: TraktReader.self
    case .tvTime: TVTimeReader.self
    case .simkl: SimklReader.self
    case .yamtrack: YamtrackReader.self
    case .tmdb: TMDBExportReader.self
    case .netflix: NetflixReader.self
    case .seriesGuide: SeriesGuideReader.self
    case .primeVideo: PrimeVideoReader.self
    case .douban: DoubanReader.self
    }
  }
}

/// Turns the files of one service's export into rows.
protocol TrackerReader {
  /// `name` is the file's, in lower case.
  static func recognises(_ header: ExportHeader, name: String) -> Bool
  static func recognises(_ element: JSONElements.Element) -> Bool

  init(_ reading: ExportReading)

  /// Takes all of the export's files at once, since they complete each other. Throws an `FileError`.
  func read(_ parts: [ExportPart]) throws
}

extension TrackerReader {
  static func recognises(_ element: JSONElements.Element) -> Bool { false }
}
