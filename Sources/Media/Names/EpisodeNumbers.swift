import Catalog
import Platform

/// The season, episodes and day that a name gives.
struct EpisodeNumbers {
  /// Episodes, and the piece after the last of them.
  typealias Run = (episodes: [Int], end: Int)

  private static let seasonWords: Set<String> = [
    "s", "se", "season", "saison", "staffel", "temporada", "temp", "tem", "stagione", "seizoen", "sezon", "sæson",
    "säsong", "сезон",
  ]
  private static let episodeWords: Set<String> = [
    "e", "ep", "eps", "episode", "episodes", "épisode", "episodio", "episódio", "folge", "afl", "aflevering", "odcinek",
    "cap", "capitulo", "capítulo", "серия",
  ]
  /// These follow their number.
  private static let episodeUnits: [String] = ["話", "话", "集", "화", "bölüm", "bolum", "blm", "серия"]
  /// No file holds more, so a larger number is something else.
  private static let longestRun: Int = 30

  var season: Int?
  var episodes: [Int] = []
  var absolute: [Int] = []
  var date: Day?
  /// The first piece that is part of any of them.
  var start: Int?
  /// The piece after the episodes, or else after the season.
  var end: Int = 0
  /// A word or a letter says that the number is an episode's.
  var isCertain: Bool = false

  var namesEpisode: Bool { !episodes.isEmpty || date != nil }

  /// Reads what is marked, as in `S01E02`, `1x02`, `Episode 2` and `2024-03-14`, from the piece `first` on.
  init(markedIn name: NameWords, from first: Int) {
    let indices: Range<Int> = first..<max(first, name.pieces.count)
    if !indices.contains(where: { readBoth(at: $0, in: name) }) {
      _ = indices.contains { readSeason(at: $0, in: name) }
      _ = indices.contains { readEpisode(at: $0, in: name) }
    }
    for index in indices {
      guard let day = BroadcastDay.read(at: index, in: name) else { continue }
      date = day
      start = min(index, start ?? index)
      break
    }
  }

  /// Takes a run that starts at a piece.
  mutating func take(_ run: Run, from index: Int) {
    episodes = run.episodes
    end = run.end
    start = min(index, start ?? index)
  }

  /// Reads `102` as the second episode of the first season.
  mutating func splitHundreds() {
    guard let first = episodes.first, first >= 100, episodes.allSatisfy({ $0 / 100 == first / 100 }) else { return }
    season = first / 100
    episodes = episodes.map { $0 % 100 }
  }

  /// Reads `03`, `03v2`, `03-04`, `03E04`, `03 - 1x04` and the like. Nil if the number is part of some other word.
  static func run(at index: Int, in name: NameWords) -> Run? {
    guard let first = name[index].number, name[index].text.count <= 5 else { return nil }
    var last: Int = first
    var end: Int = afterVersion(index + 1, in: name)
    while let next = nextNumber(after: end, in: name), let number = name[next].number {
      let after: Int = afterVersion(next + 1, in: name)
      let isWhole = name[after].startsWord || nextNumber(after: after, in: name) != nil
      guard isWhole, number >= last, number - first <= longestRun else { break }
      last = number
      end = after
    }
    return (Array(first...last), end)
  }

  private static func afterVersion(_ index: Int, in name: NameWords) -> Int {
    if name[index].text == "v" && name[index + 1].number != nil && !name[index + 1].startsWord {
      index + 2
    } else {
      index
    }
  }

  /// Where the number of a further episode is, if one follows.
  private static func nextNumber(after index: Int, in name: NameWords) -> Int? {
    var position: Int = index
    if name[position].text == "s" && name[position + 1].number != nil { position += 2 }
    if name[position].number != nil && name[position + 1].text == "x" && !name.endsWord(position) { position += 1 }
    let marker: String = name[position].text
    if ["e", "ep", "x", "xe"].contains(marker), name[position + 1].number != nil, !name.endsWord(position) {
      return if ReleaseTags.isCertain(at: position, in: name) { nil } else { position + 1 }
    }
    let isJoined = ["-", "_", "+", "&", "~", " & ", "_&_", ".&."].contains(name[index].gap)
    return if isJoined && name[index].number != nil { index } else { nil }
  }

  // Each of these three returns whether it found what it reads.

