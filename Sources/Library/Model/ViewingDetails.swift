import Catalog

/// Stands for one viewing.
package struct ViewingKey: Hashable, Sendable {
  let title: RecordID
  let id: RecordID
}

/// What the user says of one viewing.
package struct ViewingDetails: Hashable, Sendable {
  /// In characters.
  package static let noteLimit: Int = 100_000

  /// Nil if it is unknown.
  package var day: Day?
  /// From 1 to 10.
  package var rating: Int?
  package var note: String?

  package init(day: Day?, rating: Int? = nil, note: String? = nil) {
    self.day = day
    self.rating = rating
    self.note = note
  }

  package var hasWords: Bool { rating != nil || note != nil }
}

extension String {
  /// Whether it is past the limit of a note, which is the longest text that a record may hold.
  package var isTooLongToKeep: Bool { utf8.count > ViewingDetails.noteLimit && count > ViewingDetails.noteLimit }
}
