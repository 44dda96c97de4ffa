import Catalog
import Platform

/// What one of Netflix's titles says by itself. It joins a show, a season and an episode with colons, as films do too.
enum NetflixTitle: Equatable {
  case film
  case episode(show: String, EpisodeReference)
  /// Such as `Dark: Secrets` or `Thor: Ragnarok`.
  case either(show: String, name: String)

  init(_ title: String) {
    let ending: (rest: String, number: Int?) = Self.splittingEpisodeNumber(from: title)
    let pieces: [Substring] = Self.pieces(of: ending.rest)
    guard pieces.count > 1, let last = pieces.last else {
      if let number = ending.number {
        self = .episode(show: ending.rest, EpisodeReference(season: 1, number: number))
      } else {
        self = .film
      }
      return
    }
    let number: Int? = ending.number ?? NetflixWords.episode(in: last)
    let inner: Range<Int> = 1..<pieces.count - 1
    if let found = inner.lazy.compactMap({ Self.season(at: $0, of: pieces) }).first {
      var episode = EpisodeReference(season: found.season, named: Self.joined(pieces[(found.index + 1)...]))
      // A second part of a season may count its episodes from 1 again.
      let isLaterPart = found.index + 2 < pieces.count && NetflixWords.part(in: pieces[found.index + 1]) ?? 1 > 1
      if let number, !isLaterPart { episode = EpisodeReference(season: found.season, number: number) }
      self = .episode(show: Self.joined(pieces[..<found.index]), episode)
    } else if let index = inner.first(where: { NetflixWords.part(in: pieces[$0]) != nil }) {
      self.init(pieces, partAt: index, number: number)
    } else if let number {
      self.init(pieces, number: number)
    } else {
      self = .either(show: String(pieces[0]), name: Self.joined(pieces[1...]))
    }
  }

  /// The name that stands before a final `(Episode 4)`.
  static func episodeName(in title: String) -> String {
    let ending: (rest: String, number: Int?) = splittingEpisodeNumber(from: title)
    guard ending.number != nil else { return "" }
    let pieces: [Substring] = pieces(of: ending.rest)
    let season: Int? = (1..<max(1, pieces.count - 1)).first { Self.season(at: $0, of: pieces) != nil }
    return joined(pieces.dropFirst((season ?? max(0, pieces.count - 2)) + 1))
  }

  /// The title without a final `(Episode 4)`, and with plain colons.
  static func plain(_ title: String) -> String { joined(pieces(of: splittingEpisodeNumber(from: title).rest)[...]) }

  /// What store 2 made of a title with `Capítulo` or `Seri`, which it did not know. Nil for any other.
  static func formerEpisode(in title: String, inSeason season: Int) -> EpisodeReference? {
    let pieces: [Substring] = pieces(of: title)
    if pieces.count > 2, String(pieces[1]).folded.hasPrefix("seri ") {
      return EpisodeReference(season: 0, named: joined(pieces[1...]))
    }
    guard let last = pieces.last, String(last).folded.contains("capitulo") else { return nil }
    return EpisodeReference(season: pieces.count > 2 ? season : 0, named: String(last))
  }

  /// French puts a space before the colon.
  private static func pieces(of title: String) -> [Substring] {
    title.replacing("：", with: ": ").split(separator: ": ", omittingEmptySubsequences: false).map {
      String($0).trimmed[...]
    }
  }

  /// Only a first part is sure to be the season of its number.
  private init(_ pieces: [Substring], partAt index: Int, number: Int?) {
    let show: String = Self.joined(pieces[..<index])
    var name: String = Self.joined(pieces[(index + 1)...])
    if NetflixWords.episode(in: name[...]) != nil { name = Self.joined(pieces[index...]) }
    guard let number else {
      self = .either(show: show, name: name)
      return
    }
    if NetflixWords.part(in: pieces[index]) == 1 {
      self = .episode(show: show, EpisodeReference(season: 1, number: number))
    } else {
      self = .episode(show: show, EpisodeReference(season: 0, named: name))
    }
  }

  /// Netflix leaves the season out where a show has only one, and gives some seasons a name in place of a number.
  private init(_ pieces: [Substring], number: Int) {
    if pieces.count == 2 || pieces.last.flatMap(NetflixWords.episode) != nil {
      self = .episode(show: Self.joined(pieces.dropLast()), EpisodeReference(season: 1, number: number))
    } else {
      self = .episode(show: String(pieces[0]), EpisodeReference(season: 0, named: Self.joined(pieces[2...])))
    }
  }

  /// Also where the season is named after the show, as in `Stranger Things: Stranger Things 4: …`.
  private static func season(at index: Int, of pieces: [Substring]) -> (index: Int, season: Int)? {
    if let season = NetflixWords.season(in: pieces[index]) { return (index, season) }
    guard index == 1, !pieces[0].isEmpty, pieces[1].hasPrefix(pieces[0]) else { return nil }
    let rest: String = String(pieces[1].dropFirst(pieces[0].count)).trimmed
    if rest.isEmpty { return (index, 1) }
    guard let season = UInt8(rest) else { return nil }
    return (index, Int(season))
  }

  /// Takes off a final `(Episode 4)`.
  private static func splittingEpisodeNumber(from title: String) -> (rest: String, number: Int?) {
    guard title.hasSuffix(")"), let start = title.lastIndex(of: "("),
      let number = NetflixWords.episode(in: title[start...])
    else { return (title, nil) }
    return (String(title[..<start]).trimmed, number)
  }

  private static func joined(_ pieces: ArraySlice<Substring>) -> String { pieces.joined(separator: ": ") }
}
