import Catalog

/// What store 2 made of a row that it read wrongly.
package struct MisreadRow: Equatable, Sendable {
  /// What shows that a saved title came from this row, and is not one that the user means.
  package enum Proof: Equatable, Sendable {
    /// No real title has such a name, as with `Dark - Season 1`.
    case name
    /// It has the viewing that store 2 made of the row.
    case viewing
    /// As `viewing`, and that came from a file of this name.
    case viewingOfThisFile
    /// It was saved at one moment with this file's other titles, and few else.
    case savedWithTheRest
    /// It has this note, which store 2 made of what it did not understand.
    case note(String)
  }

  let title: TitleID
  /// The days that its viewing may have got.
  let days: [Day?]
  let rating: Int?
  let proof: Proof
  /// The id that the row has now. Nil if it is left out, or is only a part of a show.
  let meant: TitleID?

  /// `item` is what store 2 took the row for. Nil unless it went by the name.
  package init?(taking item: Item?, for meant: Item?, proof: Proof, days: [Day?], rating: Int? = nil) {
    guard let item, item.id.source == .local else { return nil }
    title = TitleID(item.id)
    self.days = days
    self.rating = rating
    self.proof = proof
    self.meant = meant.map { TitleID($0.id) }
  }
}
