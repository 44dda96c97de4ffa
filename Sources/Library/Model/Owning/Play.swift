import Catalog
import Platform

/// A video that was played to its end. It waits on the shelf until the diary has it.
package struct Play: Equatable, Sendable {
  /// Why it can't be logged without a word from the user.
  package enum Question: Equatable, Sendable {
    /// The file is only guessed to be this title.
    case guess
    /// Blossom did not see all of it being played.
    case unseen
  }

  /// It is drawn at random, and its records' ids follow from it. So logging it twice adds nothing.
  package let id: Int
  package let video: Video
  package let began: Date
  /// The local day on which it began.
  package let day: Day
  /// Nil while its file is no known film or episode.
  package let item: Item?
  /// Empty for a film.
  package let episodes: [EpisodeReference]
  /// The episodes that its own were found among, for a library that keeps none.
  let guide: EpisodeGuide?
  package let question: Question?

  package var isReady: Bool { item != nil && question == nil }

  /// Stands for its file's lot, to correct that.
  package var card: Item { Item(id: ItemID(forVideo: video.key, kind: item?.kind ?? .movie), name: name) }

  /// Such as `Heat` or `Dark S1 E2`.
  package var name: String {
    [item?.name ?? video.path.fileName, episodes.span].compactMap(\.self).joined(separator: " ").singleLine
  }
}

extension Play {
  /// For a play that could not be put on the shelf.
  package init(id: Int, of file: ShelvedFile, began: Date) {
    let isPlaced = file.item?.kind != .tv || !file.copy.episodes.isEmpty
    self.init(
      id: id, video: file.video, began: began, day: Day(localAt: began), item: isPlaced ? file.item : nil,
      episodes: file.copy.episodes, guide: nil, question: file.copy.isGuess ? .guess : nil)
  }
}
