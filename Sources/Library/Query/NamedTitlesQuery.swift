import Catalog
import Platform

/// Where a name is looked for among the user's own titles.
package enum OwnTitles: Sendable {
  case saved, owned, both
}

/// The user's own titles that a typed name may mean.
package struct NamedTitlesQuery: LibraryQuery {
  private let name: TypedName
  private let scope: OwnTitles

  package init(_ name: TypedName, among scope: OwnTitles) {
    self.name = name
    self.scope = scope
  }

  package var readsShelf: Bool { scope != .saved }
  package var answerWithoutStore: TypedName.Titles { TypedName.Titles() }

  package func read(from store: Store) throws -> TypedName.Titles {
    // Comparing names is slow, so SQLite first picks those with the letters of one word, however they are parted.
    let pattern: String = "*" + TitleName(name.name).longestWord.unicodeScalars.map { "\($0)*" }.joined()
    let condition = "sort_name GLOB ?1 OR other_names GLOB ?1"
    var items: [Item] = []
    if scope != .owned {
      let keys: [Int] = try store.database.integers("SELECT key FROM listing WHERE \(condition)", pattern)
      items = try keys.compactMap(store.listedEntry(at:)).map(\.item)
    }
    guard scope != .saved else { return name.titles(among: items) }
    let owned: [Item]? = try store.onShelf { shelf in
      let sql = "SELECT key FROM titles WHERE (\(condition)) AND key IN (SELECT title FROM videos WHERE NOT is_gone)"
      return try shelf.database.integers(sql, pattern).compactMap(shelf.item(ofTitle:))
    }
    for item in owned ?? [] {
      let saved: Item? = try store.lead(recognising: item).flatMap(store.listedEntry(ledBy:))?.item
      items.append(saved ?? item)
    }
    return name.titles(among: items.uniqued(by: \.id))
  }
}

/// The names of the user's own titles that start in some way, for a shell to complete. Namesakes have their years.
package struct TitleNamesQuery: LibraryQuery {
  private static let limit: Int = 2000

  private let start: String

  package init(startingWith start: String) { self.start = start.folded }

  package var readsShelf: Bool { true }
  package var answerWithoutStore: [String] { [] }

  package func read(from store: Store) throws -> [String] {
    // What is typed may go on into the year.
    let condition = "instr(sort_name, ?1) = 1 OR instr(?1, sort_name) = 1 ORDER BY sort_name LIMIT \(Self.limit)"
    let keys: [Int] = try store.database.integers("SELECT key FROM listing WHERE \(condition)", start)
    let owned: [Item]? = try store.onShelf { shelf in
      try shelf.database.integers("SELECT key FROM titles WHERE \(condition)", start).compactMap(shelf.item(ofTitle:))
    }
    let items: [Item] = try (keys.compactMap(store.listedEntry(at:)).map(\.item) + (owned ?? [])).uniqued(
      by: \.nameAndYear)
    let namesakes: [String: [Item]] = Dictionary(grouping: items, by: \.name.folded)
    let names: [String] = items.map { item in
      if namesakes[item.name.folded]?.count == 1 { item.name.singleLine } else { item.nameAndYear }
    }
    return names.filter { $0.folded.hasPrefix(start) }.sorted()
  }
}

/// The saved show that has an id of TheTVDB's.
package struct TVDBShowQuery: LibraryQuery {
  private let key: String

  package init(key: String) { self.key = key }

  package var answerWithoutStore: Item? { nil }

  package func read(from store: Store) throws -> Item? {
    try store.lead(withID: TitleID(text: "tvdb:tv:" + key)).flatMap(store.listedEntry(ledBy:))?.item
  }
}
