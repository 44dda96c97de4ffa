import Platform

/// A line without its links and emphasis, which often show where a name ends.
struct MarkedText {
  /// What stands between a name and the other parts of its line.
  static let joiners: String = " -–—:,;|"

  /// The marks of emphasis, and quotes.
  private static let wrappers: [(open: String, close: String)] = [
    ("***", "***"), ("**", "**"), ("__", "__"), ("*", "*"), ("_", "_"), ("`", "`"), ("“", "”"), ("„", "“"), ("«", "»"),
  ]
  /// The text of a link that only says where it leads.
  private static let siteNames: Set<String> = ["imdb", "tmdb", "themoviedb", "letterboxd", "link", ""]

  /// What the markup at the start of the line sets apart.
  private(set) var name: String?
  private(set) var rest: String
  private(set) var links: [String] = []
  private(set) var isStruckOut: Bool = false

  init(_ line: String, references: [String: String] = [:]) {
    rest = line
    if line.contains(where: "[/".contains) || line.utf8.contains(where: \.isDigit) { takeLinks(references: references) }
    takeStrikeOut()
    takeName()
    // Markup may be nested, as with a link in bold.
    while let outer = name {
      let inner = MarkedText(unwrapping: outer)
      guard let innerName = inner.name else { break }
      name = innerName
      rest = inner.rest + rest
    }
  }

  private init(unwrapping text: String) {
    rest = text
    takeName()
  }

  /// Stands around the text of a link. No tidy line has it.
  private static let linkMark: Character = "\u{1}"

  private mutating func takeStrikeOut() {
    guard rest.hasPrefix("~~") else { return }
    let parts: [Substring] = rest.dropFirst(2).split(separator: "~~")
    guard !parts.isEmpty else { return }
    isStruckOut = true
    rest = parts.joined()
  }

  private mutating func takeLinks(references: [String: String]) {
    var plain = ""
    var unread: Substring = rest[...]
    while let first = unread.first {
      if first == "[", let link = Self.link(at: unread, references: references) {
        if !link.address.isEmpty { links.append(link.address) }
        let isFirst = !plain.contains { $0.isLetter || $0.isNumber }
        if !Self.siteNames.contains(link.text.wordKey) {
          plain += isFirst ? "\(Self.linkMark)\(link.text)\(Self.linkMark)" : "(\(link.text))"
        }
        unread = link.after
      } else if plain.last?.isLetter != true, let address = Self.address(at: unread) {
        links.append(String(address))
        unread = unread.dropFirst(address.count)
      } else {
        plain.append(first)
        unread = unread.dropFirst()
      }
    }
    guard plain != rest else { return }
    for empty in ["()", "<>", "[]"] { plain = plain.replacing(empty, with: "") }
    let spaced: String = plain.split(separator: " ").joined(separator: " ")
    rest = String(Self.trimmingJoiners(spaced[...]))
  }

  /// Takes the spaces and punctuation that join the parts of a line off both ends of one part.
  static func trimmingJoiners(_ text: Substring) -> Substring {
    var rest: Substring = text.drop(while: joiners.contains)
    while let last = rest.last, joiners.contains(last) { rest.removeLast() }
    return rest
  }

  /// Markdown's `[text](address)` and `[text][label]`, org's `[[address][text]]`, and a wiki's `[[text]]`.
  private static func link(at start: Substring, references: [String: String])
    -> (text: String, address: String, after: Substring)?
  {
    guard let outer = enclosed(in: start, by: "[", "]") else { return nil }
    let after: Substring = start[outer.endIndex...].dropFirst()
    if outer.hasPrefix("["), outer.hasSuffix("]"), !after.hasPrefix("(") {
      let parts: [Substring] = outer.dropFirst().dropLast().split(separator: "][")
      guard let first = parts.first else { return nil }
      if parts.count > 1 { return (String(parts[1]), String(first), after) }
      if first.hasPrefix("http") { return ("", String(first), after) }
      return (String(first.split(separator: "|").last ?? first), "", after)
    }
    if let address = enclosed(in: after, by: "(", ")"), address.isEmpty || address.contains(where: "/.#".contains) {
      return (String(outer), String(address.prefix { $0 != " " }), after[address.endIndex...].dropFirst())
    }
    if let label = enclosed(in: after, by: "[", "]"),
      let address = references[(label.isEmpty ? outer : label).lowercased()]
    {
      return (String(outer), address, after[label.endIndex...].dropFirst())
    }
    return references[outer.lowercased()].map { (String(outer), $0, after) }
  }

  /// What is between the bracket that `text` starts with and its partner.
  static func enclosed(in text: Substring, by open: Character, _ close: Character) -> Substring? {
    guard text.first == open else { return nil }
    var depth = 0
    for index in text.indices.prefix(600) {
      if text[index] == open { depth += 1 }
      if text[index] == close { depth -= 1 }
      if depth == 0 { return text[..<index].dropFirst() }
    }
    return nil
  }

  /// A web address or an id that `text` starts with.
  private static func address(at text: Substring) -> Substring? {
    // This is asked at every character, so most are ruled out by the first letters of the starts below.
    guard let first = text.first, "hwitTlb".contains(first) else { return nil }
    if text.hasPrefix("tt") || text.hasPrefix("TT") {
      let digits = text.dropFirst(2).prefix(11).prefix(while: \.isNumber).count
      return (7...10).contains(digits) ? text.prefix(2 + digits) : nil
    }
    let starts: [String] = [
      "http://", "https://", "www.", "imdb.com/", "themoviedb.org/", "letterboxd.com/", "boxd.it/",
    ]
    guard starts.contains(where: text.hasPrefix) else { return nil }
    var address: Substring = text.prefix { $0 != " " && $0 != ">" }
    while let last = address.last, ".,;]".contains(last) || last == ")" && !address.contains("(") {
      address.removeLast()
    }
    return address
  }

  private mutating func takeName() {
    guard let first = rest.first, !first.isLetter, !first.isNumber else { return }
    if first == "\"" { return takeQuotedName() }
    let link = String(Self.linkMark)
    for (open, close) in Self.wrappers + [(link, link)] where rest.hasPrefix(open) {
      let body: Substring = rest.dropFirst(open.count)
      // The longest match keeps the stars of `**M*A*S*H**`.
      let ends: [Range<String.Index>] = body.ranges(of: close)
      guard let end = ends.first(where: { body[$0.upperBound...].first?.isLetter != true }),
        end.lowerBound > body.startIndex
      else { continue }
      name = String(body[..<end.lowerBound]).trimmed
      rest = String(body[end.upperBound...])
      return
    }
    rest = rest.filter { $0 != Self.linkMark }
  }

  /// As in a CSV cell. The quotes of `"Weird Al" Live` are part of the name.
  private mutating func takeQuotedName() {
    var text = ""
    var unread: Substring = rest.dropFirst()
    while let character = unread.popFirst() {
      if character == "\"" && unread.first != "\"" {
        let next: Substring = unread.drop { $0 == " " }
        guard next.first?.isLetter != true || next.hasPrefix("by ") else { return }
        name = text.trimmed
        rest = String(unread)
        return
      }
      if character == "\"" { unread = unread.dropFirst() }
      text.append(character)
    }
  }
}
