import Platform

/// A file's or folder's name, cut into runs of letters and of digits. `S01E02` is one word of four pieces.
struct NameWords {
  struct Piece {
    /// In lower case.
    var text: String = ""
    var number: Int?
    /// What stands between it and the piece before. Empty inside a word.
    var gap: String = " "
    var word: Int = -1
    var startsWord: Bool = true
    /// Counts the outermost brackets. Nil outside them.
    var group: Int?
    var isInRoundBrackets: Bool = false
    fileprivate var range: Range<Int> = 0..<0

    var hasLeadingZero: Bool { number != nil && text.utf8.count > 1 && text.hasPrefix("0") }
  }

  private enum Sort { case letter, digit, separator, opening, closing }

  /// A longer run of digits is a hash or a time.
  private static let mostDigits: Int = 8

  private(set) var pieces: [Piece] = []
  /// In lower case.
  private(set) var words: [String] = []
  private let scalars: [Unicode.Scalar]

  init(_ name: Substring) {
    scalars = Array(name.unicodeScalars)
    var depth = 0
    var groups = 0
    var isRound = false
    var position = 0
    while position < scalars.count {
      let start: Int = position
      let sort: Sort = Self.sort(of: scalars[start])
      position += 1
      switch sort {
      case .separator: break
      case .closing: depth = max(0, depth - 1)
      case .opening:
        if depth == 0 {
          groups += 1
          isRound = scalars[start] == "(" || scalars[start] == "（"
        }
        depth += 1
      case .letter, .digit:
        while position < scalars.count && Self.sort(of: scalars[position]) == sort { position += 1 }
        add(start..<position, isNumber: sort == .digit, group: depth > 0 ? groups : nil, isRound: depth > 0 && isRound)
      }
    }
  }

  /// Whether it starts with a name in square brackets, as anime does.
  var hasReleaseGroup: Bool { self[0].group != nil && !self[0].isInRoundBrackets && pieces.last?.group != 1 }

  /// Past either end there is an empty word, so that a pattern needs no bounds.
  subscript(index: Int) -> Piece { pieces.indices.contains(index) ? pieces[index] : Piece() }

  /// The whole word that a piece is part of.
  func word(at index: Int) -> String { pieces.indices.contains(index) ? words[pieces[index].word] : "" }

  func endsWord(_ index: Int) -> Bool { self[index + 1].startsWord }

  /// The number, if it is a word by itself.
  func bareNumber(at index: Int) -> Int? { self[index].startsWord && endsWord(index) ? self[index].number : nil }

  func start(ofWordAt index: Int) -> Int { (0...index).last { self[$0].startsWord } ?? 0 }

  func isAloneInBrackets(_ range: Range<Int>) -> Bool {
    guard let group = self[range.lowerBound].group else { return false }
    return self[range.lowerBound - 1].group != group && self[range.upperBound].group != group
  }

  /// These pieces as they are written.
  func written(_ range: Range<Int>) -> String {
    text(pieces[range.lowerBound].range.lowerBound..<pieces[range.upperBound - 1].range.upperBound)
  }

  /// As `written`, with spaces for the dots or underscores that stand for them, and with its brackets closed.
  func title(_ range: Range<Int>) -> String {
    let hasSpaces = pieces[range].dropFirst().contains { $0.gap.contains(" ") || $0.gap.contains("_") }
    var title = ""
    for index in range {
      let gap: String = pieces[index].gap
      let isInAbbreviation = gap == "." && self[index - 1].text.count == 1 && self[index].text.count == 1
      if index > range.lowerBound {
        title += String(gap.map { $0 == "_" || $0 == "." && !hasSpaces && !isInAbbreviation ? " " : $0 })
      }
      title += written(index..<index + 1)
    }
    if self[range.lowerBound].isInRoundBrackets && title.contains(")") { title = "(" + title }
    if title.count(where: { $0 == "(" }) > title.count(where: { $0 == ")" }) { title += ")" }
    return title.singleLine.tidied
  }

  private mutating func add(_ range: Range<Int>, isNumber: Bool, group: Int?, isRound: Bool) {
    var piece = Piece(group: group, isInRoundBrackets: isRound, range: range)
    piece.text = text(range).lowercased()
    if isNumber && range.count <= Self.mostDigits { piece.number = Int(piece.text) }
    piece.gap = text((pieces.last?.range.upperBound ?? 0)..<range.lowerBound)
    piece.startsWord = pieces.isEmpty || !piece.gap.isEmpty
    if piece.startsWord { words.append("") }
    piece.word = words.count - 1
    words[piece.word] += piece.text
    pieces.append(piece)
  }

  private func text(_ range: Range<Int>) -> String { String(String.UnicodeScalarView(scalars[range])) }

  private static func sort(of scalar: Unicode.Scalar) -> Sort {
    switch scalar {
    case "0"..."9": .digit
    case "a"..."z", "A"..."Z": .letter
    case " ", ".", "_", "-", ",", "+", "&", "#", "=", "|", "~", ":", ";", "–", "—", "★", "·", "\u{3000}": .separator
    case "(", "[", "{", "（", "【": .opening
    case ")", "]", "}", "）", "】": .closing
    default: .letter
    }
  }
}
