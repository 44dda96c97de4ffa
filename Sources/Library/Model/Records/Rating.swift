/// The user's rating of a title, a season or an episode.
struct Rating: Record {
  static let fields: [Field<Rating>] = [
    Field("season", \.season),
    Field("episode", \.episode),
    Field("value", \.value),
  ]
  static let table: RecordTable = .init("ratings", of: Rating.self, isUnderTitle: true)

  var header: RecordHeader
  var season: Int?
  var episode: Int?
  var value: Int = 1

  init(header: RecordHeader) { self.header = header }
}

extension Rating {
  /// A title has one rating, so its id follows from the title's.
  init(of title: RecordID, value: Int) {
    self.init(header: RecordHeader(id: RecordID(for: "rating \(title.number)"), title: title))
    self.value = value
  }

  init(of title: RecordID, season: Int, value: Int) {
    self.init(header: RecordHeader(id: RecordID(for: "rating \(title.number) season \(season)"), title: title))
    self.season = season
    self.value = value
  }

  /// The edits that add a rating which the user gives by hand. Unlike an imported one, it is timed as an edit.
  var giving: [Edit] { [addition, .confirm(address, column: "value")] }

  /// Giving the same rating again still moves its time, so that it wins over an earlier change in another library.
  func changing(to value: Int) -> [Edit] {
    value == self.value ? [.confirm(address, column: "value")] : edits { $0.value = value }
  }

  var isOfWholeTitle: Bool { season == nil && episode == nil }
}
