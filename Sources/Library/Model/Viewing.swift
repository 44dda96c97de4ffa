import Catalog

/// One time that a film, a whole show or an episode was watched.
struct Viewing: Record {
  static let fields: [Field<Viewing>] = [
    Field("day", \.day),
    Field("is_day_estimated", \.isDayEstimated),
    Field("season", \.season),
    Field("episode", \.episode),
    Field("episode_id", \.episodeID),
    Field("rating", \.rating),
    Field("note", \.note),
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

  init(header: RecordHeader) { self.header = header }
}

extension Viewing {
  init(of title: RecordID, on day: Day?, id: RecordID = .random()) {
    self.init(header: RecordHeader(id: id, title: title))
    self.day = day
  }

  /// The id of a viewing that a file gave. `repetition` counts the file's earlier viewings of that title on that day.
  static func importedID(of title: RecordID, on day: Day?, repetition: Int) -> RecordID {
    RecordID(for: "viewing \(title.number) \(day?.description ?? "") \(repetition)")
  }

  /// It says that the title was watched, but not really when.
  var isVague: Bool { day == nil || isDayEstimated }

  var isOfWholeTitle: Bool { season == nil && episode == nil && episodeID == nil }
}
