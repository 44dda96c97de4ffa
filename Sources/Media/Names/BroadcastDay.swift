import Catalog

/// Reads the day by which a daily show's episodes go.
enum BroadcastDay {
  private static let years: ClosedRange<Int> = 1930...2099

  /// `2024.03.14`, `20240314`, `14-03-2024`, `14th Mar 2024` or `March 14, 2024`, if one starts at this piece.
  static func read(at index: Int, in name: NameWords) -> Day? {
    guard name[index].startsWord else { return nil }
    if let digits = name.bareNumber(at: index), name[index].text.count == 8 {
      // In brackets it is a checksum, and before a time it is a camera's name for a home video.
      let isBeforeTime = name[index + 1].number != nil && name[index + 1].text.count == 6
      guard name[index].group == nil, !isBeforeTime else { return nil }
      return day(digits / 10_000, digits / 100 % 100, digits % 100)
    }
    let isEven = name[index + 1].gap == name[index + 2].gap && name[index + 1].text.count == 2
    if let one = name.bareNumber(at: index), let two = name.bareNumber(at: index + 1),
      let three = name.bareNumber(at: index + 2), isEven
    {
      if name[index + 2].text.count == 2 { return day(one, two, three) ?? day(one, three, two) }
      return if name[index].text.count == 2 { day(three, two, one) ?? day(three, one, two) } else { nil }
    }
    let monthFirst: Int? = month(name[index].text)
    let place: Int = if monthFirst == nil { index } else { index + 1 }
    var next: Int = place + 1
    if ["st", "nd", "rd", "th"].contains(name[next].text) { next += 1 }
    guard let number = name[place].number, let month = monthFirst ?? month(name[next].text) else { return nil }
    return name[monthFirst == nil ? next + 1 : next].number.flatMap { day($0, month, number) }
  }

  private static func month(_ word: String) -> Int? {
    guard word.utf8.count >= 3 else { return nil }
    return Day.monthNames.firstIndex { $0 == word || word.utf8.count == 3 && $0.hasPrefix(word) }.map { $0 + 1 }
  }

  private static func day(_ year: Int, _ month: Int, _ day: Int) -> Day? {
    if years.contains(year) { Day(year: year, month: month, day: day) } else { nil }
  }
}
