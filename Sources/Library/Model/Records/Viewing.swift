import Catalog

/// What one witness tells of one time that a film, a whole show or an episode was watched.
struct Viewing: Record {
  static let fields: [Field<Viewing>] = [
    Field("day", \.day),
    Field("is_day_estimated", \.isDayEstimated),
    Field("season", \.season),
    Field("episode", \.episode),
    Field("episode_id", \.episodeID),
    Field("rating", \.rating),
    Field("note", \.note),
    Field("seen_through", \.seenThrough),
    Field("rewatch", \.rewatch),
    Field("unmarked_on", \.unmarkedOn),
    Field("episode_name", \.episodeName),
    Field("episode_aired", \.episodeAired),
    Field("witness", \.witness),
    Field("origin_id", \.originID),
    Field("instant", \.instantSeconds),
    Field("least_offset", \.leastOffset),
    Field("most_offset", \.mostOffset),
    Field("edited", \.editedBits),
    Field("source", \.source),
    Field("former_days", \.formerDaysText),
  ]
  static let table: RecordTable = .init("viewings", of: Viewing.self, isUnderTitle: true)

  var header: RecordHeader
  /// Nil if it is unknown.
  var day: Day?
  /// The day is only when a file says that it was logged or rated.
  var isDayEstimated: Bool = false
  var season: Int?
  var episode: Int?
  /// The source's id for the episode, which still finds it after a renumbering.
  var episodeID: String?
  /// From 1 to 10.
  var rating: Int?
  var note: String?
  /// For a whole show, the day up to which it was seen, where that is not `day`.
  var seenThrough: Day?
  /// The first day of the rewatch that it is part of. It is set only if `day` is that same day, or is unknown.
  var rewatch: Day?
  /// The day on which a key took it back. Marking the episode again on that day brings it back as it was.
  var unmarkedOn: Day?
  /// These find the episode in another source's list, or after it has been given a new id.
  var episodeName: String?
  var episodeAired: Day?
  /// Nil in a record from store 2.
  private(set) var witness: String?
  private var originID: String?
  private var instantSeconds: Int?
  private var leastOffset: Int?
  private var mostOffset: Int?
  private var editedBits: Int?
  var source: ViewingSource?
  private var formerDaysText: String?

  init(header: RecordHeader) { self.header = header }
}

extension Viewing {
  /// A value for `seenThrough` that is earlier than every episode, so the viewing marks none.
  static let noReach: Day? = Day(year: 1, month: 1, day: 1)
  private static let mostFormerDays: Int = 12

  init(of title: RecordID, on day: Day?, id: RecordID = .random()) {
    self.init(header: RecordHeader(id: id, title: title))
    self.day = day
  }

  var origin: Origin? {
    get { witness.map { Origin(witness: $0, id: originID) } }
    set {
      witness = newValue?.witness
      originID = newValue?.id
    }
  }

  var instant: Instant? {
    get { instantSeconds.map { Instant(seconds: $0, offsets: [leastOffset, mostOffset].compactMap(\.self)) } }
    set {
      instantSeconds = newValue?.seconds
      let hasZone = newValue?.hasZone ?? false
      leastOffset = if hasZone { newValue?.leastOffset } else { nil }
      mostOffset = if hasZone { newValue?.mostOffset } else { nil }
    }
  }

  var edited: EditedParts {
    get { EditedParts(rawValue: editedBits ?? 0) }
    set { editedBits = if newValue.isEmpty { nil } else { newValue.rawValue } }
  }

  /// The days that it was on before it was moved, and that an earlier export of Blossom's may still have.
  var formerDays: [Day] {
    get { formerDaysText?.split(separator: " ").compactMap { Day(String($0)) } ?? [] }
    set { formerDaysText = newValue.suffix(Self.mostFormerDays).map(\.description).joined(separator: " ").nonEmpty }
  }

  var isByHand: Bool { witness != nil && originID == nil }

  var isOfServer: Bool { origin?.isFromServer ?? false }

  var hasBeenMoved: Bool { formerDaysText != nil || edited.contains(.day) }

  func wasFormerly(on day: Day?) -> Bool { formerDaysText != nil && formerDays.contains { $0 == day } }

  mutating func remember(formerDay: Day?) {
    guard let formerDay, formerDay != day else { return }
    formerDays = formerDays.filter { $0 != day && $0 != formerDay } + [formerDay]
  }

  mutating func correctDay(to new: Day?) {
    let old: Day? = day
    day = new
    remember(formerDay: old)
  }

  /// Nil for a film or a whole show.
  var clues: EpisodeClues? {
    guard let reference else { return nil }
    // A file keeps its numbers even when Blossom has learnt the episode's id.
    let numbering: String? = if originID == nil { episodeID.map(EpisodeClues.issuer) } else { witness }
    return EpisodeClues(reference: reference, name: episodeName, aired: episodeAired, numbering: numbering ?? "")
  }

  /// Says which episode it is of, and keeps the numbers that its witness gave.
  mutating func tie(to episode: EpisodeClues) {
    episodeID = episode.reference.id
    episodeName = episode.name ?? episodeName
    episodeAired = episode.aired
  }

  /// As `tie`, where only the numbers say so. The user may still shift it.
  mutating func move(to episode: Episode) {
    tie(to: EpisodeClues(of: episode))
    edited.insert(.episode)
  }

  /// Takes back `move`.
  mutating func untie() {
    episodeID = nil
    episodeName = nil
    episodeAired = nil
    edited.remove(.episode)
  }

  /// It says that the title was watched, but not really when.
  var isVague: Bool { day == nil || isDayEstimated }

  var isOfWholeTitle: Bool { season == nil && episode == nil && episodeID == nil }

  var isOfSpecial: Bool { !isOfWholeTitle && (season == 0 || episode == nil) && reference?.writtenName == nil }

  var hasWords: Bool { rating != nil || note != nil }

  var key: ViewingKey { ViewingKey(title: header.title, id: id) }

  /// Nil for a film or a whole show.
  var reference: EpisodeReference? {
    get { isOfWholeTitle ? nil : EpisodeReference(season: season ?? 0, number: episode, id: episodeID) }
    set {
      season = newValue?.season
      episode = newValue?.number
      episodeID = newValue?.id
    }
  }

  /// By day, with the unknown first, and then in the order of logging.
  static func isEarlier(_ one: Viewing, than other: Viewing) -> Bool {
    guard one.day != other.day else { return one.header.created < other.header.created }
    guard let day = one.day, let otherDay = other.day else { return one.day == nil }
    return day < otherDay
  }
}
