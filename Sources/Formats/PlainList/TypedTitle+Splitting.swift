import Catalog
import Library
import Platform

/// Finds where the name on a line ends, and which number is its year.
///
/// No rule can tell `Duel by Spielberg` from `Stand by Me`, so the matcher tries each `OtherReading` as well.
extension TypedTitle {
  /// Only brackets can make a year of any other number, so `Blade Runner 2049` keeps its name.
  private static let likelyYears: ClosedRange<Int> = 1888...Day(localAt: Date()).year + 4
  private static let separators: String = "-–—,;|/:"
  /// A year after one of these belongs to the name, as in `Class of 1984`.
  private static let wordsBeforeYears: Set<String> = [
    "of", "in", "since", "until", "year", "summer", "anno", "annee", "jahr", "ano", "del", "de",
  ]
  /// Those that stay in lower case in a subtitle.
  private static let smallWords: Set<String> = [
    "with", "from", "into", "over", "upon", "about", "versus", "eine", "einer", "eines", "dans", "pour", "avec",
    "della", "delle", "degli", "para", "voor",
  ]

  /// Markup has said where the name ends, though the year may be inside it.
  mutating func split(name setApart: String, from rest: String) {
    name = setApart
    if let inside = Self.bracketedYear(in: setApart[...]), !inside.before.isEmpty {
      take(inside)
      add(remark: rest[...])
      return
    }
    // A trailing year must follow a name, so the letter x stands in for the one that was set apart.
    let named: Substring = ("x " + rest)[...]
    guard let after = Self.bracketedYear(in: rest[...]) ?? Self.trailingYear(in: named, isNameKnown: true) else {
      return add(remark: rest[...])
    }
    year = after.year
    isYearSetOff = true
    var before: Substring = after.before
    if before.hasPrefix("x") && !rest.hasPrefix("x") { before.removeFirst() }
    add(remark: before)
    for remark in after.remarks { add(remark: remark) }
  }

  mutating func split(_ line: String, habits: Habits) {
    name = line
    var later: [Substring] = []
    let text: Substring = line[...]
    if line.utf8.count(where: \.isDigit) >= 4,
      let found = Self.bracketedYear(in: text) ?? Self.trailingYear(in: text, isNameKnown: false)
        ?? Self.leadingYear(in: text, habits: habits)
    {
      name = Self.withoutSeparators(found.before)
      year = found.year
      isYearSetOff = found.isSetOff
      later = found.remarks
      if name.isEmpty, let after = later.popLast() { name = Self.withoutSeparators(after) }
    }
    // A dash before the year is most often part of the name, as in `Mission: Impossible - Fallout (2018)`.
    let isClosedByYear = year != nil && !line.drop { $0 == "(" || $0 == "[" }.hasPrefix(String(year ?? 0))
    while let remark = takeLastRemark(habits: habits, isClosedByYear: isClosedByYear) { later.insert(remark, at: 0) }
    for remark in later { add(remark: remark) }
  }

  private struct FoundYear {
    let before: Substring
    let year: Int
    var remarks: [Substring]
    var isSetOff: Bool = true
  }

  private mutating func take(_ found: FoundYear) {
    name = Self.withoutSeparators(found.before)
    year = found.year
    isYearSetOff = found.isSetOff
    for remark in found.remarks { add(remark: remark) }
  }

  /// Those at the start stay unless a space follows them, and so does the last dash of `-30-`.
  private static func withoutSeparators(_ text: Substring) -> String {
    var rest: Substring = text.drop { $0 == " " }
    if let first = rest.first, separators.contains(first), rest.dropFirst().first == " " { rest = rest.dropFirst(2) }
    while let last = rest.last, " ,;|:".contains(last) || separators.contains(last) && rest.dropLast().last == " " {
      rest.removeLast()
    }
    return String(rest)
  }

