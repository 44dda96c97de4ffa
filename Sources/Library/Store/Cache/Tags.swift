import Catalog
import Platform

/// The words about a title that a filter looks through, folded. They are kept in the `tags` table.
///
/// Each name has a space before it, so that the start of any word can be searched for, and a comma after.
struct Tags {
  var genres: String
  var makers: String
  /// Nil until the title's details have been fetched.
  var players: String?
  /// Nil also where its source does not know what streams where.
  var streams: String?
  /// The same services by their own names, to show. Nil if there are none.
  var services: String?

  init(_ item: Item) {
    genres = Self.text(item.genres.flatMap(GenreKey.keys(in:)))
    makers = ""
    if item.kind.isTitle, let byline = item.byline { makers = Self.text([byline.folded]) }
  }

  init(_ detail: Detail) {
    genres = Self.text((detail.englishGenres ?? detail.item.genres).flatMap(GenreKey.keys(in:)))
    makers = Self.text(detail.makers.map(\.folded))
    // The cast ends with the makers, so that they can be selected.
    let cast: [Item] = detail.cast.filter { person in
      !detail.makers.contains(person.name) || ![nil, "Director", "Creator"].contains(person.byline)
    }
    players = Self.text(cast.map(\.name.folded))
    services = detail.availability?.streamingNames
    if detail.availability != nil || detail.item.id.source == .tmdb {
      streams = Self.text(detail.availability?.stream.map(StreamingService.key) ?? [])
    }
  }

  /// What to search for to find exactly this genre or service.
  static func whole(_ name: String) -> String { " \(name)," }

  private static func text(_ names: [String]) -> String { names.map { whole($0.singleLine) }.joined() }
}

extension Store {
  /// A card says less than details do, so it never replaces what those gave.
  func keep(_ tags: Tags, at key: Int) throws {
    try database.run(
      """
      INSERT INTO tags (key, genres, makers, players, streams, services) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT DO UPDATE SET genres = ?2, makers = ?3, players = ?4, streams = ?5, services = ?6
      WHERE ?4 IS NOT NULL OR players IS NULL
      """, key, tags.genres, tags.makers, tags.players, tags.streams, tags.services)
  }
}
