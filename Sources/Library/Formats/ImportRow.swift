import Catalog
import Platform

/// One title as a file gives it.
struct ImportRow: Equatable, Sendable {
  static let years: ClosedRange<Int> = 1800...2200
  static let nameLimit: Int = 1000

  @CompactItem var item: Item
  var added: Date?
  var viewings: [ImportedViewing] = []
  var rating: Int?
  var watchAgain: Bool = false
  /// From a list without years, where a name is taken to mean the one saved title that has it.
  var isBareName: Bool = false
  /// One of the rows that a diary has for a film, each with the rating of that day.
  var isDiaryEntry: Bool = false
  /// Ids from sources that an `Item` cannot name, such as Letterboxd's link.
  var otherIDs: [TitleID] = []
  /// What an export remembers of a guess.
  var guess: ExportedGuess?

  var isWatched: Bool { !viewings.isEmpty }

  /// The day of its latest viewing, where the file really gives one.
  var watchedOn: Day? { viewings.filter { !$0.isDayAStandIn }.compactMap(\.day).max() }

  /// The ids that the file vouches for.
  var provenIDs: [TitleID] { item.titleIDs.adding(otherIDs).without(guess?.titleIDs ?? []) }
}

/// One viewing as a file gives it.
struct ImportedViewing: Equatable, Sendable {
  var day: Day?
  /// The day is only when it was logged or rated, so it counts only if no other viewing is known.
  var isDayAStandIn: Bool = false
  /// How many viewings of this title on this day come before it in the file.
  var repetition: Int = 0
  var rating: Int?
}

extension Item {
  /// A row's item, under its first id or else a local one that is the same at each import. Nil with no name or id.
  init?(importedName name: String, year: Int?, kind: Kind, ids: [ItemID]) {
    guard let name = name.nonEmpty ?? ids.first(where: { $0.source != .local })?.key else { return nil }
    let id: ItemID = ids.first ?? ItemID(.local, kind, String("\(name.folded)\n\(year ?? 0)".stableHash, radix: 36))
    self.init(id: id, name: name, year: year)
    aliases = ids.dropFirst().filter { $0 != id }
  }
}

extension ItemID {
  /// Reads `tt0133093`, a link to IMDb or TMDB, or one of Blossom's own ids.
  init?(imported text: String, kind: Kind) {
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

  init?(tmdbNumber text: String, kind: Kind) {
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

extension UInt8 {
  var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}

extension String {
  /// As a name should be stored: one line, without spaces of any width around it.
  var tidied: String { utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? self : singleLine.trimmed }
}
