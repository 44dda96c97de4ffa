import Catalog
import Platform

/// What a media server last said of one of its items. It outlasts the item, which may come back.
package struct ServerItemState: Equatable, Sendable {
  package var isWatched: Bool = false
  package var finishes: Int = 0
  package var position: Int = 0
  /// The date of the last play that has been dealt with.
  package var settled: Date?
  /// The date of a rewatch that has been seen part of the way through.
  package var underWay: Date?
  /// The time that the diary was last given for it.
  package var told: Date?
  /// The date of the last play in parts that the user was asked about.
  package var asked: Date?
  /// The same for the same film or episode, whatever id and file it has.
  package var identity: Int = 0

  package init() {}
}

/// What is remembered of a media server between two looks at it.
package struct ServerBookmark: Codable, Equatable, Sendable {
  /// Its kind and user. With another, all that is known of it is void.
  package let account: String
  package var survey: ServerSurvey?
  package var hasHistory: Bool = false
  /// When all of it was last listed. Nil before the first time.
  package var listed: Date?
  package var asked: Date?
  /// How many rows each of its lists had. A list that has not grown by what was seen to be new has other changes.
  package var totals: [String: Int] = [:]
  /// Which section is to be looked at first.
  package var turn: Int = 0
  /// Why it could not be asked the last time.
  package var trouble: String?

  package init(account: String) { self.account = account }
}

/// What is to be written after a look at a media server.
package struct ServerUpdate: Sendable {
  /// A place in a video, as the server has it.
  package struct Position: Sendable {
    package let path: String
    /// Its position is 0 if the server has given the place up.
    package let point: ResumePoint

    package init(path: String, point: ResumePoint) {
      self.path = path
      self.point = point
    }
  }

  package var states: [(id: String, state: ServerItemState)] = []
  /// The keys of the rows of its history that have been dealt with.
  package var plays: [String] = []
  package var positions: [Position] = []
  /// The videos that may have been watched then. The user is asked.
  package var doubts: [(path: String, began: Date)] = []
  /// Those of earlier looks that the server has answered since.
  package var settledDoubts: [(path: String, began: Date)] = []

  package init() {}
}

/// What has happened here to one of a server's videos.
package struct ServerVideoUse: Sendable {
  package let key: Int
  /// The user has said which title or episode it is.
  package let isCorrected: Bool
  /// When Blossom last began to play it, and last played it to its end.
  package let opened: Date?
  package let finished: Date?
}
