import Catalog
import Platform

extension Item {
  /// A row's item, under its first id or else a local one that is the same at each import. Nil with no name or id.
  package init?(importedName name: String, year: Int?, kind: Kind, ids: [ItemID]) {
    guard let name = name.nonEmpty ?? ids.first(where: { $0.source != .local })?.key else { return nil }
    let id: ItemID = ids.first ?? ItemID(.local, kind, String("\(name.folded)\n\(year ?? 0)".stableHash, radix: 36))
    self.init(id: id, name: name, year: year)
    aliases = ids.dropFirst().filter { $0 != id }
  }
}

extension ItemID {
  /// Reads `tt0133093`, a link to IMDb or TMDB, or one of Blossom's own ids.
  package init?(imported text: String, kind: Kind) {
    if text.utf8.starts(with: "tt".utf8) || text.utf8.starts(with: "TT".utf8) {
      guard (9...12).contains(text.utf8.count), text.utf8.dropFirst(2).allSatisfy(\.isDigit) else { return nil }
      self.init(.imdb, kind, text.lowercased())
    } else if text.utf8.contains(UInt8(ascii: "/")) {
      self.init(importedLink: text, kind: kind)
    } else {
      guard let id = ItemID(text), Kind.saveable.contains(id.kind) else { return nil }
      self = id
    }
  }

  package init?(tmdbNumber text: String, kind: Kind) {
    guard let number = UInt32(text), number > 0 else { return nil }
    self.init(.tmdb, kind, String(number))
  }

  private init?(importedLink link: String, kind: Kind) {
    let parts: [String] = link.utf8.split { "/?#".utf8.contains($0) }.map { String(decoding: $0, as: UTF8.self) }
    func isOn(_ site: String) -> Bool { parts.prefix(2).contains { $0 == site || $0.hasSuffix("." + site) } }
    if isOn("imdb.com"), let key = parts.first(where: { $0.hasPrefix("tt") }) {
      self.init(imported: key, kind: kind)
    } else if isOn("themoviedb.org"), let index = parts.firstIndex(where: { $0 == "movie" || $0 == "tv" }) {
      let number = String(parts[safe: index + 1]?.prefix { $0 != "-" } ?? "")
      self.init(tmdbNumber: number, kind: parts[index] == "tv" ? .tv : .movie)
    } else {
      return nil
    }
  }
}
