import Catalog
import Platform

/// Something that the user saved, as it came: from a service, or as a row of a file.
struct Title: Record {
  static let fields: [Field<Title>] = [
    Field("kind", \.kindName),
    Field("name", \.name),
    Field("year", \.year),
    Field("added", \.added),
    Field("ids", \.ids),
    Field("guess", \.guess),
    Field("is_chosen", \.isChosen),
    Field("status", \.status),
    Field("rewatching_since", \.rewatchingSince),
    Field("numbering", \.numbering),
  ]
  static let table: RecordTable = .init("titles", of: Title.self, isUnderTitle: false)

  var header: RecordHeader
  /// As text, so that a kind which this version does not know is kept.
  var kindName: String = Kind.movie.rawValue
  var name: String = ""
  var year: Int?
  var added: Date = .init(timeIntervalSince1970: 0)
  /// The ids that are proven to be this title's.
  var ids: [TitleID] = []
  /// The ids of what only its name and year led to. Emptying this takes the guess back whole.
  var guess: [TitleID] = []
  /// The user said which title this is, so no guess is made for it.
  var isChosen: Bool = false
  /// For a show, `paused` or `dropped`. Every other state follows from its viewings.
  var status: String?
  var rewatchingSince: Day?
  /// The source whose seasons and episodes a show's viewings are numbered by.
  var numbering: String?

  init(header: RecordHeader) { self.header = header }
}

extension Title {
  init(id: RecordID, item: Item, ids: [TitleID], added: Date) {
    self.init(header: RecordHeader(id: id, title: id))
    kindName = item.kind.rawValue
    name = item.name
    year = item.year
    self.ids = ids
    self.added = added
  }

  /// Nil for one that this version does not know.
  var kind: Kind? { Kind(rawValue: kindName).flatMap { Kind.saveable.contains($0) ? $0 : nil } }

  /// Its proven ids. If this version can use none of them, it also has one of Blossom's own to go by.
  var usableIDs: [TitleID] {
    guard !ids.contains(where: { $0.itemID != nil }) else { return ids }
    return ids + [TitleID(ownID)]
  }

  /// What the record alone says of it.
  var item: Item { Item(bare: usableIDs, name: name, year: year, fallback: ownID) }

  private var ownID: ItemID { id.ownItemID(kind ?? .movie) }
}

extension RecordID {
  func ownItemID(_ kind: Kind) -> ItemID { ItemID(.local, kind, String(UInt(bitPattern: number), radix: 36)) }

  /// It follows from the title's first id. A local one comes last, since another library may give it to a twin.
  init(forTitleWith ids: [TitleID]) {
    let first: TitleID? = ids.first { !$0.isLocal } ?? ids.first
    self.init(for: "title \(first?.key ?? "")")
  }
}
