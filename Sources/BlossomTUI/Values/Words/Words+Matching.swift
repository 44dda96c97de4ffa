import Catalog
import Library
import Settings

/// The sentences about choosing which title an entry is.
extension Words {
  static let matchPrompt: String = "A name and year, or a link to IMDb or TMDB"
  static let matchingNeedsService: String = "Matching needs a live service. Start Blossom online to choose."
  static let matchNeedsSavedTitle: String = "That works on a film or a show that you have saved"
  static let allMatched: String = "Every title is matched"

  static func notSaved(_ item: Item) -> String { "\(item.name) is not in Downloads" }
  static func howToSearchFurther(key: String) -> String { "Press \(key) to try another name, or to paste a link." }
  static func notMatched(key: String) -> String { "Imported under this name. Press \(key) to say which title it is." }

  static func offerToLink(_ imported: Item, key: String) -> String {
    "\(key) links it to your imported \(imported.nameAndYear.quoted)"
  }

  static func standing(of saved: SavedItem) -> String {
    guard let doubt = saved.marks.doubt else { return "It is \(saved.item.nameAndYear) now. Its history goes with it." }
    return doubt.isUnmatched ? doubt.reason : "Taken for \(saved.item.nameAndYear). \(doubt.reason)"
  }
}
