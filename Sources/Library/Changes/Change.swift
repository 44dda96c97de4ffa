import Catalog
import Platform

/// One thing that the user asks of the library. A key and a command that do the same make the same change.
package enum Change: Equatable, Sendable {
  /// Puts an item on the watchlist, unless it is saved already. Its details are kept, if they are at hand.
  case save(Item, Detail?)
  /// Deletes items, with their viewings and ratings.
  case remove([Item])
  /// Marks items watched today or, if all are watched, returns them to To Watch. Saves them if need be.
  case toggleWatched([Item])
  /// Sets a rating from 1 to 10, or clears it. Saves the items if need be.
  case rate([Item], Int?)
  /// Takes back the last change, whichever Blossom made it.
  case undo
  case redo

  /// The items that may be new to the library afterwards.
  package var itemsItMayAdd: [Item] {
    switch self {
    case .save(let item, _): [item]
    case .toggleWatched(let items), .rate(let items, _): items
    case .remove, .undo, .redo: []
    }
  }
}

extension Change {
  /// What to say where there was nothing for it to act on.
  var receiptWithoutEffect: Receipt {
    switch self {
    case .undo: Receipt(summary: "Nothing to undo", didChange: false)
    case .redo: Receipt(summary: "Nothing to redo", didChange: false)
    case .remove(let items): Receipt(summary: "\(items.subjectAndVerb) already deleted", didChange: false)
    case .save, .toggleWatched, .rate: Receipt(summary: "Nothing to change", didChange: false)
    }
  }
}

extension Change: CustomStringConvertible {
  /// Such as `saving Heat`, for a change that is waited for or was not made.
  package var description: String {
    switch self {
    case .save(let item, _): "saving \([item].subject)"
    case .remove(let items): "deleting \(items.subject)"
    case .toggleWatched(let items): "changing whether \(items.subject) is watched"
    case .rate(let items, let rating?): "rating \(items.subject) \(rating)/10"
    case .rate(let items, nil): "clearing your rating of \(items.subject)"
    case .undo: "undoing the last change"
    case .redo: "redoing the last change"
    }
  }
}

/// What came of a change. It is given only once the change is on disk.
package struct Receipt: Equatable, Sendable {
  /// A sentence for the user, such as `Saved Heat`, `Undone: Deleted Heat` or `Nothing to undo`.
  package let summary: String
  /// False if there was nothing to do.
  package let didChange: Bool
  /// What else the user should know, such as that no backup could be made.
  package var warning: String?
}

extension [Item] {
  /// The name of one item, or the number of several.
  var subject: String {
    guard count == 1, let only = first else { return counted(count, "item") }
    return only.name.singleLine
  }

  /// Such as `Heat is` or `3 items are`.
  var subjectAndVerb: String { subject + (count == 1 ? " is" : " are") }
}
