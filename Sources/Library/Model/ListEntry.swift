import Catalog

/// One title's place on one list.
struct ListEntry: Record {
  static let fields: [Field<ListEntry>] = [
    Field("list", \.list),
    Field("place", \.place),
    Field("note", \.note),
    Field("returned_on", \.returnedOn),
  ]
  static let table: RecordTable = .init("list_entries", of: ListEntry.self, isUnderTitle: true)

  var header: RecordHeader
  var list: RecordID = TitleList.watchlist
  /// Lower comes first. Nil is the order of adding.
  var place: Int?
  var note: String?
  /// The day on which a watched title was put back on the watchlist, if no viewing was taken back with that.
  var returnedOn: Day?

  init(header: RecordHeader) { self.header = header }
}

extension ListEntry {
  /// A title is on a list once, so the id follows from the two.
  init(of title: RecordID, on list: RecordID = TitleList.watchlist) {
    self.init(header: RecordHeader(id: RecordID(for: "entry \(list.number) \(title.number)"), title: title))
    self.list = list
  }

  /// Whether it says that its title is not on the watchlist. Having no record can't say so, since an unwatched title
  /// with none is on it. The watchlist has no order of its own, so `place` is free to hold this.
  var isTakenOff: Bool {
    get { list == TitleList.watchlist && place == Self.noPlace }
    set { place = if newValue { Self.noPlace } else { nil } }
  }

  private static let noPlace: Int = 0

  /// What its list is sorted by.
  var position: Int { place ?? header.created }
}
