import Catalog
import Platform

/// A named list of titles.
struct TitleList: Record {
  static let fields: [Field<TitleList>] = [
    Field("name", \.name),
    Field("description", \.description),
    Field("former_names", \.formerNames),
  ]
  static let table: RecordTable = .init("lists", of: TitleList.self, isUnderTitle: false)

  /// The list that every library has, under this id.
  static let watchlist: RecordID = .init(1)

  private static let formerNamesKept: Int = 20

  var header: RecordHeader
  var name: String = ""
  var description: String?
  /// The names that it has had, one a line. Settings and dashboards may still call it by those.
  var formerNames: String?

  init(header: RecordHeader) { self.header = header }
}

extension TitleList {
  /// What two spellings of one list's name share.
  static func key(of name: String) -> String { name.tidied.folded }

  /// The id of the first list that is made under a name, which is the same in every library.
  static func id(forName name: String) -> RecordID { RecordID(for: "list \(key(of: name))") }

  var earlierNames: [String] { formerNames?.split(separator: "\n").map(String.init) ?? [] }

  /// Store 2 kept no former names, but the id tells the first.
  func wasCalled(_ name: String) -> Bool {
    id == Self.id(forName: name) || earlierNames.contains { Self.key(of: $0) == Self.key(of: name) }
  }

  mutating func rename(to new: String) {
    if Self.key(of: new) != Self.key(of: name) {
      let names: [String] = ([name] + earlierNames).uniqued(by: Self.key(of:))
      formerNames = names.prefix(Self.formerNamesKept).joined(separator: "\n")
    }
    name = new
  }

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
