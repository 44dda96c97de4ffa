import Catalog
import Library

/// An item in a list, and why it is there.
struct Card {
  /// A release, an episode or an anniversary that is coming.
  struct Occasion {
    let day: Day
    /// Such as `S2 E5 · Thaw`. Nil for a release.
    let label: String?
  }

  let item: Item
  var occasion: Occasion?
}

extension Card {
  init(_ coming: Coming) {
    self.init(item: coming.item, occasion: Occasion(day: coming.day, label: coming.label))
  }

  /// The catalogue's lists of what is coming carry the occasion in the item's date and note. This takes it out.
  init(_ listed: Item, in listing: Listing) {
    guard listing.hasOccasions, let day = listed.date else {
      self.init(item: listed)
      return
    }
    var item: Item = listed
    if listed.note != nil {
      item.date = nil
      item.note = nil
    }
    self.init(item: item, occasion: Occasion(day: day, label: listed.note))
  }
}

extension Listing {
  var hasOccasions: Bool { self == .upcoming }
}
