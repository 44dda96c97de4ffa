import Catalog
import Platform

/// An id such as `tmdb:movie:603` or `boxd:movie:2a1m`. Unlike an `ItemID`, it may come from any source at all.
package struct TitleID: Hashable, Sendable {
  /// How many ids an export may give for one title.
  package static let limitForOneTitle: Int = 64

  package let text: String
  /// What two spellings of one id share. An IMDb id means one title, whichever kind a source takes it for.
  package let key: String

  package init(text: String) {
    self.text = text
    key = text.utf8.starts(with: "imdb:tv:".utf8) ? text.replacing("imdb:tv:", with: "imdb:movie:") : text
  }

  package init(_ id: ItemID) { self.init(text: id.description) }

  /// An id as a file gives it: a source, a kind and a key, none of which this version need know.
  package init?(written text: String) {
    let parts: [Substring] = text.split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count == 3, parts.allSatisfy({ ItemID.isValid(key: $0) }) else { return nil }
    self.init(text: text)
  }

  /// Letterboxd's link to a film. Its short links and its long ones cannot be compared, so they are two sources.
  package init?(letterboxdLink link: String) {
    let parts: [Substring.UTF8View] = link.utf8.split(separator: UInt8(ascii: "/"))
    guard let last = parts.last, ItemID.isValid(keyBytes: last), parts.count > 1 else { return nil }
    let key = String(Substring(last))
    switch String(Substring(parts[parts.count - 2])).lowercased() {
    case "boxd.it": self.init(text: "boxd:movie:" + key)
    case "film" where link.contains("letterboxd.com/"): self.init(text: "letterboxd:movie:" + key)
    default: return nil
    }
  }

  package static func == (left: TitleID, right: TitleID) -> Bool { left.key == right.key }

  package func hash(into hasher: inout Hasher) { hasher.combine(key) }

  /// Nil if its source or kind is not one that this version can show.
  package var itemID: ItemID? { ItemID(text).flatMap { Kind.saveable.contains($0.kind) ? $0 : nil } }

  /// From Letterboxd's long link, which has the film's name in it.
  package var isLetterboxdPage: Bool { text.utf8.starts(with: "letterboxd:".utf8) }

  /// Made by Blossom from a row's name and year.
  package var isLocal: Bool { text.utf8.starts(with: "local:".utf8) }

  /// TheTVDB's id of a show, which no source describes, but each can look up.
  package var isTVDB: Bool { text.utf8.starts(with: "tvdb:tv:".utf8) }

  /// The source that gave out the id. It gives each title one, so two different ids from one issuer prove two titles.
  ///
  /// Two local ids may well be two spellings of one name. They prove a difference only if one is the other's `twin`.
  package var issuer: Substring.UTF8View {
    let end = UInt8(ascii: isLocal ? "-" : ":")
    return text.utf8.prefix { $0 != end }
  }
}

extension ItemID {
  /// The local id for another film of the same name and year, which `mark` tells apart from this one.
  package func twin(toldApartBy mark: String) -> ItemID {
    // Store 1 made these from Letterboxd's whole link, and importing the same file again must find them.
    let hash: UInt64 = mark.replacing("boxd:movie:", with: "https://boxd.it/").stableHash
    return ItemID(source, kind, "\(key.prefix { $0 != "-" })-\(String(hash, radix: 36))")
  }
}

extension [TitleID] {
  /// Reads the ids that a file gives for one title, and leaves out those that are not well formed.
  package init(written texts: [String]) {
    self = texts.prefix(TitleID.limitForOneTitle).compactMap(TitleID.init(written:))
  }

  /// The ids that a source gave, as against those that Blossom made from a name and a year.
  package var withoutLocal: [TitleID] { filter { !$0.isLocal } }

  package func overlaps(_ other: [TitleID]) -> Bool { contains(where: other.contains) }

  package func adding(_ more: [TitleID]) -> [TitleID] {
    more.reduce(into: self) { ids, id in
      if !ids.contains(id) { ids.append(id) }
    }
  }

  package func without(_ unwanted: [TitleID]) -> [TitleID] { filter { !unwanted.contains($0) } }
}
