/// The selected card, after a change has taken it out of its list. It stays until the selection or the focus moves, so
/// that the next key does not act on another title.
struct Lingering<Card> {
  var isFocused: Bool = false
  /// False until the list has caught up with what changed while its tab was away.
  var hasCaughtUp: Bool = false
  var held: (card: Card, index: Int)?

  var isAllowed: Bool { isFocused && hasCaughtUp }

  /// Whether a card is held that should go now.
  func isOver(at position: ListPosition) -> Bool {
    guard let held else { return false }
    return !isAllowed || held.index != position.index
  }

  /// Holds a card under the selection, in a list of `count` others.
  mutating func hold(_ card: Card, at position: inout ListPosition, among count: Int) {
    position.index = min(position.index, count)
    held = (card, position.index)
  }

  /// Lets the card go, and keeps the selection on the card that it has moved to.
  mutating func release(from position: inout ListPosition) -> (card: Card, index: Int)? {
    guard let released = held.take() else { return nil }
    if position.index > released.index {
      position.index -= 1
    }
    return released
  }
}
