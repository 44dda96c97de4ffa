import Catalog
import Platform

/// What one file's or folder's name says by itself.
struct NameReading {
  private static let firstYear: Int = 1888
  private static let siteEndings: Set<String> = ["com", "org", "net", "info", "co", "tv", "cc", "ws"]
  private static let partWords: Set<String> = ["cd", "dvd", "disc", "disk", "part", "pt"]
  private static let specials: Set<String> = ["specials", "special"]

  let words: NameWords
  private(set) var name: String?
  private(set) var year: Int?
  private(set) var numbers: EpisodeNumbers
  private(set) var ids: [String: String] = [:]
  private(set) var part: Int?

  /// The first piece after any site's and group's name.
  let first: Int
  /// The first piece of a tag or an id, or else the end.
  private(set) var tagStart: Int
  private(set) var yearPlace: Int?
  /// The piece at which the title starts.
  private var titleStart: Int

  init(file: Substring, isInSeason: Bool, latestYear: Int) {
    self.init(file, latestYear: latestYear)
    if isFilmWithEpisodeInItsTitle { numbers = EpisodeNumbers(markedIn: words, from: words.pieces.count) }
    if numbers.episodes.isEmpty, let found = bareNumber(isInSeason: isInSeason) {
      numbers.take(found.run, from: found.index)
      if found.mayHoldSeason && numbers.season == nil { numbers.splitHundreds() }
    }
    if !numbers.namesEpisode && !isSeason { numbers.start = nil }
    readName()
  }

  init(folder: Substring, latestYear: Int) {
    self.init(folder, latestYear: latestYear)
    if words.words.count == 1 && Self.specials.contains(words.words[0]) {
      numbers.season = 0
    } else if words.words.count == 2, words.words[0] == "series", let season = words.bareNumber(at: 1) {
      numbers.season = season
    } else {
      readName()
    }
  }

  private init(_ text: Substring, latestYear: Int) {
    let words = NameWords(text)
    self.words = words
    let first: Int = Self.start(of: words)
    self.first = first
    titleStart = first
    numbers = EpisodeNumbers(markedIn: words, from: 0)
    let later: Range<Int> = min(first + 1, words.pieces.count)..<words.pieces.count
    tagStart = later.first { ReleaseTags.isCertain(at: $0, in: words) } ?? words.pieces.count
    readIDs()
    let possible: [Int] = later.filter { index in
      let isYear = words.bareNumber(at: index).map { $0 >= Self.firstYear && $0 <= latestYear } ?? false
      return isYear && (numbers.date == nil || words[index].number != numbers.date?.year || index < numbers.start ?? 0)
    }
    let limit: Int = min(tagStart, numbers.start ?? tagStart)
    let bracketed: Int? = possible.first { words.isAloneInBrackets($0..<$0 + 1) }
    let early: [Int] = possible.filter { $0 < limit }
    yearPlace = early.first { $0 == bracketed } ?? early.last ?? bracketed ?? possible.first
    // What follows an episode's number is that episode's year, or part of its name.
    if numbers.isCertain && numbers.season != nil && yearPlace ?? 0 >= numbers.end { yearPlace = nil }
    year = yearPlace.flatMap { words[$0].number }
  }

  /// Whether it has tags such as `1080p`.
  var isRelease: Bool { words.pieces.indices.contains { ReleaseTags.isCertain(at: $0, in: words) } }

  /// As `06.5`, which is a recap or a special that lies between two episodes. `5.1` is the sound.
  var isBetweenEpisodes: Bool {
    let after: NameWords.Piece = words[numbers.end]
    let isSound = words[numbers.end + 1].gap == "." && words[numbers.end + 1].text == "1"
    return numbers.namesEpisode && after.gap == "." && after.text == "5" && !isSound
  }

  /// A part's number after an episode's. It may be only the end of that episode's name.
  var partOfEpisode: Int? {
    let marks: [Int] = words.pieces.indices.dropFirst(numbers.end).filter { Self.partWords.contains(words[$0].text) }
    return marks.lazy.compactMap { words[$0 + 1].number }.last
  }

  /// It names a season and no episode. A film may have `Season 2` in its title, and its year then follows.
  var isSeason: Bool {
    guard numbers.season != nil, let start = numbers.start else { return false }
    return words[start].text == "s" || yearPlace ?? 0 < start
  }

  /// A hash, a group's abbreviation or a word such as `movie`, which no one would call a film.
  var isCryptic: Bool {
    guard let name else { return true }
    if ["movie", "film", "video", "main", "title"].contains(words[0].text) && words.words.count <= 2 { return true }
    return !name.contains(" ") && (name.contains("-") && name == name.lowercased() || words.pieces.count > 5)
  }

  /// As in `Star Saga Episode 4 The Return (1977)`. A show's year stands before the number.
  private var isFilmWithEpisodeInItsTitle: Bool {
    guard numbers.season == nil, numbers.isCertain, let start = numbers.start, start > first, !words.hasReleaseGroup,
      words[start].text == "episode" || words[start].gap.hasSuffix("#"), words[numbers.end - 1].text.count == 1
    else { return false }
    return (numbers.end..<max(numbers.end, tagStart)).contains { words.bareNumber(at: $0) ?? 0 >= Self.firstYear }
  }

