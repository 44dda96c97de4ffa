import Catalog
import Platform

/// A title's name as the user types it in place of an id, with or without a year.
package struct TypedName: Hashable, Sendable {
  /// The titles that it may mean.
  package struct Titles: Equatable, Sendable {
    /// Those that have this very name. With several, nothing says which is meant.
    package var named: [Item] = []
    /// Those whose names only hold it.
    package var alike: [Item] = []

    package init() {}
  }

  package let text: String
  /// Nil for a film or a show.
  package let kind: Kind?
  let name: String
  package let year: Int?

  package init(_ typed: String, kind: Kind? = nil, today: Day) {
    text = typed.tidied
    self.kind = kind
    let split: (name: String, year: Int)? = CatalogClient.nameAndYear(in: text, today: today)
    name = split?.name ?? text
    year = split?.year
  }

  /// Nil if no service can be asked.
  package func titles(from lookup: any TitleLookup) async throws(CatalogError) -> Titles? {
    var matcher = TitleMatcher(lookup)
    let item = Item(id: ItemID(.local, kind ?? .movie, "typed"), name: name, year: year)
    guard var ranking = try await matcher.ranking(of: item) else { return nil }
    ranking.remove { kind != nil && $0.kind != kind }
    var titles = Titles()
    titles.named = ranking.leaders.filter { $0.fit >= .respelled || $0.hasYearInName }.map(\.candidate.item)
    titles.alike = ranking.all.map(\.candidate.item).filter { !titles.named.contains($0) }
    return titles
  }

  /// A year tells namesakes apart, unless it is a part of the name, as in `Blade Runner 2049`.
  func titles(among items: [Item]) -> Titles {
    let whole = TitleName(text)
    let short = TitleName(name)
    let fits: [TitleName.Fit] = items.map { item in
      guard kind == nil || item.kind == kind else { return .unrelated }
      let readings: [TitleName] = if year != nil && item.year == year { [whole, short] } else { [whole] }
      let names: [String] = [item.name, item.originalName].compactMap(\.self)
      return readings.flatMap { names.map($0.fit) }.max() ?? .unrelated
    }
    let best: TitleName.Fit = max(fits.max() ?? .same, .respelled)
    var titles = Titles()
    for (item, fit) in zip(items, fits) where fit > .unrelated {
      if fit == best && !(fit == .respelled && hasArticle(lackingIn: item)) {
        titles.named.append(item)
      } else {
        titles.alike.append(item)
      }
    }
    return titles
  }

  /// People leave an article out, but do not add one: `The Batman` is not `Batman`.
  private func hasArticle(lackingIn item: Item) -> Bool {
    let words: [Substring] = name.folded.split(separator: " ")
    guard words.count > 1, item.name.folded.split(separator: " ").first != words.first else { return false }
    return TitleName(words.dropFirst().joined(separator: " ")).fit(of: item.name) >= .respelled
  }
}
