import Catalog
import Platform

/// The files of those items that the user owns, under the ids that they were asked by.
package struct OwnedQuery: LibraryQuery {
  package let items: [Item]

  package init(_ items: [Item]) { self.items = items.filter(\.kind.isTitle) }

  package var readsShelf: Bool { true }
  package var answerWithoutStore: [ItemID: OwnedTitle] { [:] }

  package func read(from store: Store) throws -> [ItemID: OwnedTitle] {
    let found: [ItemID: OwnedTitle]? = try store.onShelf { shelf in
      try items.reduce(into: [:]) { $0[$1.id] = try store.shelved($1, on: shelf)?.owned() }
    }
    return found ?? [:]
  }
}

/// The owned title that has this id, which need not be saved.
package struct OwnedItemQuery: LibraryQuery {
  package let id: ItemID

  package init(_ id: ItemID) { self.id = id }

  package var readsShelf: Bool { true }
  package var answerWithoutStore: OwnedTitle? { nil }

  package func read(from store: Store) throws -> OwnedTitle? {
    let item: Item = try store.listedEntry(withID: id)?.item ?? Item(id: id, name: id.key)
    return try store.onShelf { try store.shelved(item, on: $0)?.owned() }
  }
}

/// The shelf in figures, and the play that waits for the user's answer.
package struct ShelfStatusQuery: LibraryQuery {
  package init() {}

  package var readsShelf: Bool { true }
  package var answerWithoutStore: ShelfStatus { ShelfStatus() }

  package func read(from store: Store) throws -> ShelfStatus {
    let found: ShelfStatus? = try store.onShelf { shelf in
      var status = ShelfStatus()
      status.hasTitles = try shelf.database.hasRow("SELECT 1 FROM videos WHERE title NOT NULL AND is_gone = 0 LIMIT 1")
      let lots = """
        SELECT DISTINCT grp, title, iif(doubt = 'unplaced', coalesce(season, -1), NULL) FROM videos
        WHERE \(Shelf.inDoubtSQL) LIMIT \(LibraryStatus.mostInDoubt)
        """
      status.inDoubt = try shelf.database.integer("SELECT count(*) FROM (\(lots))") ?? 0
      status.inDoubt += try shelf.goneVideosInDoubt().count
      status.questions = try store.plays(on: shelf).filter { $0.item != nil && $0.question != nil }
      return status
    }
    return found ?? ShelfStatus()
  }
}

package struct ShelfStatus: Equatable, Sendable {
  package var hasTitles: Bool = false
  /// The lots under Unmatched, counted up to `LibraryStatus.mostInDoubt`.
  package var inDoubt: Int = 0
  package var questions: [Play] = []

  package init() {}
}

/// How many videos and titles the shelf has.
package struct ShelfCountQuery: LibraryQuery {
  package struct Counts: Encodable, Equatable, Sendable {
    package var videos: Int = 0
    package var films: Int = 0
    package var shows: Int = 0
    /// These two count videos.
    package var unmatched: Int = 0
    package var offline: Int = 0
  }

  package init() {}

  package var readsShelf: Bool { true }
  package var answerWithoutStore: Counts { Counts() }

  package func read(from store: Store) throws -> Counts {
    let found: Counts? = try store.onShelf { shelf in
      func count(_ rows: String) throws -> Int { try shelf.database.integer("SELECT count(*) FROM \(rows)") ?? 0 }
      let owned = "EXISTS (SELECT 1 FROM videos WHERE title = titles.key AND is_gone = 0)"
      let awayFolders = "SELECT key FROM folders WHERE is_away"
      return Counts(
        videos: try count("videos") - count("videos WHERE is_gone"),
        films: try count("titles WHERE kind = 'movie' AND \(owned)"),
        shows: try count("titles WHERE kind = 'tv' AND \(owned)"),
        unmatched: try count("videos WHERE \(Shelf.inDoubtSQL)"),
        offline: try count("videos WHERE NOT is_gone AND (is_broken_link OR folder IN (\(awayFolders)))"))
    }
    return found ?? Counts()
  }
}

