import Catalog

extension Item {
  /// How much an item's facts are worth when two descriptions of it meet.
  enum Standing: Int, Comparable {
    /// Only what an imported file said.
    case placeholder
    case starter, live

    static func < (left: Standing, right: Standing) -> Bool { left.rawValue < right.rawValue }
  }

  var standing: Standing {
    switch id.source {
    case .local: .placeholder
    case .starter: .starter
    case .imdb where isBare: .placeholder
    case _ where isBare && isNameless: .placeholder
    default: .live
    }
  }

  /// An imported id with no name beside it goes by that id.
  package var isNameless: Bool { name == id.key }

  /// An imported row that no source has described yet.
  package var awaitsMatch: Bool { kind.isTitle && standing == .placeholder }

  /// A title that no live source has described yet.
  var isUnmatched: Bool { kind.isTitle && standing != .live }

  var titleIDs: [TitleID] { [TitleID(id)].adding(aliases.map(TitleID.init)) }

  /// With the other's facts where this has none.
  func completed(by other: Item) -> Item {
    var whole = self
    whole.year = year ?? other.year
    whole.picture = picture ?? other.picture
    whole.largePicture = largePicture ?? other.largePicture
    if overview.isEmpty { whole.overview = other.overview }
    return whole
  }

  /// It has no more than a file could have said.
  var isBare: Bool { picture == nil && overview.isEmpty && url == nil }
}

extension ItemID.Source {
  var givesDetails: Bool { lookupRank == 0 }

  /// A service's own id leads straight to details, IMDb's needs a look-up first, and the others need a search.
  var lookupRank: Int {
    switch self {
    case .imdb: 1
    case .starter: 2
    case .local: 3
    default: 0
    }
  }
}

extension [ItemID] {
  /// The one to look a title up by.
  var best: ItemID? { self.min { $0.source.lookupRank < $1.source.lookupRank } }
}
