import Catalog
import Platform

/// Something that the user saved, as it came: from a service, or as a row of a file.
struct Title: Record {
  /// The seconds since 1970 that `added` may hold. Dates far outside them would overflow when they are shown.
  static let possibleAdded: ClosedRange<Int> = -100_000_000_000...300_000_000_000

  static let fields: [Field<Title>] = [
    Field("kind", \.kindName),
    Field("name", \.name),
    Field("year", \.year),
    Field("original_name", \.originalName),
    Field("byline", \.byline),
    Field("added", \.added),
    Field("ids", \.ids),
    Field("guess", \.guess),
    Field("is_ambiguous", \.isAmbiguous),
    Field("is_chosen", \.isChosen),
    Field("doubt", \.doubt),
    Field("status", \.status),
    Field("rewatching_since", \.rewatchingSince),
    Field("numbering", \.numbering),
    Field("episode_order", \.episodeOrder),
    Field("is_only_listed", \.onlyListed),
    Field("kept_with_unplaced", \.keptWithUnplaced),
  ]
  static let table: RecordTable = .init("titles", of: Title.self, isUnderTitle: false)

  var header: RecordHeader
  /// As text, so that a kind which this version does not know is kept.
  var kindName: String = Kind.movie.rawValue
  var name: String = ""
  var year: Int?
  var originalName: String?
  /// Its director, artist, channel or photographer.
  var byline: String?
  var added: Date = .init(timeIntervalSince1970: 0)
  /// The ids that are proven to be this title's.
  var ids: [TitleID] = []
  /// The ids that were found by its name and year alone. Emptying this takes the guess back.
  var guess: [TitleID] = []
  /// Its name fits several titles, so it is never taken for a saved one by that name.
  var isAmbiguous: Bool = false
  /// The user said which title this is, so no guess is made for it.
  var isChosen: Bool = false
  /// Why the last try at matching it found no match, or only a doubtful one.
  var doubt: Doubt?
  /// For a show, `paused` or `dropped`. Every other state follows from its viewings.
  var status: String?
  var rewatchingSince: Day?
  /// The source whose seasons and episodes a show's viewings are numbered by.
  var numbering: String?
  /// TMDB's id for the order that a show is followed in. Nil is the usual one.
  var episodeOrder: String?
  /// Nil stands for false, as in every record from store 2.
  private var onlyListed: Bool?
  /// Set once the user has kept it as it is, to the number of its viewings that then fitted no episode.
  var keptWithUnplaced: Int?

  init(header: RecordHeader) { self.header = header }
}

extension Title {
  init(id: RecordID, item: Item, ids: [TitleID], added: Date) {
    self.init(header: RecordHeader(id: id, title: id))
    kindName = item.kind.rawValue
    name = item.name
    year = item.year
    originalName = item.originalName
    byline = item.byline
    isAmbiguous = item.isAmbiguous == true
    self.ids = ids
    self.added = added
  }

  /// Nil for one that this version does not know.
  var kind: Kind? { Kind(rawValue: kindName).flatMap { Kind.saveable.contains($0) ? $0 : nil } }

  /// An import only rated or listed it, so it is not on To Watch until something puts it there.
  var isOnlyListed: Bool {
    get { onlyListed ?? false }
    set { onlyListed = if newValue { true } else { nil } }
  }

  var numberingSource: ItemID.Source? { numbering.flatMap(ItemID.Source.init) }

  /// Its proven ids. If this version can use none of them, it also has one of Blossom's own to go by.
  var usableIDs: [TitleID] {
    guard !ids.contains(where: { $0.itemID != nil }) else { return ids }
    return ids + [TitleID(ownID)]
  }

  /// The item as this record describes it, without anything from a service.
  var item: Item { item(under: usableIDs) }

  /// As `item`, but with all the ids of its entry. The main id is the one that leads most directly to details.
  func item(under ids: [TitleID]) -> Item {
    let known: [ItemID] = ids.compactMap(\.itemID)
    let best: ItemID = known.best ?? ownID
    var item = Item(id: best, name: name, year: year)
    item.aliases = known.filter { $0 != best }
    item.originalName = originalName
    item.byline = byline
    if isAmbiguous && item.standing == .placeholder { item.isAmbiguous = true }
    return item
  }

  private var ownID: ItemID { ItemID(.local, kind ?? .movie, id.base36) }
}

extension RecordID {
  /// It follows from the title's first id. A local one comes last, since another library may give it to a twin.
  init(forTitleWith ids: [TitleID]) {
    let first: TitleID? = ids.first { !$0.isLocal } ?? ids.first
    self.init(for: "title \(first?.key ?? "")")
  }
}