  /// Each number of four digits that is no part of a longer word or of a date.
  private static func numbers(in text: Substring) -> [(value: Int, before: Substring, after: Substring)] {
    text.split { !$0.isNumber && !$0.isLetter }.compactMap { word in
      guard word.count == 4, let value = Int(word), ImportRow.years.contains(value) else { return nil }
      let before: Substring = text[..<word.startIndex]
      let after: Substring = text[word.endIndex...]
      let endsDate = before.last.map("-./–".contains) == true && before.dropLast().last?.isNumber == true
      let startsDate = Day(String(text[word.startIndex...].prefix(10))) != nil
      if endsDate || startsDate { return nil }
      return (value, before, withoutEndOfSpan(after))
    }
  }

  /// A series has its years as `2008–2013` or `2008–`.
  private static func withoutEndOfSpan(_ text: Substring) -> Substring {
    guard let dash = text.drop(while: { $0 == " " }).first, "-–—".contains(dash) else { return text }
    let rest: Substring = text.drop(while: " -–—".contains)
    let digits = rest.prefix(while: \.isNumber).count
    let after: Substring = rest.dropFirst(digits)
    let isSpan: Bool =
      text.first == dash && (digits == 2 || digits == 4) || [0, 4].contains(digits) && after.first == ")"
    return isSpan ? after : text
  }

  /// `Heat (1995)`, `Arrival (2016, Villeneuve)`, `Dark [TV series 2017–2020]`.
  private static func bracketedYear(in text: Substring) -> FoundYear? {
    for index in text.indices where text[index] == "(" || text[index] == "[" {
      let close: Character = text[index] == "(" ? ")" : "]"
      guard let inner = MarkedText.enclosed(in: text[index...], by: text[index], close),
        let number = numbers(in: text[inner.startIndex...inner.endIndex]).first
      else { continue }
      let lead = String(number.before)
      // In `(seen in 2019)` it is not the film's year.
      guard lead.trimmed.hasSuffix(",") || !isAboutViewing(lead) else { continue }
      let after: Substring = text[inner.endIndex...].dropFirst()
      return FoundYear(
        before: text[..<index], year: number.value, remarks: [number.before, number.after.dropLast(), after])
    }
    return nil
  }

  private static func isAboutViewing(_ text: String) -> Bool {
    text.foldedWords.suffix(3).contains { WrittenStatus($0)?.isWatched == true || $0 == "saw" }
      || WrittenDate("1 \(text.foldedWords.last ?? "") 2000") != nil
  }

  /// `Heat, 1995`, `Psycho 1960`, `Fargo - 1996 - Coen brothers`.
  private static func trailingYear(in text: Substring, isNameKnown: Bool) -> FoundYear? {
    for number in numbers(in: text) where likelyYears.contains(number.value) {
      let before = String(number.before).trimmed
      let after = String(number.after).trimmed
      guard let mark = before.last else { continue }
      let endsHere: Bool =
        after.first.map { separators.contains($0) || "([#".contains($0) } ?? true
        || after.hasPrefix("by ") || WrittenRating(after)?.scale != nil
      let isSetOff = separators.contains(mark) && (mark != "-" || before.dropLast().last == " ")
      guard endsHere || isNameKnown, isSetOff || number.before.last == " " else { continue }
      if !isSetOff {
        guard !wordsBeforeYears.contains(before.foldedWords.last ?? "") || before.count < 4 else { continue }
        let tail: String = before.split(whereSeparator: "-–—,;(".contains).dropFirst().last.map(String.init) ?? ""
        guard !isAboutViewing(isNameKnown ? before : tail) else { continue }
      }
      return FoundYear(before: number.before, year: number.value, remarks: [number.after], isSetOff: isSetOff)
    }
    return nil
  }

