import Catalog
import Platform

/// A video file that the shelf knows.
package struct Video: Equatable, Sendable {
  /// It stays the same through a rename.
  package let key: Int
  package let path: String
  package let size: Int
  let numbers: VideoNumbers
  /// The episodes that the user said it holds, in the source's usual numbers.
  let chosenEpisodes: [EpisodeReference]
  /// Its number, if the film is in several files.
  package let part: Int?
  /// Nil if its title and episode are sure.
  package let doubt: Doubt?
  /// Its drive is unplugged, or its folder can't be read.
  package let isAway: Bool
  /// It is in none of the user's folders, or no longer.
  let isGone: Bool
  package internal(set) var resume: ResumePoint?
  /// The keys of its group and its title.
  let group: Int
  let title: Int?
  /// The user said which title this very file is.
  let hasOwnTitle: Bool
  /// When it was last played to its end.
  package let finished: Date?
  /// Nil unless it is on a media server.
  package let handle: ServerHandle?

  package var place: VideoPlace { VideoPlace(ofPath: path) }

  package var isInFolders: Bool { !isGone }
}

/// What a video's name says of which episodes it holds. It is empty for a film.
package struct VideoNumbers: Hashable, Sendable {
  package var season: Int?
  package var episodes: [Int] = []
  /// Counted from the show's start.
  package var absolute: [Int] = []
  /// The day of broadcast.
  package var aired: Day?

  package init() {}

  /// One for each episode.
  var clues: [EpisodeClues] {
    if let season, !episodes.isEmpty {
      return episodes.enumerated().map { index, number in
        var clues = EpisodeClues(reference: EpisodeReference(season: season, number: number), numbering: "files")
        clues.runningNumber = absolute[safe: index]
        return clues
      }
    }
    let unnumbered = EpisodeReference(season: 0, number: nil)
    if let aired { return [EpisodeClues(reference: unnumbered, aired: aired)] }
    return absolute.map { EpisodeClues(reference: unnumbered, runningNumber: $0) }
  }
}

/// Where a video was left.
package struct ResumePoint: Equatable, Sendable {
  /// These three are in seconds.
  package var position: Int
  package var length: Int
  /// How much real playing led up to the position.
  package var played: Int
  /// When the last sitting began and ended.
  package var began: Date
  package var ended: Date

  package init(position: Int, length: Int, played: Int, began: Date, ended: Date) {
    self.position = position
    self.length = length
    self.played = played
    self.began = began
    self.ended = ended
  }

  /// Rounded up, so that it is never none.
  package var minutesLeft: Int { max(1, (length - position + 59) / 60) }
}
