/// A search for the one title that a name stands for.
package struct TitleSearch: Hashable, Sendable {
  package var name: String
  /// Nil for films and shows alike.
  package var kind: Kind?
  /// It narrows the search only together with a kind.
  package var year: Int?
  /// Whether names come back in English, and not in the user's language.
  package var isInEnglish: Bool = false

  package init(name: String, kind: Kind? = nil, year: Int? = nil) {
    self.name = name
    self.kind = kind
    self.year = year
  }
}

/// A title that a search found.
package struct Candidate: Equatable, Sendable {
  package var item: Item
  /// Nil from a source that does not count them.
  package var votes: Int?

  package init(_ item: Item, votes: Int? = nil) {
    self.item = item
    self.votes = votes
  }
}

/// The first page of what a search found.
package struct Candidates: Equatable, Sendable {
  package var list: [Candidate] = []
  /// False if a narrower search could find more.
  package var isWhole: Bool = true
  /// The source also looks at alternative and translated names, without showing which one fitted.
  package var knowsOtherNames: Bool = false
  /// The names are in a language other than English.
  package var isTranslated: Bool = false

  package init(_ list: [Candidate] = []) { self.list = list }
}

/// An episode that was found by an id of its own.
package struct FoundEpisode: Equatable, Sendable {
  package let show: ItemID
  package let episode: EpisodeReference
}

/// An episode's id from a service that Blossom does not ask, such as `tvdb:episode:1`.
package struct ForeignEpisodeID: Hashable, Sendable, CustomStringConvertible {
  package enum Issuer: String, Sendable { case imdb, tvdb }

  package let issuer: Issuer
  package let key: String

  package init?(_ issuer: Issuer, _ key: String) {
    guard ItemID.isValid(key: key) else { return nil }
    self.issuer = issuer
    self.key = key
  }

  package init?(_ text: String) {
    let parts: [Substring] = text.split(separator: ":")
    guard parts.count == 3, parts[1] == "episode", let issuer = Issuer(rawValue: String(parts[0])) else { return nil }
    self.init(issuer, String(parts[2]))
  }

  package var description: String { "\(issuer.rawValue):episode:\(key)" }
}
