import Platform

/// What Blossom asks of Jellyfin and of Plex, for one user.
package protocol MediaServer: Sendable {
  var account: ServerAccount { get }

  func survey() async throws(ServerError) -> ServerSurvey
  func page(of section: ServerSection, _ order: ServerOrder, from start: Int, count: Int) async throws(ServerError)
    -> ServerPage<ServerItem>
  /// Those that it no longer has are left out.
  func items(withIDs ids: [String]) async throws(ServerError) -> [ServerItem]
  func shows(withIDs ids: [String]) async throws(ServerError) -> [String: ServerTitle]
  /// The item with all of its files and its whole length. It asks only for one that `lacksParts`.
  func completing(_ item: ServerItem) async throws(ServerError) -> ServerItem
  /// This user's plays, the latest first. Nil if it keeps none, or will not say.
  func history(from start: Int, count: Int) async throws(ServerError) -> ServerPage<ServerPlay>?

  /// Empty unless the item is in parts that each take reports of their own.
  func parts(ofItem id: String) async throws(ServerError) -> [ServerItem.Part]
  /// Says that an item starts to play. Returns what its later reports must carry.
  func begin(_ report: PlayingReport) async throws(ServerError) -> String
  func send(_ report: PlayingReport, session: String) async throws(ServerError)
  /// The request for a file's bytes.
  func request(forStream stream: String) -> Request
  /// Makes the token worthless, where a server can.
  func signOut() async throws(ServerError)
}

package struct ServerSurvey: Codable, Equatable, Sendable {
  package let sections: [ServerSection]
  /// Starting a watched item leaves it marked as watched, so an abandoned rewatch may look like a whole one.
  package let keepsMarkOnStart: Bool
  /// The ids of those that hold no films or shows.
  package var sectionsLeftOut: [String] = []
}

/// A part of a server's library that is listed by itself.
package struct ServerSection: Codable, Hashable, Sendable {
  package let id: String
  let hasShows: Bool
}

package enum ServerOrder: Sendable {
  case all, newest, lastPlayed
  /// Only what has been watched.
  case watched
}

package struct ServerPage<Row: Sendable>: Sendable {
  package let rows: [Row]
  /// How many the server sent, with any that are of no use.
  package let size: Int
  package let total: Int?
}

/// A film or a show.
package struct ServerTitle: Equatable, Sendable {
  package let name: String
  package var year: Int?
  /// By `tmdb`, `imdb` and `tvdb`.
  package var ids: [String: String] = [:]
}

/// A film or an episode.
package struct ServerItem: Sendable {
  package struct File: Sendable {
    /// As the server has it.
    package let path: String
    /// 0 if it is not known.
    package let size: Int
    /// What `request(forStream:)` takes.
    package let stream: String
    package let part: Int?
  }

  /// One of the files of a film on a server that keeps a state for each.
  package struct Part: Sendable {
    package let id: String
    package let seconds: Int
    package let isWatched: Bool
    package let lastPlayed: Date?
    package let position: Int
  }

  package struct Episode: Sendable {
    package let showID: String?
    package let season: Int?
    /// Several for a double episode, and none if the server does not know.
    package let numbers: [Int]
    package let name: String?
    package let aired: Day?
  }

  package let id: String
  /// For an episode it is the show, of which only the name is known until that is looked up.
  package var title: ServerTitle
  package var episode: Episode?
  package var files: [File] = []
  /// It is in parts, of which a listing has only the first.
  package var lacksParts: Bool = false
  /// Empty unless it lacked them. The item's own state is then only that of the first.
  package var parts: [Part] = []
  package var seconds: Int?
  package var isWatched: Bool = false
  /// How often it has been finished or marked. Nil where the server counts mere starts.
  package var finishes: Int?
  /// When it was last started or, where finishes are counted, last played at all.
  package var lastPlayed: Date?
  /// In seconds. 0 if it has no resume point.
  package var position: Int = 0
}

/// A row of a server's history.
package struct ServerPlay: Sendable {
  package let key: String
  package let ended: Date
  package let section: String?
  /// It has no ids or files. Its own id is empty if the item has been deleted.
  package var item: ServerItem
}

/// How far an item has been played. Times are in seconds.
package struct PlayingReport: Equatable, Sendable {
  package enum State: String, Sendable { case playing, paused, stopped }

  package let itemID: String
  package var state: State = .playing
  package var position: Double
  package var length: Double

  package init(itemID: String, position: Double, length: Double) {
    self.itemID = itemID
    self.position = position
    self.length = length
  }
}

extension JSON {
  /// A season's or an episode's number.
  var episodeNumber: Int? { integer.flatMap { (0...100_000).contains($0) ? $0 : nil } }

  var year: Int? { integer.flatMap { (1800...2200).contains($0) ? $0 : nil } }

  /// A length or a position, from a count of so many a second.
  func seconds(from unitsInSecond: Double) -> Int? {
    number.map { Int(($0 / unitsInSecond).clamped(0, 1e6)) }.flatMap { $0 > 0 ? $0 : nil }
  }
}

extension Date {
  /// Servers write the year 1, or 1970, for never.
  init?(playedAt seconds: Double?) {
    guard let seconds, (86_400 * 365...1e10).contains(seconds) else { return nil }
    self.init(timeIntervalSince1970: seconds.rounded(.down))
  }
}
