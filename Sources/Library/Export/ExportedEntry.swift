import Catalog
import Platform

/// One element of `items` in a JSON export. These names are a documented format.
struct ExportedEntry: Codable {
  static let format: String = "blossom-downloads"
  static let version: Int = 1

  var item: Item
  var added: Date?
  var watched: Bool?
  var watchedOn: Day?
  var watchAgain: Bool?
  var rating: Int?

  init(_ entry: Entry) {
    (item, added, watched) = (entry.item, entry.marks.added, entry.marks.isWatched)
    (watchedOn, watchAgain, rating) = (entry.marks.watchedOn, entry.watchAgain ? true : nil, entry.marks.rating)
  }
}
