import Catalog
import Platform

/// One saved item with all that the user added.
struct Entry: Equatable, Sendable {
  /// Its row, once it has one.
  var key: Int?
  var item: Item
  var marks: Marks
  /// Watched, yet on the watchlist.
  var watchAgain: Bool = false

  var saved: SavedItem { SavedItem(item: item, marks: marks) }

  /// Takes in another entry for the same thing. Where both have a rating, this one's stands.
  mutating func absorb(_ other: Entry) {
    item = other.item.standing > item.standing ? other.item.completed(by: item) : item.completed(by: other.item)
    if !marks.isWatched { watchAgain = other.watchAgain }
    marks.added = min(marks.added, other.marks.added)
    marks.isWatched = marks.isWatched || other.marks.isWatched
    marks.watchedOn = [marks.watchedOn, other.marks.watchedOn].compactMap(\.self).max()
    marks.rating = marks.rating ?? other.marks.rating
  }
}

struct KeptDetail: Equatable, Sendable {
  var detail: Detail
  let fetched: Date
}

struct KeptPicture: Equatable, Sendable {
  let template: String
  let fetched: Date
  let bytes: Bytes
}

extension Item {
  /// How much an item's facts are worth when two descriptions of it meet.
  enum Standing: Comparable {
    /// Only what an imported file said.
    case placeholder
    case starter, live
  }

  var standing: Standing {
    let isBare: Bool = picture == nil && overview.isEmpty && url == nil
    return switch id.source {
    case .local: .placeholder
    case .starter: .starter
    case .imdb: isBare ? .placeholder : .live
    default: isBare && isNameless ? .placeholder : .live
    }
  }

  /// An imported id with no name beside it goes by that id.
  var isNameless: Bool { name == id.key }

  /// A title that no live source has described yet.
  var isUnmatched: Bool { kind.isTitle && standing != .live }

  var pictures: [Picture] { [picture, largePicture].compactMap(\.self) }

  /// With the other's ids too, and its facts where this has none.
  func completed(by other: Item) -> Item {
    var whole: Item = self
    var seen: Set<ItemID> = [id]
    whole.aliases = (aliases + other.allIDs).filter { seen.insert($0).inserted }
    if standing == .placeholder && isNameless { whole.name = other.name }
    whole.year = year ?? other.year
    whole.picture = picture ?? other.picture
    whole.largePicture = largePicture ?? other.largePicture
    if overview.isEmpty { whole.overview = other.overview }
    return whole
  }

  /// One source knows both, under different ids, so they are two things however alike their names.
  func conflicts(with other: Item) -> Bool {
    allIDs.contains { id in
      let rivals: [ItemID] = other.allIDs.filter { $0.source == id.source }
      return id.source != .local && !rivals.isEmpty && !rivals.contains { $0.key == id.key }
    }
  }
}
