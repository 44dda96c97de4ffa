import Catalog
import Platform

/// Another way to part what a person typed into a name, a year and a credit.
struct OtherReading {
  private static let creditMarks: [String] = [" by ", " - ", " – ", " — ", " -- ", " | ", "; ", ", ", " ("]

  let item: Item
  /// What followed the name, if this reading takes that for its maker's name.
  var credit: String?

  /// `1975: Jaws` as a year and a name, and `Jaws by Spielberg` as a name and a credit.
  static func shortening(_ item: Item) -> [OtherReading] {
    let text: String = item.name
    var readings: [OtherReading] = []
    if item.year == nil, let year = Int(text.prefix(4)), ImportRow.years.contains(year) {
      let rest: Substring = text.dropFirst(4).drop { $0.isWhitespace || $0.isPunctuation }
      if rest.count + 4 < text.count { readings += reading(item, as: String(rest), year: year) }
    }
    let marks: [Range<String.Index>] = creditMarks.compactMap { text.ranges(of: $0).last }
    guard let mark = marks.max(by: { $0.lowerBound < $1.lowerBound }) else { return readings }
    let credit = String(text[mark.upperBound...].prefix { $0 != ")" })
    guard (1...4).contains(credit.foldedWords.count), !credit.contains(where: \.isNumber) else { return readings }
    return readings + reading(item, as: String(text[..<mark.lowerBound]), year: item.year, credit: credit)
  }

  /// The year as a part of the name, at either end.
  static func lengthening(_ item: Item) -> [OtherReading] {
    guard let year = item.year else { return [] }
    return ["\(item.name) \(year)", "\(year) \(item.name)", "\(year): \(item.name)"].flatMap {
      reading(item, as: $0, year: nil)
    }
  }

  /// Whether the credit has the surname of one of these, as `the Coen brothers` and `the Coens` have.
  func credits(_ makers: [String]) -> Bool {
    let words: [String] = credit?.foldedWords ?? []
    return makers.compactMap(\.foldedWords.last).contains { words.contains($0) || words.contains($0 + "s") }
  }

  /// Whether one of these notes has a line that is no more than the credit.
  func isCredited(in notes: [String]) -> Bool {
    notes.flatMap { $0.split(separator: "\n") }.contains { String($0.trimmingPrefix("by ")) == credit }
  }

  private static func reading(_ item: Item, as name: String, year: Int?, credit: String? = nil) -> [OtherReading] {
    guard let other = Item(importedName: name, year: year, kind: item.kind, ids: []) else { return [] }
    return [OtherReading(item: other, credit: credit)]
  }
}
