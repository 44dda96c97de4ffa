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
  /// What two spellings of one list's name share.
  static func key(of name: String) -> String { name.tidied.folded }

  /// A name as a new or renamed list keeps it.
  static func checkedName(_ typed: String) throws(Refusal) -> String {
    let name: String = typed.tidied
    let nameLimit: Int = ListSummary.nameLimit
    guard !name.isEmpty else { throw Refusal("A list needs a name.") }
    guard name.count <= nameLimit, name.utf8.count <= 8 * nameLimit else {
      throw Refusal("A list's name holds at most \(nameLimit) characters. Shorten it.")
    }
    return name
  }
}
