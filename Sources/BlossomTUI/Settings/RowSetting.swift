import Catalog
import Library
import Platform

/// One entry of `rows` in config.json.
enum RowSetting: Equatable, Sendable {
  case list(ListChoice, title: String? = nil)
  /// A row for each playlist in the settings, and one for their single videos.
  case playlists

  static let standard: [RowSetting] = [
    .list(.upNext),
    .list(.catalog(.trendingMovies)),
    .list(.catalog(.trendingTV)),
    .list(.catalog(.topMovies)),
    .list(.catalog(.topTV)),
    .playlists,
    .list(.catalog(.photos)),
    .list(.catalog(.songs)),
  ]

  /// A list's name, or an object such as `{"genre": "Horror", "decade": 1980}` or `{"list": "Halloween"}`.
  init(_ value: JSON) throws(SettingsError) {
    if let name = value.text {
      let known: [String] = ListChoice.names + ["playlists"]
      var spelled: String = name
      if ListChoice(name: name) == nil { spelled = try Config.choice(value, "row", among: known) }
      self = ListChoice(name: spelled).map { .list($0) } ?? .playlists
      return
    }
    guard value.isObject else {
      throw SettingsError("A row is a name such as \"top-tv\", or an object such as {\"genre\": \"Horror\"}.")
    }
    let sorted: (values: [String: JSON], complaints: [String]) = SettingsFile.sort(
      value.members, into: ["title", "list", "kind", "genre", "decade", "rating", "onMyServices"])
    if let complaint = sorted.complaints.first { throw SettingsError(complaint) }
    let fields: [String: JSON] = sorted.values
    let list: ListChoice =
      if fields["list"] == nil { .catalog(.selection(try Self.selection(fields))) } else { try Self.ownList(fields) }
    self = .list(list, title: fields["title"]?.text)
  }

  private static func ownList(_ fields: [String: JSON]) throws(SettingsError) -> ListChoice {
    guard let name = fields["list"]?.text else { throw SettingsError("Put the list's name in quotes.") }
    if let other = fields.keys.sorted().first(where: { $0 != "list" && $0 != "title" }) {
      throw SettingsError("A row of the list \(name.quoted) takes only a title. Remove \"\(other)\".")
    }
    return .library(Filter(list: name))
  }

  private static func selection(_ fields: [String: JSON]) throws(SettingsError) -> Selection {
    var selection = Selection(kind: .movie)
    if let kind = fields["kind"], try Config.choice(kind, "kind", among: ["movie", "movies", "tv"]) == "tv" {
      selection.kind = .tv
    }
    if let genre = fields["genre"] {
      let offered: [Genre] = Genre.offered(for: selection.kind)
      selection.genre = offered.first { $0 == genre.text.flatMap(Genre.init(name:)) }
      if selection.genre == nil {
        selection.genre = Genre(rawValue: try Config.choice(genre, "genre", among: offered.map(\.rawValue)))
      }
    }
    if let decade = fields["decade"] {
      guard let year = decade.integer ?? decade.text.flatMap({ Int($0.prefix(4)) }), (1880...2100).contains(year) else {
        throw SettingsError("A decade is a year such as 1980.")
      }
      selection.decade = year / 10 * 10
    }
    if let rating = fields["rating"] {
      guard let least = rating.number, (0...10).contains(least) else {
        throw SettingsError("A rating is a number from 0 to 10.")
      }
      selection.minimumRating = least
    }
    if let wanted = fields["onMyServices"] {
      guard let flag = wanted.flag else { throw SettingsError("onMyServices is true or false, without quotes.") }
      selection.isOnMyServices = flag
    }
    return selection
  }
}
