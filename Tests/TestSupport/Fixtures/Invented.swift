import Catalog
import Platform

/// Model-written names for things that do not exist.
///
/// | List | First names | First id |
/// |---|---|---|
/// | trending movies, shows | Amber Harbour, Brisk Harbour; Amber Street | `tmdb:movie:100000`, `tmdb:tv:100000` |
/// | top rated movies, shows | Amber Summit; Amber Valley | `tmdb:movie:200000`, `tmdb:tv:200000` |
/// | upcoming | … Dawn, one a day | |
/// | discover | Amber Meadow; Amber Avenue | `tmdb:movie:400000` |
/// | videos, photos, songs | Amber Clip; Amber Lake; Amber Tune | `video000000`, `500000`, `700000` |
/// | Cinemeta, TVmaze | as trending (and top rated for Cinemeta), with the same IMDb ids | `imdb:movie:tt1100000` |
package enum Invented {
  /// The one show with other episodes than the rest: TMDB lists 25 seasons of two each, and a special.
  package static let longShow = ItemID(.tmdb, .tv, "499999")

  private static let adjectives = [
    "Amber", "Brisk", "Copper", "Distant", "Early", "Frozen", "Gentle", "Hollow", "Ivory", "Jade", "Kind", "Lunar",
    "Misty", "Narrow", "Olive", "Pale", "Quiet", "Rusty", "Silver", "Tidal",
  ]

  /// `Amber Harbour` for 0, and `Amber Harbour 2` for 20.
  package static func name(_ noun: String, _ index: Int) -> String {
    "\(adjectives[index % 20]) \(noun)" + (index < 20 ? "" : " \(index / 20 + 1)")
  }

  static func matches(_ name: String, _ query: String?) -> Bool {
    (query ?? "").folded.split(separator: " ").allSatisfy { name.folded.contains($0) }
  }
}

/// A movie or a show. Its id is its list's number times 100,000, plus its place in that list.
struct InventedTitle {
  static let romeoAndJuliet = InventedTitle(kind: .movie, id: 500_000)
  private static let epoch = Day(localAt: .distantPast)

  let kind: Kind
  let id: Int

  init(kind: Kind, id: Int) { (self.kind, self.id) = (kind, id) }

  init?(kind: Kind, key: String) {
    guard let id = Int(key), (100_000...500_000).contains(id) else { return nil }
    self.init(kind: kind, id: id)
  }

  init?(imdbID: String) {
    guard let number = Int(imdbID.dropFirst(2)), (1...2).contains(number / 1_000_000) else { return nil }
    self.init(kind: number < 2_000_000 ? .movie : .tv, key: String(number % 1_000_000))
  }

  init(releasedOn day: Day) { self.init(kind: .movie, id: 300_000 + Self.epoch.days(until: day)) }

  static func list(_ number: Int, of kind: Kind, _ places: Range<Int>) -> [InventedTitle] {
    places.map { InventedTitle(kind: kind, id: number * 100_000 + $0) }
  }

  static func search(_ kind: Kind, for query: String?) -> [InventedTitle] {
    (list(1, of: kind, 0..<100) + list(2, of: kind, 0..<20) + (kind == .movie ? [romeoAndJuliet] : []))
      .filter { Invented.matches($0.name, query) }
  }

  var place: Int { id % 100_000 }

  var name: String {
    let nouns = kind == .tv ? ["Street", "Valley", "Dusk", "Avenue"] : ["Harbour", "Summit", "Dawn", "Meadow"]
    return nouns[safe: id / 100_000 - 1].map { Invented.name($0, place) } ?? "Romeo + Juliet"
  }

  var date: Day {
    id / 100_000 == 3 ? Self.epoch.adding(days: place) : Day(year: 2020 - place % 40, month: 5, day: 17) ?? Self.epoch
  }

  var episodes: [InventedEpisode] {
    String(id) == Invented.longShow.key ? InventedEpisode.ofLongShow : InventedEpisode.all
  }

  var lastSeason: Int { episodes.last?.season ?? 0 }

  var imdbID: String { "tt\((kind == .tv ? 2_000_000 : 1_000_000) + id)" }

  var rating: Double { Double(89 - place % 20) / 10 }

  var overview: String { "The story of \(name), in which a ferry is late and nobody minds." }
}

/// Every show has the same episodes: seven that aired long ago, two that are far off, and a special.
struct InventedEpisode {
  static let all =
    [InventedEpisode(season: 0, number: 1, date: "2020-12-24")]
    + (1...3).map { InventedEpisode(season: 1, number: $0, date: "2020-06-0\($0)") }
    + (1...4).map { InventedEpisode(season: 2, number: $0, date: "2021-06-0\($0)") }
    + [
      InventedEpisode(season: 2, number: 5, date: "2099-03-04"),
      InventedEpisode(season: 2, number: 6, date: "2099-03-11"),
    ]

  static let ofLongShow: [InventedEpisode] =
    [InventedEpisode(season: 0, number: 1, date: "1995-12-24")]
    + (1...25).flatMap { season in
      (1...2).map { InventedEpisode(season: season, number: $0, date: "\(1990 + season)-06-0\($0)") }
    }

  let season: Int
  let number: Int
  let date: String

  var id: Int { 100 * season + number }
  var name: String { number == 5 ? "Low Tide" : Invented.name("Episode", number - 1) }
  var overview: String { "What happens in episode \(number) of season \(season)." }
}

extension Sequence {
  /// A JSON array, from the text of each element.
  func json(_ element: (Element) -> String) -> String { "[" + map(element).joined(separator: ",") + "]" }
}
