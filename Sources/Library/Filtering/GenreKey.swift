import Catalog
import Platform

/// A genre's name as a filter spells it, whichever service it came from.
package enum GenreKey {
  /// Those that some service gives to titles, but that none can be asked for.
  private static let others: [String] = [
    "anime", "biography", "espionage", "film-noir", "food", "kids", "legal", "medical", "musical", "nature", "news",
    "reality", "soap", "sport", "supernatural", "talk", "travel", "tv-movie",
  ]
  private static let synonyms: [String: String] = [
    "scifi": "science-fiction", "sci-fi": "science-fiction", "children": "kids", "sports": "sport",
    "reality-tv": "reality", "talk-show": "talk",
  ]

  static let all: [String] = Genre.allCases.map(of) + others

  package static func of(_ genre: Genre) -> String { key(genre.rawValue) }

  static func genre(_ key: String) -> Genre? { Genre.allCases.first { of($0) == key } }

  /// TMDB joins the genres of shows, as in `Sci-Fi & Fantasy`.
  static func keys(in name: String) -> [String] { name.split(separator: "&").map { key(String($0)) } }

  /// The start of a name will do, if only one has it.
  static func typed(_ text: String) -> String? {
    let typed: String = key(text)
    if let exact = Spelling.match(typed, in: all) { return exact }
    let started: [String] = all.filter { $0.hasPrefix(typed) }
    return started.only
  }

  private static func key(_ name: String) -> String {
    let plain: String = name.folded.singleLine.replacing(" ", with: "-")
    return synonyms[plain] ?? plain
  }
}
