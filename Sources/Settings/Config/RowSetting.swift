import Catalog
import Library
import Platform

/// One entry of `rows` in config.json.
package enum RowSetting: Equatable, Sendable {
  /// `filter` is a filter's text.
  case list(ListChoice, title: String? = nil, filter: String = "")
  /// A row for each playlist in the settings, and one for their single videos.
  case playlists

  package static let standardNames: [String] = [
    "up-next", "new", "trending-movies", "trending-tv", "for-you", "top-movies", "top-tv", "playlists", "photos",
    "songs",
  ]
  static let standard: [RowSetting] = standardNames.map(RowSetting.init(name:))

  private static let shorthands: [String] = ["kind", "genre", "decade", "rating", "onMyServices"]

  /// A list's name, or an object such as `{"genre": "Horror", "decade": 1980}` or `{"list": "Halloween"}`.
  package init(_ value: JSON) throws(SettingsError) {
    if let name = value.text {
      let known: [String] = ListChoice.names + ["playlists"]
      let spelled = if ListChoice(name: name) == nil { try Config.choice(value, "row", among: known) } else { name }
      self.init(name: spelled)
      return
    }
    guard value.isObject else {
      throw SettingsError("A row is a name such as \"top-tv\", or an object such as {\"genre\": \"Horror\"}.")
    }
    let sorted = SettingsFile.sort(value.members, into: ["title", "list", "where", "sort"] + Self.shorthands)
    if let complaint = sorted.complaints.first { throw SettingsError(complaint) }
    let fields = sorted.values
    self = .list(try Self.list(fields), title: fields["title"]?.text, filter: try Self.filter(fields))
  }

  private init(name: String) { self = ListChoice(name: name).map { .list($0) } ?? .playlists }

  private static func list(_ fields: [String: JSON]) throws(SettingsError) -> ListChoice {
    var list: ListChoice = .all(try kind(fields))
    if let value = fields["list"] {
      guard let name = value.text else { throw SettingsError("Put the list's name in quotes.") }
      if let other = shorthands.first(where: { fields[$0] != nil }) {
        throw SettingsError("A row of the list \(name.quoted) is narrowed by \"where\". Remove \"\(other)\".")
      }
      list = ListChoice(name: name) ?? .library(Filter(list: name))
    }
    guard let order = fields["sort"] else { return list }
    guard let sorting = order.text.flatMap(Sorting.init) else {
      throw SettingsError(Spelling.complaint(about: order.text ?? order.source, as: "order", among: Sorting.names))
    }
    guard let sorted = list.sorted(by: sorting) else {
      if case .forYou = list { throw SettingsError("for-you can be sorted only by name, year or rating.") }
      throw SettingsError("Only a row of Downloads or of one of your lists can have a \"sort\".")
    }
    return sorted
  }

  private static func kind(_ fields: [String: JSON]) throws(SettingsError) -> Kind {
    guard let kind = fields["kind"] else { return .movie }
    let word = try Config.choice(kind, "kind", among: ["movie", "movies", "tv"])
    return if word == "tv" { .tv } else { .movie }
  }

  /// The shorthands become terms, before those of `where`.
  private static func filter(_ fields: [String: JSON]) throws(SettingsError) -> String {
    var terms: [String] = []
    if let genre = fields["genre"] {
      let offered: [Genre] = Genre.offered(for: try kind(fields))
      var chosen: Genre? = offered.first { $0 == genre.text.flatMap(Genre.init(name:)) }
      if chosen == nil { chosen = Genre(rawValue: try Config.choice(genre, "genre", among: offered.map(\.rawValue))) }
      if let chosen { terms.append("genre:" + GenreKey.of(chosen)) }
    }
    if let decade = fields["decade"] {
      guard let year = decade.integer ?? decade.text.flatMap({ Int($0.prefix(4)) }), (1880...2100).contains(year) else {
        throw SettingsError("A decade is a year such as 1980.")
      }
      terms.append("year:\(year / 10 * 10)s")
    }
    if let rating = fields["rating"] {
      guard let least = rating.number, (0...10).contains(least) else {
        throw SettingsError("A rating is a number from 0 to 10.")
      }
      let rounded = (least * 1000).rounded() / 1000
      terms.append("rating:>=" + (Int(exactly: rounded).map(String.init) ?? String(rounded)))
    }
    if let wanted = fields["onMyServices"] {
      guard let flag = wanted.flag else { throw SettingsError("onMyServices is true or false, without quotes.") }
      if flag { terms.append("on:mine") }
    }
    if let value = fields["where"] {
      guard let text = value.string, text.count <= Limits.queryLength else {
        throw SettingsError("\"where\" is a filter of up to 256 characters, in quotes, such as \"genre:horror\".")
      }
      if let problem = FilterTerms(text).all.compactMap(\.problem).first { throw SettingsError(problem) }
      terms.append(text)
    }
    return terms.joined(separator: " ")
  }
}
