import Platform

/// One line of the history.
package struct PastChange: Equatable, Sendable {
  package enum Author: String, Sendable {
    case you, player, sync
    /// A media server's whole history, on connecting to it.
    case connection
    /// What a media server has told since.
    case server

    package var isServer: Bool { self == .connection || self == .server }
  }

  /// It never changes, and is this store's own.
  package let number: Int
  package let made: Date
  package let summary: String
  package let author: Author
  package let isUndone: Bool
  /// Counts up whenever any change is made, undone or redone.
  let turn: Int
}
