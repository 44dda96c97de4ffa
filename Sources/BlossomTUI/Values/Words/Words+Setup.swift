import Catalog
import Library
import Platform
import Settings

/// The sentences about importing, keys, syncing and exporting.
extension Words {
  static let whatAKeyAdds: String =
    "A free TMDB key adds trailers, where to stream, collections, better matches and titles in your language."
  static let keyNotInUse: String = "TMDB accepted the key, and it is stored. --source keeps it out of use just now"
  static let whatSyncDoes: String =
    "Blossom keeps two machines alike, over ssh or through a folder that both can see. Name a host that you log in "
    + "to without a password, or an empty folder that you have made."

  /// Such as `press : and type import`.
  static func viaPalette(_ word: String, keys: Bindings) -> String { "press \(keys[.palette]) and type \(word)" }

  static func welcome(keys: Bindings) -> String {
    "Keep a diary: press \(keys[.watched]) on what you have seen, or \(keys[.palette]) to import your history."
  }

  static func welcomeOffline(keys: Bindings) -> String {
    "Built-in titles until you are online. \(keys[.watched]) logs one, \(keys[.palette]) imports your diary."
  }

  static func offerOfKey(keys: Bindings) -> String {
    "A free TMDB key adds trailers and where to stream: \(viaPalette("key", keys: keys))."
  }

  static func howToGetLiveTitles(keys: Bindings) -> String {
    "Built-in titles. For live ones, go online, or \(viaPalette("key", keys: keys))."
  }

  static func howToStart(keys: Bindings) -> String {
    """
    Press \(keys[.download]) on any title to keep it here, and \(keys[.watched]) once you have seen it.

    Press \(keys[.open]) to import your history from Letterboxd, IMDb and others.
    Press \(keys[.palette]) to add a folder or a server, or to sync with another machine.
    """
  }

  static func keyAdded(keys: Bindings) -> String {
    "TMDB accepted the key. To say where you stream, \(viaPalette("services", keys: keys))"
  }

  static func syncs(with target: SyncTarget?, news: String?) -> String {
    guard let target else { return "Blossom no longer syncs by itself. Both sides keep what they have" }
    return ["Synced with \(target.text.singleLine), as Blossom will from now on", news].compactMap(\.self)
      .joined(separator: ". ")
  }

  /// Such as `Importing 20 of 400`.
  static func standing(ofImport name: String, _ progress: ImportProgress?) -> String {
    guard let step = progress?.step else { return "Reading \(name)…" }
    return "\(step.name) \(step.done) of \(step.total)"
  }
}
