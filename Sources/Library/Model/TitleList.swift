import Catalog
import Platform

/// A named list of titles.
struct TitleList: Record {
  static let fields: [Field<TitleList>] = [
    Field("name", \.name),
    Field("description", \.description),
  ]
  static let table: RecordTable = .init("lists", of: TitleList.self, isUnderTitle: false)

  /// The list that every library has, under this id.
  static let watchlist: RecordID = .init(1)

  var header: RecordHeader
  var name: String = ""
  var description: String?

  init(header: RecordHeader) { self.header = header }
}

extension TitleList {
  private static let nameLimit: Int = ListSummary.nameLimit

  /// What two spellings of one list's name share.
  static func key(of name: String) -> String { name.tidied.folded }

  /// A name as a new or renamed list keeps it.
  static func checkedName(_ typed: String) throws(Refusal) -> String {
    let name: String = typed.tidied
    guard !name.isEmpty else { throw Refusal("A list needs a name.") }
    guard name.count <= nameLimit, name.utf8.count <= 8 * nameLimit else {
      throw Refusal("A list's name holds at most \(nameLimit) characters. Shorten it.")
    }
    return name
  }
}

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

  /// What its list is sorted by.
  var position: Int { place ?? header.created }
}
