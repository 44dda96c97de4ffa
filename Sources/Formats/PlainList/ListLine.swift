import Catalog
import Library
import Platform

/// One line of a list, with what marks its place in the list taken off.
struct ListLine {
  enum Role {
    case heading
    /// A line with a bullet, a number or a box.
    case item
    /// Org's `* Heat`, which is a heading or a title by what is under it.
    case headline
    case plain
    /// It can only be about the line above, such as a quotation.
    case aside
    case tableRow
  }

  /// Everything that is no heading is deeper than this, by its indent.
  static let bodyDepth: Int = 100

  private static let boxes: [(mark: String, status: WrittenStatus)] = [
    ("[x]", .watched), ("[X]", .watched), ("[✓]", .watched), ("[✔]", .watched), ("(x)", .watched), ("[ ]", .toWatch),
    ("[]", .toWatch), ("( )", .toWatch), ("[/]", .watching), ("[-]", .watching), ("[>]", .toWatch), ("[?]", .toWatch),
  ]
  private static let keywords: [Substring: WrittenStatus] = [
    "DONE": .watched, "WATCHED": .watched, "SEEN": .watched, "TODO": .toWatch, "TOWATCH": .toWatch, "NEXT": .toWatch,
    "LATER": .toWatch, "SOMEDAY": .toWatch, "WAITING": .toWatch, "DOING": .watching, "STARTED": .watching,
    "WATCHING": .watching, "HOLD": .paused, "PAUSED": .paused, "DROPPED": .dropped, "CANCELLED": .dropped,
    "CANCELED": .dropped,
  ]
  private static let ticks: Set<Unicode.Scalar> = ["✓", "✔", "✅", "☑", "☒"]
  private static let emptyBoxes: Set<Unicode.Scalar> = ["☐", "⬜", "□", "🔲"]

  let number: Int
  var role: Role = .plain
  var depth: Int
  var text: String
  /// What its box, tick or keyword says.
  var status: WrittenStatus?
  /// Its place in a numbered list.
  var ordinal: Int?
  var followsGap: Bool = false

  init(number: Int, role: Role, depth: Int, text: String) {
    self.number = number
    self.role = role
    self.depth = depth
    self.text = text
  }

  /// How the lines before it were numbered.
  struct Numbering {
    var last: Int?
    /// Only a space follows each number, as in `1 Heat`.
    var isBare: Bool = false
  }

  /// `line` is tidy.
  init(_ line: String, number: Int, indent: Int, isOrg: Bool, numbering: Numbering) {
    self.init(number: number, role: .plain, depth: Self.bodyDepth + indent, text: line)
    let hashes = line.utf8.prefix { $0 == UInt8(ascii: "#") }.count
    let stars = line.utf8.prefix { $0 == UInt8(ascii: "*") }.count
    // `#Alive` is a film.
    if hashes > 1 || hashes == 1 && (line.count == 1 || line.hasPrefix("# ")) {
      role = .heading
      depth = min(hashes, Self.bodyDepth - 1)
      text = String(line.dropFirst(hashes)).trimmed
      return
    }
    if line.hasPrefix("> ") {
      role = .aside
      text = String(line.dropFirst(2))
      return
    }
    if isOrg, stars > 0, indent == 0, line.dropFirst(stars).hasPrefix(" ") {
      role = .headline
      depth = min(stars, Self.bodyDepth - 1)
      text = String(line.dropFirst(stars + 1))
    } else {
      takeBullet(numbering: numbering)
    }
    takeStatus()
    if isOrg { takeOrgMarks() }
  }

  private mutating func takeBullet(numbering: Numbering) {
    guard let first = text.first, !first.isLetter else { return }
    let second: Character? = text.dropFirst().first
    // `-30-` and `*batteries not included` are films.
    let isTight = "-•".contains(first) && (second?.isLetter == true || second == "[")
    if "-*+•–—·◦▪‣●".contains(first) && (second == " " || second == nil) || isTight {
      role = .item
      text = String(text.dropFirst()).trimmed
      return
    }
    let digits: Substring = text.prefix(while: \.isNumber)
    guard let value = Int(digits), digits.count <= 6 else { return }
    let rest: Substring = text.dropFirst(digits.count)
    let isNext = value == (numbering.last ?? 0) + 1
    // Only its place in a long list tells the number of `1975. Jaws` from a year.
    guard isNext || !ImportRow.years.contains(value) else { return }
    var marks: [String] = [". ", ") ", ".) "]
    if rest.dropFirst().first?.isLetter == true { marks += [".", ")"] }
    if isNext { marks += [" - ", " – ", ": ", "; "] }
    if isNext && numbering.isBare { marks.append(" ") }
    guard let mark = marks.first(where: rest.hasPrefix) else { return }
    role = .item
    ordinal = value
    text = String(rest.dropFirst(mark.count)).trimmed
  }

  private mutating func takeStatus() {
    let word: Substring = text.prefix { $0 != " " }
    let rest: Substring = text.dropFirst(word.count)
    // In a list typed in capitals, `WAITING FOR GUFFMAN` is a film.
    let mayBeKeyword = role == .headline || word == "DONE" || word == "TODO"
    if mayBeKeyword, !rest.isEmpty, let keyword = Self.keywords[word] {
      status = keyword
      text = String(rest).trimmed
    } else if text.first == "[" || text.first == "(", let box = Self.boxes.first(where: { text.hasPrefix($0.mark) }),
      !text.dropFirst(box.mark.count).hasPrefix("(http")
    {
      status = box.status
      text = String(text.dropFirst(box.mark.count)).trimmed
    } else if text.hasSuffix(" [x]") || text.hasSuffix(" [X]") || text.hasSuffix(" [ ]") {
      status = text.hasSuffix("[ ]") ? .toWatch : .watched
      text.removeLast(4)
    }
    if !text.utf8.allSatisfy({ $0 < 0x80 }) { takeTicks() }
    if status != nil && role == .plain { role = .item }
  }

  private mutating func takeTicks() {
    func isAmong(_ marks: Set<Unicode.Scalar>, _ character: Character) -> Bool {
      character.unicodeScalars.first.map(marks.contains) == true
    }
    if let tick = text.lastIndex(where: { isAmong(Self.ticks, $0) }) {
      status = status ?? .watched
      // Obsidian puts the day after the tick, as in `Heat ✅ 2024-03-14`.
      let after = String(text[tick...].dropFirst()).trimmed
      if after.count == 10, Day(after) != nil { text = "\(text[..<tick]) // watched \(after)" }
    }
    if text.contains(where: { isAmong(Self.emptyBoxes, $0) }) { status = status ?? .toWatch }
    text = text.filter { !isAmong(Self.ticks, $0) && !isAmong(Self.emptyBoxes, $0) }.tidied
  }

  /// A priority such as `[#A]` and tags such as `:crime:long:` become a remark. A count such as `[2/5]` goes.
  private mutating func takeOrgMarks() {
    var words: [Substring] = text.split(separator: " ")
    var remarks: [Substring] = []
    if let first = words.first, first.hasPrefix("[#"), first.count == 4 { remarks.append(words.removeFirst()) }
    if words.count > 1, let last = words.last, last.count > 2, last.hasPrefix(":"), last.hasSuffix(":") {
      remarks += words.removeLast().split(separator: ":")
    }
    if let last = words.last, last.hasPrefix("["), last.contains(where: "/%".contains),
      last.allSatisfy({ $0.isNumber || "[/%]".contains($0) })
    {
      words.removeLast()
    }
    text = words.joined(separator: " ")
    if !remarks.isEmpty { text += " // " + remarks.joined(separator: " ") }
  }
}