  private mutating func readBoth(at index: Int, in name: NameWords) -> Bool {
    var number: Int = index
    if Self.seasonWords.contains(name[index].text) {
      number += 1
      let marker: String = name[number + 1].text
      let isMarked = Self.episodeWords.contains(marker) || marker == "x" || marker == "xe"
      guard isMarked, !marker.hasPrefix("cap"), !ReleaseTags.isCertain(at: number + 1, in: name) else { return false }
      // A random name may have the same inside it.
      guard name[index].startsWord || marker == "e" && name.endsWord(number + 2) else { return false }
    } else {
      guard name[index].startsWord, name[index + 1].text == "x", name[index + 1].gap == name[index + 2].gap,
        name[index].text.count <= 2 || name[index].number ?? 0 > 1900, name[index + 2].text.count <= 3,
        name[index + 2].number ?? 0 < 240 || name[index].number ?? 0 < 100,
        !["264", "265"].contains(name[index + 2].text)
      else { return false }
    }
    guard let found = name[number].number, found < 10_000, let run = Self.run(at: number + 2, in: name) else {
      return false
    }
    season = found
    isCertain = true
    take(
      run, from: Self.episodeWords.contains(name.word(at: index - 1)) && name[index - 1].text != "e" ? index - 1 : index
    )
    readAbsolute(at: end, in: name)
    if absolute.isEmpty { readAbsolute(before: index, in: name) }
    return true
  }

  /// Some names give both counts, as in `S16E03 - 313 - Name`.
  private mutating func readAbsolute(at index: Int, in name: NameWords) {
    guard name[index].text.count == 3, name[index].startsWord, let run = Self.run(at: index, in: name),
      run.episodes.count == episodes.count, name[run.end].startsWord,
      episodes.count > 1 || name[run.end].gap == " - " || name.isAloneInBrackets(index..<run.end)
    else { return }
    absolute = run.episodes
  }

  /// As in `Name - 313 (S16E03)`.
  private mutating func readAbsolute(before mark: Int, in name: NameWords) {
    let index: Int = mark - min(episodes.count, 2)
    guard index > 0, name[index].startsWord, let run = Self.run(at: index, in: name), run.end == mark,
      run.episodes.count == episodes.count, run.episodes[0] < 1888, episodes.count > 1 || name[index].gap == " - "
    else { return }
    absolute = run.episodes
    start = index
  }

  private mutating func readSeason(at index: Int, in name: NameWords) -> Bool {
    let piece: NameWords.Piece = name[index]
    let next: NameWords.Piece = name[index + 1]
    guard piece.startsWord else { return false }
    if Self.seasonWords.contains(piece.text), next.number ?? .max < 10_000, name.endsWord(index + 1),
      piece.text.count > 2 || !next.startsWord
    {
      (season, end) = (next.number, index + 2)
    } else if piece.number != nil && ["st", "nd", "rd", "th"].contains(next.text) && name[index + 2].text == "season" {
      (season, end) = (piece.number, index + 3)
    } else if piece.text == "第" && next.number != nil && ["期", "季"].contains(name[index + 2].text) {
      (season, end) = (next.number, index + 3)
    } else {
      return false
    }
    start = index
    return true
  }

  private mutating func readEpisode(at index: Int, in name: NameWords) -> Bool {
    let piece: NameWords.Piece = name[index]
    let next: NameWords.Piece = name[index + 1]
    guard piece.startsWord else { return false }
    if Self.episodeWords.contains(piece.text) || piece.text == "第" {
      // A lone `e` is a word in several languages, and starts many a checksum.
      let isLetterAlone = piece.text == "e" && (next.startsWord || next.text.count == 1 || next.text.count > 4)
      guard !isLetterAlone, !["期", "季"].contains(name[index + 2].text), let run = Self.run(at: index + 1, in: name),
        name[run.end].startsWord || piece.text == "第"
      else { return false }
      take(run, from: index)
      if piece.text.hasPrefix("cap") { splitHundreds() }
    } else if let run = Self.run(at: index, in: name), piece.gap.hasSuffix("#") || Self.isCounted(run, in: name) {
      take(run, from: index)
    } else {
      return false
    }
    isCertain = true
    return true
  }

  /// As in `3 of 24` and `3話`.
  private static func isCounted(_ run: Run, in name: NameWords) -> Bool {
    let after: String = name[run.end].text
    if after == "of", let total = name[run.end + 1].number { return total >= run.episodes[0] && total < 1000 }
    return episodeUnits.contains(after)
  }
}
