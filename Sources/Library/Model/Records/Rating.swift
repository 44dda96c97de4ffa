/// The user's rating of a title, a season or an episode.
struct Rating: Record {
  static let fields: [Field<Rating>] = [
    Field("season", \.season),
    Field("episode", \.episode),
    Field("value", \.value),
    Field("witness", \.witness),
  ]
  static let table: RecordTable = .init("ratings", of: Rating.self, isUnderTitle: true)

  var header: RecordHeader
  var season: Int?
  var episode: Int?
  var value: Int = 1
  /// Whose file it came from. Nil if the user gave it here, or if that is not known.
  var witness: String?

  init(header: RecordHeader) { self.header = header }
}

extension Rating {
  /// A title has one rating, so its id follows from the title's.
  init(of title: RecordID, season: Int? = nil, value: Int, witness: String? = nil) {
    let part: String = season.map { " season \($0)" } ?? ""
    self.init(header: RecordHeader(id: RecordID(for: "rating \(title.number)\(part)"), title: title))
    self.season = season
    self.value = value
    self.witness = witness
  }

  /// The edits that add a rating which the user gives by hand. Unlike an imported one, it is timed as an edit.
  var giving: [Edit] { [addition, .confirm(address, column: "value"), .confirm(address, column: "witness")] }

  /// Giving the same rating again still moves its time, so that it wins over an earlier change in another library.
  func changing(to value: Int) -> [Edit] {
    let setting: [Edit] = value == self.value ? [.confirm(address, column: "value")] : edits { $0.value = value }
    return setting + edits { $0.witness = nil }
  }

  var isOfWholeTitle: Bool { season == nil && episode == nil }
}
