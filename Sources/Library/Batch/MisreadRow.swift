import Catalog

/// What store 2 made of a row, in a format that it took for a table of the user's own.
package struct MisreadRow: Equatable, Sendable {
  let title: TitleID
  /// The days that its viewing may have got.
  let days: [Day?]
  let rating: Int?

  /// It went by the name alone.
  package init?(name: String, kind: Kind, days: [Day?], rating: Int? = nil) {
    guard let title = Self.id(ofName: name, kind: kind) else { return nil }
    self.title = title
    self.days = days
    self.rating = rating
  }

  static func id(ofName name: String, kind: Kind) -> TitleID? {
    Item(importedName: name, year: nil, kind: kind, ids: []).map { TitleID($0.id) }
  }
}
