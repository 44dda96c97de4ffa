import Platform

/// Finds an episode's number where no word marks it. `Apollo 13` is a film, so each rule needs some other sign.
extension NameReading {
  struct BareNumber {
    let index: Int
    let run: EpisodeNumbers.Run
    /// Three or four digits may be a season and an episode, unless the name is in the style of anime.
    var mayHoldSeason: Bool = false
  }

  private static let heights: Set<Int> = [480, 576, 720, 1080, 2160]
  /// These follow the number of a last episode.
  private static let lastWords: Set<String> = ["end", "fin", "final"]

  func bareNumber(isInSeason: Bool) -> BareNumber? {
    guard numbers.date == nil else { return nil }
    let all: [BareNumber] = candidates()
    if numbers.season != nil { return all.first { $0.index >= numbers.end } }
    let isAnime = words.hasReleaseGroup
    // What follows a film's year is no episode's number, unless it is written as one.
    let open: [BareNumber] = all.filter { isAnime || isInSeason || year == nil || isAfterYear($0) }
    if let found = open.first(where: { $0.index == first && opensName($0, isInSeason: isInSeason) }) { return found }
    let later: [BareNumber] = open.filter { $0.index > first }
    let afterHyphen: [BareNumber] = later.filter(followsHyphen)
    if let found = afterHyphen.first(where: standsAlone) ?? afterHyphen.first(where: isPadded) { return found }
    if let found = later.first(where: fillsBrackets) ?? later.last(where: isPadded) { return found }
    let outside: [BareNumber] = later.filter { words[$0.index].group == nil && words[$0.index].text.count > 1 }
    guard var last = outside.last(where: standsAlone) else { return nil }
    if isAnime { return if year == nil || isAfterYear(last) { last } else { nil } }
    let digits: Int = words[last.index].text.count
    let isBroadcast = ReleaseTags.isBroadcast(words)
    guard isInSeason || isBroadcast || last.run.episodes.count > 1 || digits == 3 && isWrittenByAProgram else {
      return nil
    }
    if let before = outside.last(where: { $0.run.end == last.index }), before.run.episodes == [last.run.episodes[0] - 1]
    {
      last = BareNumber(index: before.index, run: (before.run.episodes + last.run.episodes, last.run.end))
    }
    last.mayHoldSeason = last.run.episodes[0] % 100 > 0 && !words.words.contains("vostfr")
    return last
  }

  private var isWrittenByAProgram: Bool { isRelease || !words.pieces.dropFirst().contains { $0.gap.contains(" ") } }

  private func candidates() -> [BareNumber] {
    var found: [BareNumber] = []
    for index in words.pieces.indices.dropFirst(first) where index >= found.last?.run.end ?? 0 {
      guard words[index].startsWord, words[index].text.count <= 4, index != yearPlace,
        let run = EpisodeNumbers.run(at: index, in: words), words[run.end].startsWord
      else { continue }
      let number = BareNumber(index: index, run: run)
      let isYear = (1888...2099).contains(run.episodes[0])
      let isDecimal = words[index].gap == "." && words[index - 1].text.count == 1 && words[index - 1].number != nil
      guard !isYear, !isDecimal || isPadded(number),
        !(words[index].group != nil && Self.heights.contains(run.episodes[0])),
        index < tagStart || followsHyphen(number) && words[index].group == nil && words[tagStart].group != nil
      else { continue }
      found.append(number)
    }
    return found
  }

  private func opensName(_ number: BareNumber, isInSeason: Bool) -> Bool {
    let isWholeName = number.run.end >= tagStart
    if isInSeason { return isWholeName || isPadded(number) || words[number.run.end].gap.count > 1 || first == 0 }
    let gap: String = words[number.run.end].gap
    if words.hasReleaseGroup && gap == " - " && !candidates().dropFirst().contains(where: followsHyphen) { return true }
    return isPadded(number) && (isWholeName || gap.count > 1)
  }

  private func isAfterYear(_ number: BareNumber) -> Bool {
    guard let yearPlace else { return false }
    return number.index == yearPlace + 1 && words[number.index].text.count > 1 || number.run.episodes.count > 1
  }

  private func isPadded(_ number: BareNumber) -> Bool { words[number.index].hasLeadingZero }

  private func followsHyphen(_ number: BareNumber) -> Bool {
    let gap: String = words[number.index].gap
    return gap.count > 2 && gap.contains("-") && !gap.hasSuffix("-")
  }

  /// No word of a title follows it.
  private func standsAlone(_ number: BareNumber) -> Bool {
    let next: NameWords.Piece = words[number.run.end]
    return number.run.end >= tagStart || next.group != words[number.index].group
      || next.gap.count > 1 && next.gap.contains("-")
      || next.text == "v" || Self.lastWords.contains(next.text)
  }

  private func fillsBrackets(_ number: BareNumber) -> Bool {
    let piece: NameWords.Piece = words[number.index]
    let end: Int = if Self.lastWords.contains(words[number.run.end].text) { number.run.end + 1 } else { number.run.end }
    return words.isAloneInBrackets(number.index..<end) && piece.text.count > 1 && !piece.isInRoundBrackets
  }
}