/// The files that correcting an item is about: a card's lot and those after it in Unmatched, or an owned title's lots.
package struct LotsQuery: LibraryQuery {
  package let item: Item
  /// Only this episode's file.
  package let episode: EpisodeReference?

  package init(_ item: Item, episode: EpisodeReference? = nil) {
    self.item = item
    self.episode = episode
  }

  package var readsShelf: Bool { true }
  package var answerWithoutStore: FoundLots? { nil }

  package func read(from store: Store) throws -> FoundLots? {
    try store.onShelf { shelf in
      let lots: [[Video]] = try lots(on: shelf, beside: store)
      guard let first = lots.first else { return nil }
      return FoundLots(
        first: try shelf.lot(of: first), next: try lots.dropFirst().first.map(shelf.lot(of:))?.card, count: lots.count)
    }
  }

  private func lots(on shelf: Shelf, beside store: Store) throws -> [[Video]] {
    if let key = item.id.videoKey {
      guard let video = try shelf.video(at: key) else { return [] }
      let own: [Video] = try shelf.lot(of: video).videos
      var others: [Video] = try shelf.videosInDoubt()
      if video.doubt == nil { others = try shelf.videos(where: "title = ? AND is_gone = 0", video.title) }
      return [own] + shelf.lots(among: others).filter { $0[0].key > own[0].key }
    }
    guard let title = try store.shelved(item, on: shelf) else { return [] }
    guard let episode else { return shelf.lots(among: title.videos.filter { !$0.isGone }) }
    return try title.owned()?.copy(of: episode).map { [$0.videos] } ?? []
  }
}

package struct FoundLots: Equatable, Sendable {
  package let first: VideoLot
  /// The card of the lot that follows it.
  package let next: Item?
  package let count: Int
}

/// The videos at a path: one file, or all that lie below a folder.
package struct VideosQuery: LibraryQuery {
  package let path: String

  package init(at path: String) { self.path = path }

  package var readsShelf: Bool { true }
  package var answerWithoutStore: [VideoLot] { [] }

  package func read(from store: Store) throws -> [VideoLot] {
    let found: [VideoLot]? = try store.onShelf { shelf in
      if let video = try shelf.video(atPath: path) {
        let lot: VideoLot = try shelf.lot(of: video)
        // A film's parts and versions go together, but each episode goes alone.
        return [lot.reading.kind == .movie ? lot : try shelf.lot(of: [video])]
      }
      let folders: [String] = try shelf.database.all("SELECT path FROM folders") { $0.text(0) }
      let top: String? = Files.realPath(of: path)
      let below: [String] = folders.filter { folder in
        folder.isAtOrBelow(path) || top.flatMap { Files.realPath(of: folder)?.isAtOrBelow($0) } ?? false
      }
      let videos: [Video] = try below.flatMap { try shelf.videos(where: "path = ? AND NOT is_gone", $0) }
      return try Dictionary(grouping: videos, by: \.group).sorted { $0.key < $1.key }.map { _, group in
        // What the user said of a single file outweighs what they say of its folder.
        let following: [Video] = group.filter { !$0.hasOwnTitle }
        return try shelf.lot(of: following.isEmpty ? group : following)
      }
    }
    return found ?? []
  }
}

/// What a file holds.
package struct FileQuery: LibraryQuery {
  package enum Subject: Hashable, Sendable {
    case path(String)
    case key(Int)
  }

  package let subject: Subject

  package init(_ subject: Subject) { self.subject = subject }

  package var readsShelf: Bool { true }
  package var answerWithoutStore: ShelvedFile? { nil }

  package func read(from store: Store) throws -> ShelvedFile? {
    try store.onShelf { shelf in
      let found: Video? =
        switch subject {
        case .path(let path): try shelf.video(atPath: path)
        case .key(let key): try shelf.video(at: key)
        }
      guard let video = found else { return nil }
      let title: ShelvedTitle? = try store.shelvedTitle(of: video, on: shelf)
      let alone = OwnedCopy(videos: [video], episodes: [], resume: video.resume)
      return ShelvedFile(
        video: video, item: title?.item, copy: try title?.copy(with: video) ?? alone,
        minutes: try shelf.database.integer("SELECT minutes FROM titles WHERE key = ?", video.title))
    }
  }
}

extension Shelf {
  /// A link may lead to the same file as the path that the scan took.
  fileprivate func video(atPath path: String) throws -> Video? {
    let named: [Video] = try videos(where: "path = ? AND name = ?", Files.folder(of: path), path.fileName)
    if let video = named.first(where: { !$0.isGone }) { return video }
    guard let file = FileFacts(path) else { return named.last }
    guard !file.isFolder else { return nil }
    let alike: [Video] = try videos(where: "size = ? AND modified = ?", file.size, file.modified)
    let same: [Video] = alike.filter { FileFacts($0.path)?.identity == file.identity }
    return same.first { !$0.isGone } ?? same.first
  }
}
