import Catalog
import Library
import Platform

/// One element of `viewings` or `episodes` in a JSON export. These names are a documented format.
struct ExportedViewing: Codable {
  /// Who told of a viewing, and what else keeps it from doubling when that witness tells of it again.
  /// It is a class so that it takes little room where it is missing, as in every viewing of an older export.
  final class Source: Codable {
    let witness: String?
    let id: String?
    /// In seconds since 1970.
    let instant: Int?
    /// In seconds ahead of GMT.
    let offsets: [Int]?
    let edited: [String]?
    let episodeName: String?
    let episodeAired: Day?
    let source: String?
    let formerDays: [Day]?
    /// Each witness's own record, where there are several.
    let records: [ExportedViewing]?

    /// Nil if it would say nothing.
    fileprivate init?(of viewing: ImportedViewing, records: [ImportedViewing]?) {
      let hasPast = !viewing.edited.isEmpty || viewing.source != nil || !viewing.formerDays.isEmpty
      guard viewing.witness != nil || hasPast || records != nil else { return nil }
      let names: [String] = ExportedViewing.editedNames.filter { viewing.edited.contains($0.part) }.map(\.name)
      witness = viewing.witness
      id = viewing.origin?.id
      instant = viewing.instant?.seconds
      offsets = viewing.instant.flatMap { if $0.knownOffsets.isEmpty { nil } else { $0.knownOffsets } }
      edited = if names.isEmpty { nil } else { names }
      episodeName = viewing.episodeName
      episodeAired = viewing.episodeAired
      source = viewing.source?.text
      formerDays = if viewing.formerDays.isEmpty { nil } else { viewing.formerDays }
      self.records = records?.map { ExportedViewing($0) }
    }
  }

  static let editedNames: [(name: String, part: EditedParts)] = [
    ("day", .day), ("rating", .rating), ("note", .note), ("episode", .episode),
  ]

  var day: Day?
  /// The day is only when a file said that it was logged or rated.
  var dayIsEstimated: Bool?
  var season: Int?
  var episode: Int?
  var episodeID: String?
  var rating: Int?
  var note: String?
  var seenThrough: Day?
  var rewatch: Day?
  /// With this, a library that imports the file and later syncs with its author has the viewing only once.
  var id: String?
  var origin: Source?

  /// Most viewings have two of these fields, so asking for each in turn would slow a large import.
  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    for key in fields.allKeys {
      switch key {
      case .day: day = try fields.decodeIfPresent(Day.self, forKey: key)
      case .dayIsEstimated: dayIsEstimated = try fields.decodeIfPresent(Bool.self, forKey: key)
      case .season: season = try fields.decodeIfPresent(Int.self, forKey: key)
      case .episode: episode = try fields.decodeIfPresent(Int.self, forKey: key)
      case .episodeID: episodeID = try fields.decodeIfPresent(String.self, forKey: key)
      case .rating: rating = try fields.decodeIfPresent(Int.self, forKey: key)
      case .note: note = try fields.decodeIfPresent(String.self, forKey: key)
      case .seenThrough: seenThrough = try fields.decodeIfPresent(Day.self, forKey: key)
      case .rewatch: rewatch = try fields.decodeIfPresent(Day.self, forKey: key)
      case .id: id = try fields.decodeIfPresent(String.self, forKey: key)
      case .origin: origin = try fields.decodeIfPresent(Source.self, forKey: key)
      }
    }
  }

  var saysMoreThanItsDay: Bool {
    let others: [Any?] = [dayIsEstimated, rating, note, seenThrough, rewatch, id, origin]
    return others.contains { $0 != nil }
  }

  /// Its witnesses' records, or itself. Whatever someone has changed of it in the file is changed in them all.
  var records: [ExportedViewing] {
    guard var records = origin?.records, !records.isEmpty else { return [self] }
    let isMoved = !records.contains { $0.day == day }
    let ratings: [Int] = records.compactMap(\.rating)
    let isRerated = rating.map { !ratings.contains($0) } ?? !ratings.isEmpty
    let isRewritten = records.compactMap(\.note).joinedAsNotes != note
    for index in records.indices {
      if isMoved { records[index].day = day }
      if isRerated { records[index].rating = rating }
      if isRewritten { records[index].note = note }
    }
    return records
  }

  init(_ viewing: ImportedViewing, records: [ImportedViewing]? = nil) {
    day = viewing.day
    if viewing.isDayEstimated { dayIsEstimated = true }
    season = viewing.episode?.season
    episode = viewing.episode?.number
    episodeID = viewing.episode?.id
    rating = viewing.rating
    note = viewing.note
    seenThrough = viewing.seenThrough
    rewatch = viewing.rewatch
    id = viewing.exportedID?.base36
    origin = Source(of: viewing, records: records)
  }
}
