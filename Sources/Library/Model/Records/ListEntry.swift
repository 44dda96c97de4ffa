import Catalog

/// One title's place on one list.
struct ListEntry: Record {
  static let fields: [Field<ListEntry>] = [
    Field("list", \.list),
    Field("place", \.place),
    Field("note", \.note),
    Field("returned_on", \.returnedOn),
    Field("is_taken_off", \.takenOff),
  ]
  static let table: RecordTable = .init("list_entries", of: ListEntry.self, isUnderTitle: true)

  var header: RecordHeader
  var list: RecordID = TitleList.watchlist
  /// Lower comes first. Nil is the order of adding.
  var place: Int?
  /// Empty once the user has deleted it, so that importing its file again does not bring it back.
  var note: String?
  /// The day on which a watched title was put back on the watchlist, if no viewing was taken back with that.
  var returnedOn: Day?
  /// Nil stands for false, as in every record from store 2.
  private var takenOff: Bool?

  init(header: RecordHeader) { self.header = header }
}

extension ListEntry {
  /// A title is on a list once, so the id follows from the two.
  init(of title: RecordID, on list: RecordID = TitleList.watchlist) {
    self.init(header: RecordHeader(id: RecordID(for: "entry \(list.number) \(title.number)"), title: title))
    self.list = list
  }

  /// Whether it says that its title is not on the watchlist. Having no record can't say so, since an unwatched title
  /// with none is on it.
  var isTakenOff: Bool {
    get { takenOff ?? false }
    set { takenOff = if newValue { true } else { nil } }
  }

  var shownNote: String? { note?.nonEmpty }

  /// What its list is sorted by.
  var position: Int { place ?? header.created }
}