  /// `1975 - Jaws`, `1975 Jaws`.
  private static func leadingYear(in text: Substring, habits: Habits) -> FoundYear? {
    guard let number = numbers(in: text).first, number.before.isEmpty, likelyYears.contains(number.value),
      let mark = number.after.first, (separators + " .)").contains(mark)
    else { return nil }
    let rest: Substring = number.after.drop(while: (separators + " .)").contains)
    guard !rest.isEmpty, !rest.hasPrefix("by "), !rest.hasPrefix("("), !isPlainlyARemark(String(rest)) else {
      return nil
    }
    // A name may start with a number, before its subtitle or a remark.
    let mayBeName = mark == ":" || rest.first?.isLowercase == true
    guard habits.hasLeadingYears || !mayBeName else { return nil }
    let isSetOff = number.after.count - rest.count > 1 || mark != " "
    return FoundYear(before: rest, year: number.value, remarks: [], isSetOff: isSetOff)
  }

  /// Takes one remark off the end of the name.
  private mutating func takeLastRemark(habits: Habits, isClosedByYear: Bool) -> Substring? {
    let text = name
    func cut(at index: String.Index) -> Substring? {
      guard let head = Self.withoutSeparators(text[..<index]).nonEmpty else { return nil }
      name = head
      return text[index...]
    }
    guard let space = text.lastIndex(of: " ") else { return nil }
    if Self.isRatingOrTag(String(text[space...].dropFirst())) { return cut(at: space) }
    if !habits.isAsInStore2, let word = text.ranges(of: " watched ").last, Day(String(text[word.upperBound...])) != nil
    {
      return cut(at: word.lowerBound)
    }
    if text.hasSuffix(")"), let open = text.lastIndex(of: "(") {
      let inner: String = Self.bare(text[open...])
      if Self.isPlainlyARemark(inner) || !isClosedByYear && Self.readsAsSentence(inner) { return cut(at: open) }
    }
    for mark in [" - ", " – ", " — ", " -- ", " | ", "; ", ", "] where text.contains(mark.dropLast().last ?? " ") {
      guard let range = text.ranges(of: mark).last else { continue }
      let tail = String(text[range.upperBound...])
      let isUsual = habits.hasDashedRemarks && mark.first == " " && !text.contains(":")
      let isLikely = !isClosedByYear && mark != ", " && (isUsual || Self.readsAsSentence(tail))
      if isLikely || Self.isPlainlyARemark(tail) { return cut(at: range.lowerBound) }
    }
    for mark in [" directed by ", " dir. ", " by "] where text.contains("by ") || text.contains("dir. ") {
      guard let range = text.ranges(of: mark).last else { continue }
      if mark != " by " || habits.hasCredits && Self.isFullName(text[range.upperBound...]) {
        return cut(at: range.lowerBound)
      }
    }
    return nil
  }

  private static func isFullName(_ text: Substring) -> Bool {
    let isPhrase = ["Your ", "My ", "Any ", "The "].contains(where: text.hasPrefix)
    return text.contains(" ") && text.first?.isUppercase == true && !isPhrase
  }

  /// Such as `8/10` or `#horror`, but not the `9/11` or `#1` that ends a name.
  private static func isRatingOrTag(_ word: String) -> Bool {
    if word.hasPrefix("#") { return word.dropFirst().first?.isLetter == true }
    guard let written = WrittenRating(word), word.first != "*" else { return false }
    return [5, 10].contains(written.scale)
  }

  /// No name of a title ends like this.
  private static func isPlainlyARemark(_ text: String) -> Bool {
    if text.count == 10 && Day(text) != nil { return true }
    if WrittenRating(text)?.scale != nil || text.hasPrefix("dir. ") { return true }
    if WrittenKind.isKind(text) || text.hasPrefix("by ") { return true }
    guard let status = WrittenStatus(String(text.prefix { !$0.isNumber })) else { return false }
    return status == .watched || text.first?.isLowercase == true || text.contains(" ")
  }

  /// A subtitle has capitals where a remark has none.
  private static func readsAsSentence(_ text: String) -> Bool {
    let words: [Substring] = text.split(separator: " ")
    if words.first?.first?.isLowercase == true { return true }
    return words.contains {
      $0.count > 3 && $0.first?.isLowercase == true && !smallWords.contains(String($0))
    }
  }
}
