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
    package let path: String
    package let facts: Known
    package let videos: [FoundVideo]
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
  package var gone: [String] = []

  package init() {}

  package var isEmpty: Bool { changed.isEmpty && away.isEmpty && gone.isEmpty }
}

/// A file, and what its path and its `.nfo` say of it.
package struct FoundVideo: Sendable {
  package let name: String
  package let size: Int
  /// In nanoseconds since 1970.
  package let modified: Int
  /// Its film or show.
  package let reading: Item
  /// Those of its ids that an `Item` can't hold.
  package var otherIDs: [TitleID] = []
  /// The film's folder, or the show's. Videos with the same reading and home are matched and corrected as one.
  package let home: String
  package var numbers: VideoNumbers = .init()
  package var part: Int?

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
}
