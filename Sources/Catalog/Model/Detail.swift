/// All that a service says about one item.
///
/// Downloads and exports hold details as JSON under these property names, so a new property must be optional.
public struct Detail: Codable, Hashable, Sendable {
  /// The item in full, with every other id that the service knows for it.
  public var item: Item
  public var tagline: String?
  public var minutes: Int?
  public var ageRating: String?
  /// Directors of a movie, creators of a show.
  public var makers: [String] = []
  /// The language that it was made in, such as `ja`.
  package var language: String?
  /// Set where `item` has its genres in another language.
  package var englishGenres: [String]?
  package var cinemaDate: Day?
  package var digitalDate: Day?
  package var trailer: Item?
  package var availability: Availability?
  package var nextEpisode: NextEpisode?
  /// For a show, whether the source expects no more episodes.
  package var hasEnded: Bool?
  /// For a show, text that changes when its episodes do, so that they need not be fetched again until then.
  package var episodeStamp: String?
  package var cast: [Item] = []
  package var similar: [Item] = []
  /// A show's seasons, a season's episodes or a person's work.
  package var parts: [Item] = []
  package var collection: FilmCollection?

  package init(_ item: Item) { self.item = item }
}

/// A film and its sequels.
package struct FilmCollection: Codable, Hashable, Sendable {
  package var id: String
  package var name: String
  /// In order of release, with those that have no day yet last.
  package var films: [Item] = []
}

/// Where a title can be watched in one region, by the names of the services.
package struct Availability: Codable, Hashable, Sendable {
  package var region: String
  package var stream: [String] = []
  package var rent: [String] = []
  package var buy: [String] = []

  package init(region: String) { self.region = region }

  /// Those that stream it, in one line. Nil if none does.
  package var streamingNames: String? { stream.isEmpty ? nil : stream.joined(separator: ", ") }
}

package struct NextEpisode: Codable, Hashable, Sendable {
  package var date: Day
  /// Such as `S2 E5`.
  package var number: String
  package var name: String?

  package var label: String { number + (name.map { " · \($0)" } ?? "") }

  static func number(season: Int?, episode: Int?) -> String {
    guard let episode else { return "Special" }
    return (season.map { "S\($0) " } ?? "") + "E\(episode)"
  }
}
