import Catalog
import Platform

/// An id as a command takes it: one of Blossom's own, IMDb's bare `tt…`, or a link.
enum TypedID: Hashable, Sendable, CustomStringConvertible {
  case item(ItemID)
  /// It does not say whether it is a film or a show.
  case imdb(String)

  init?(_ typed: String) {
    let text: String = typed.trimmed
    switch Link(text) {
    case .title(let id): self = .item(id)
    case .video(let key): self = .item(ItemID(.youtube, .video, key))
    case .imdb(let key): self = .imdb(key)
    case .playlist: return nil
    case nil:
      if Link.isIMDbID(text.lowercased()) {
        self = .imdb(text.lowercased())
      } else if let id = ItemID(text), Kind.saveable.contains(id.kind) {
        self = .item(id)
      } else {
        return nil
      }
    }
  }

  /// What finds it in the library, where an IMDb id means one title whatever its kind.
  var itemID: ItemID {
    switch self {
    case .item(let id): id
    case .imdb(let key): ItemID(.imdb, .movie, key)
    }
  }

  var description: String {
    switch self {
    case .item(let id): id.description
    case .imdb(let key): key
    }
  }
}
