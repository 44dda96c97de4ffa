import Catalog
import Library

/// Something to play, and what the player says of it.
struct PlayRequest: Equatable, Sendable {
  /// Tells this playing from an earlier one of the same item.
  let serial: Int
  /// The video or song, or the title that the user's own files are of.
  let item: Item
  /// What the user had selected: for a trailer, its title.
  let owner: ItemID
  /// The list to go on through afterwards.
  var playlist: Pager?
  /// The user's own files, in order. Empty for a stream.
  var copies: [OwnedCopy] = []

  static func == (left: PlayRequest, right: PlayRequest) -> Bool { left.serial == right.serial }
}
