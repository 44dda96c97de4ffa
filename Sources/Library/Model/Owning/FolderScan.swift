import Catalog

/// What a look through the user's folders found to differ from the shelf.
package struct FolderScan: Sendable {
  /// A folder as the last scan left it.
  package struct Known: Equatable, Sendable {
    /// It differs after any change to the folder's videos or `.nfo` files.
    package var digest: Int
    /// It is a link or the top of a drive, and so may be unplugged.
    package var isMount: Bool
    package var isAway: Bool

    package init(digest: Int, isMount: Bool, isAway: Bool = false) {
      self.digest = digest
      self.isMount = isMount
      self.isAway = isAway
    }
  }

  package struct Folder: Sendable {
    package var path: String
    package let facts: Known
    package var videos: [FoundVideo]
    /// It has these videos, and whatever others it had.
    package var isPartial: Bool = false
    /// The names of the links to videos that lead nowhere just now.
    package let brokenLinks: [String]

    package init(path: String, facts: Known, videos: [FoundVideo], brokenLinks: [String]) {
      self.brokenLinks = brokenLinks
      self.path = path
      self.facts = facts
      self.videos = videos
    }
  }

  /// Those that are new, have changed or are back.
  package var changed: [Folder] = []
  /// The paths of those that have gone out of reach, and of those that are no more.
  package var away: [String] = []
  /// Those that were out of reach, and are taken to be as they were.
  package var back: [String] = []
  package var gone: [String] = []

  package init() {}

  package var isEmpty: Bool { changed.isEmpty && away.isEmpty && back.isEmpty && gone.isEmpty }

  /// Makes its paths those of another place.
  package mutating func move(to place: VideoPlace) {
    away = away.map { place.prefix + $0 }
    gone = gone.map { place.prefix + $0 }
    for folder in changed.indices {
      changed[folder].path = place.prefix + changed[folder].path
      for video in changed[folder].videos.indices {
        changed[folder].videos[video].home = place.prefix + changed[folder].videos[video].home
      }
    }
  }
}

/// A file, and what its path and its `.nfo` say of it.
package struct FoundVideo: Sendable {
  package let name: String
  /// 0 if it is not known.
  package let size: Int
  /// In nanoseconds since 1970. A server gives none, so there it is any number that outlasts a move.
  package let modified: Int
  /// Its film or show.
  @CompactItem package var reading: Item
  /// Those of its ids that an `Item` can't hold.
  package var otherIDs: [TitleID] = []
  /// The film's folder, or the show's. Videos with the same reading and home are matched and corrected as one.
  package var home: String
  package var numbers: VideoNumbers = .init()
  package var part: Int?
  package var handle: ServerHandle?

  package init(name: String, size: Int, modified: Int, reading: Item, home: String) {
    self.name = name
    self.size = size
    self.modified = modified
    self.reading = reading
    self.home = home
  }
}

/// How many videos a scan added to the shelf, found under another name, and missed.
package struct ScanTally: Equatable, Sendable {
  package var added: Int = 0
  package var moved: Int = 0
  package var removed: Int = 0

  package init() {}

  package mutating func add(_ other: ScanTally) {
    added += other.added
    moved += other.moved
    removed += other.removed
  }
}
