import Platform

/// What the user has deleted, which an import must not bring back. What was only undone is not among it.
struct UsersDeletions {
  private let store: Store
  private var titlesByID: [TitleID: [RecordID]] = [:]
  /// The titles that have any such record.
  private var holders: Set<RecordID> = []
  private var holdersByName: [String: [Title]] = [:]
  private var lists: Set<RecordID> = []
  /// For a media server, which tells of what Blossom played from it even if the user then took that back.
  var heedsUndonePlays: Bool = false

  /// With `isIgnored`, it knows of none.
  init(in store: Store, isIgnored: Bool) throws {
    self.store = store
    guard !isIgnored else { return }
    for title in try store.database.all(Store.sqlOfUsersDeletions(in: Title.table), read: Title.init) {
      for id in title.ids { titlesByID[id, default: []].append(title.id) }
    }
    for table in RecordTable.filedUnderTitle {
      holders.formUnion(
        try store.database.recordIDs("SELECT DISTINCT title FROM (\(Store.sqlOfUsersDeletions(in: table)))"))
    }
    let withViewings = "WHERE id IN (SELECT title FROM viewings WHERE deleted)"
    let columns: String = Title.table.columns.joined(separator: ", ")
    for title in try store.database.all(
      "SELECT id, id, created, \(columns) FROM titles \(withViewings)", read: Title.init)
    {
      holdersByName[title.name.folded, default: []].append(title)
    }
    lists = Set(try store.database.recordIDs("SELECT id FROM (\(Store.sqlOfUsersDeletions(in: TitleList.table)))"))
  }

  /// Store 2 deleted a film that turned out to be an episode just as if the user had, so those can't be told apart.
  mutating func forgetOlder(standIn name: String) throws {
    for title in holdersByName[name.folded] ?? [] {
      let viewings: [Viewing] = try records(under: [title.id])
      guard viewings.allSatisfy({ $0.witness == nil }) else { continue }
      for id in title.ids { titlesByID[id]?.removeAll { $0 == title.id } }
      holders.remove(title.id)
    }
  }

  func titles(withAnyOf ids: [TitleID]) -> [RecordID] {
    guard !titlesByID.isEmpty else { return [] }
    // A local id says only a name and a year.
    let firm: [TitleID] = ids.withoutLocal
    return (firm.isEmpty ? ids : firm).flatMap { titlesByID[$0] ?? [] }.uniqued(by: \.self)
  }

  func records<Kept: Record>(under titles: [RecordID]) throws -> [Kept] {
    try store.usersDeletions(under: titles.filter(holders.contains))
  }

  func hasList(named name: String) -> Bool { lists.contains(TitleList.id(forName: name)) }

  /// When the last of these titles was deleted.
  func moment(ofDeleting titles: [RecordID]) throws -> Date? {
    let times: [Int] = try titles.compactMap {
      try store.timedRecord(at: RecordAddress(table: Title.table, title: $0, id: $0))?.lifeTime
    }
    return times.max().map(RecordHeader.moment)
  }

  /// What was deleted from these titles, and from any that may be the row's for all that its name says. Nil if nothing.
  func evenings(of row: ImportRow, under known: [RecordID]) throws -> DeletedEvenings? {
    guard !holdersByName.isEmpty else { return nil }
    let namesakes: [Title] = holdersByName[row.item.name.folded, default: []].filter { title in
      let yearsDiffer = title.year != nil && row.item.year != nil && title.year != row.item.year
      return !yearsDiffer && !Identity.areDifferent(title.ids.withoutLocal, row.provenIDs.withoutLocal)
    }
    let titles: [RecordID] = (known + namesakes.map(\.id)).uniqued(by: \.self)
    var evenings = DeletedEvenings(deleted: try records(under: titles))
    if heedsUndonePlays {
      let holders: [RecordID] = (titles + [RecordID(forTitleWith: row.provenIDs)]).uniqued(by: \.self)
      evenings.deleted = try (evenings.deleted + holders.flatMap(store.deletedPlays)).uniqued(by: \.key)
    }
    guard !evenings.deleted.isEmpty else { return nil }
    let entries: [Entry] = try titles.compactMap(store.entry(holding:)).uniqued(by: \.lead.id)
    evenings.live = entries.flatMap(\.viewings)
    evenings.isTitleDeleted = entries.isEmpty
    // A deleted show's episodes are kept for some days.
    let ids: [TitleID] = entries.flatMap(\.ids) + row.provenIDs + namesakes.flatMap(\.usableIDs)
    let kept: KeptGuide? = try store.keptGuide(withAnyOf: ids, numbering: entries.first?.numbering)
    evenings.index = try kept.map { EpisodeIndex(try store.guide($0).episodes) }
    return evenings
  }
}
