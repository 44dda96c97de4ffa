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
  /// The id of the first list that is made under a name, which is the same in every library.
  static func id(forName name: String) -> RecordID { RecordID(for: "list \(ListName.key(of: name))") }

  var earlierNames: [String] { formerNames?.split(separator: "\n").map(String.init) ?? [] }

  /// Store 2 kept no former names, but the id tells the first.
  func wasCalled(_ name: String) -> Bool {
    id == Self.id(forName: name) || earlierNames.contains { ListName.key(of: $0) == ListName.key(of: name) }
  }

  mutating func rename(to new: String) {
    if ListName.key(of: new) != ListName.key(of: name) {
      let names: [String] = ([name] + earlierNames).uniqued(by: ListName.key(of:))
      formerNames = names.prefix(Self.formerNamesKept).joined(separator: "\n")
    }
    name = new
  }
}
