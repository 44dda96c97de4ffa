import Catalog
import Platform

/// The file that some viewings came from, where they have no id that would outlast a change of day.
struct EarlierImport: Hashable {
  /// The records of one import are created within a few milliseconds, and so share all but these bits of their times.
  static let momentShift: Int = 18

  /// Nil for store 2.
  let witness: String?
  let source: ViewingSource?
  /// Only for store 2, whose file's name may not be known.
  let moment: Int?

  /// Whether it had this file's name, but for the ending and for what copying adds, as in `films (1).csv`.
  func isNamed(like other: ViewingSource?, of teller: String) -> Bool {
    guard let own = source?.fileName, let name = other?.fileName else { return false }
    // A person's `2023.csv` is not their `2024.csv`, but a service puts the day of export in the name.
    let isPersons = teller == Origin.ownFile
    return own == name || Self.stem(of: own, keepingDates: isPersons) == Self.stem(of: name, keepingDates: isPersons)
  }

  /// As `2023.csv` is beside `2024.csv`.
  func isOfOtherYear(than other: ViewingSource?) -> Bool {
    guard let own = source?.fileName, let name = other?.fileName else { return false }
    let numbers: [[Substring]] = [own, name].map { $0.split { !$0.isNumber } }
    guard let ownYear = numbers[0].only, let year = numbers[1].only else { return false }
    return ownYear != year && ownYear.count == 4 && year.count == 4
  }

  private static func stem(of name: String, keepingDates: Bool) -> String {
    var stem: Substring = name[..<(name.lastIndex(of: ".") ?? name.endIndex)]
    if stem.hasSuffix(")"), let open = stem.lastIndex(of: "(") {
      let count: Substring = stem[open...].dropFirst().dropLast()
      if count.count <= 2 && count.allSatisfy(\.isNumber) { stem = stem[..<open] }
    }
    var words: [String] = String(stem).folded.split { !$0.isLetter && !$0.isNumber }.map(String.init)
    // The Finder's second copy is `films copy 2.csv`.
    if words.dropLast().last == "copy", words.last?.count == 1 { words.removeLast() }
    words.removeAll { $0 == "copy" }
    if !keepingDates && stem.count(where: \.isNumber) >= 8 { words = words.map { $0.filter { !$0.isNumber } } }
    return words.joined().nonEmpty ?? name
  }
}

extension Viewing {
  /// Nil if it was logged by hand, has no real day, or has an id or an instant that never changes.
  var earlierImport: EarlierImport? {
    guard !isVague else { return nil }
    if let origin {
      guard origin.isMadeFromTime, !origin.mayBeResumed else { return nil }
      return EarlierImport(witness: origin.witness, source: source, moment: nil)
    }
    // Store 1 did not keep when a viewing came, so its viewings would all pass for one file's.
    guard momentOfImport > 0, source?.hand == nil, source != nil || hasIDOfOlderImport else { return nil }
    return EarlierImport(witness: nil, source: source, moment: momentOfImport)
  }

  var momentOfImport: Int { header.created >> EarlierImport.momentShift }

  var dayOfImport: Day { Day(localAt: header.moment) }
}
