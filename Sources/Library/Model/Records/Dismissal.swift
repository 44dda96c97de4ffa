/// Says that a title is not to be suggested. It does not save the title, so that is on no list.
struct Dismissal: Record {
  static let fields: [Field<Dismissal>] = [
    Field("ids", \.ids),
    Field("name", \.name),
    Field("year", \.year),
  ]
  static let table: RecordTable = .init("dismissals", of: Dismissal.self, isUnderTitle: false)

  var header: RecordHeader
  var ids: [TitleID] = []
  /// The name and year are kept only to make an export readable.
  var name: String = ""
  var year: Int?

  init(header: RecordHeader) { self.header = header }
}

extension Dismissal {
  init(ids: [TitleID], name: String, year: Int?) {
    let id = RecordID(for: "dismissal \(ids.first?.key ?? "")")
    self.init(header: RecordHeader(id: id, title: id))
    self.ids = ids
    self.name = name
    self.year = year
  }
}