  /// Passes over `[Group]`, `www.site.org -` and a day of release such as `240314`.
  private static func start(of words: NameWords) -> Int {
    var first = 0
    if let end = words.pieces.indices.prefix(10).dropFirst().first(where: { words[$0].gap.contains(" ") }),
      words[end].gap.contains("-"), words[0].text == "www" || words.pieces[1..<end].contains(where: isSiteEnding)
    {
      first = end
    }
    let isBracketed = words[first].group != nil && (!words[first].isInRoundBrackets || words[first].number == nil)
    if isBracketed, let end = words.pieces[first...].firstIndex(where: { $0.group == nil }),
      !words.pieces[first..<end].dropFirst().contains(where: { $0.hasLeadingZero && $0.group != words[first].group }),
      !ReleaseTags.isCertain(at: end, in: words)
    {
      first = end
    } else if isBracketed, let end = words.pieces[first...].firstIndex(where: { $0.group != words[first].group }) {
      first = end
    }
    if words.bareNumber(at: first) != nil && words[first].text.count == 6 && first + 1 < words.pieces.count {
      first += 1
    }
    return first
  }

  private static func isSiteEnding(_ piece: NameWords.Piece) -> Bool {
    piece.gap == "." && siteEndings.contains(piece.text)
  }

  /// `{tmdb-603}`, `[imdbid=tt0133093]` or just `tt0133093`.
  private mutating func readIDs() {
    for index in words.pieces.indices where words[index].startsWord {
      let site = String(words[index].text.prefix(4))
      var start: Int = index
      if words[index].text == "tt", (7...10).contains(words[index + 1].text.count), !words[index + 1].startsWord {
        ids["imdb"] = ids["imdb"] ?? "tt" + words[index + 1].text
        if words[index - 1].text.hasPrefix("imdb") { start -= 1 }
      } else if ["tmdb", "tvdb"].contains(site), [site, site + "id"].contains(words[index].text),
        let number = words.bareNumber(at: index + 1)
      {
        ids[site] = ids[site] ?? String(number)
      } else if words[index].text != "edition" || !words[index].gap.hasSuffix("{") {
        continue
      }
      tagStart = min(tagStart, start)
    }
  }

  private mutating func readName() {
    var end: Int = min(tagStart, yearPlace ?? tagStart)
    var isBeforeNumbers = false
    if let start = numbers.start, start >= first, start <= end {
      end = start
      isBeforeNumbers = true
    }
    if end == first && words.hasReleaseGroup && numbers.end > first && numbers.season == nil {
      // Some groups put the number first.
      titleStart = numbers.end
      end = max(titleStart, tagStart)
      isBeforeNumbers = false
    }
    if !numbers.namesEpisode { end = readPart(before: end) }
    guard titleStart < end else { return }
    if words.pieces[titleStart..<end].allSatisfy({ $0.group != nil }) {
      name = nameInBrackets(titleStart..<end)?.nonEmpty
      return
    }
    let isBeforeTags = end == tagStart && end < words.pieces.count && words[end].group == nil
    // Brackets at a title's end hold remarks, but a show's may tell it from another, as `(US)` does.
    let keepsRound = isBeforeNumbers && words[end].group != words[end - 1].group && words[end - 1].text != "tv"
    while words[end - 1].group != nil && !(keepsRound && words[end - 1].isInRoundBrackets) { end -= 1 }
    if !isBeforeNumbers { end = ReleaseTags.end(ofTitle: titleStart..<end, in: words, isBeforeTags: isBeforeTags) }
    name = words.title(titleStart..<end).nonEmpty
  }

  /// Returns where the title ends. `Part 2` is in many titles, so it counts only after the year or a hyphen.
  private mutating func readPart(before end: Int) -> Int {
    for index in words.pieces.indices.dropFirst(first).reversed() where Self.partWords.contains(words[index].text) {
      guard words[index].startsWord, words.endsWord(index + 1), let number = words[index + 1].number,
        (1...9).contains(number), !ReleaseTags.isCertain(at: index, in: words)
      else { continue }
      let isLast = index + 2 == words.pieces.count
      guard index > end || !words[index].text.hasPrefix("p") || isLast && !words[index + 1].startsWord else { continue }
      part = number
      return min(end, index)
    }
    return end
  }

  /// Some groups bracket everything, and may give the title in two scripts. Services know the Latin one best.
  private func nameInBrackets(_ range: Range<Int>) -> String? {
    let groups: [[Int]] = Dictionary(grouping: range) { words[$0].group }.values.sorted { $0[0] < $1[0] }
    for group in groups {
      let latin: [Int] = group.filter { words.word(at: $0).utf8.allSatisfy { $0 < 0x80 } }
      guard let start = latin.first, let last = latin.last, latin.contains(where: { words[$0].number == nil }) else {
        continue
      }
      return words.title(start..<last + 1)
    }
    return groups.last.flatMap { group in group.last.map { words.title(group[0]..<$0 + 1) } }
  }
}
