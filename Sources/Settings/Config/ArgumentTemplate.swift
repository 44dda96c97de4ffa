import Catalog
import Platform

/// What a word in braces stands for in a command's arguments.
package enum Placeholder: String, CaseIterable, Sendable {
  case id, kind, name, year, tmdb, imdb, url, season, episode
}

/// One argument of a user's command. It is split up once, so a value is never searched for placeholders itself.
package struct ArgumentTemplate: Equatable, Sendable {
  package enum Piece: Equatable, Sendable {
    case text(String)
    case value(Placeholder)
  }

  package private(set) var pieces: [Piece] = []

  /// Only a lone word in braces is a placeholder, so JSON and `${HOME}` stay as they are. `{{word}}` gives `{word}`.
  package init(_ written: String) throws(SettingsError) {
    var rest = written[...]
    while let first = rest.first {
      if rest.hasPrefix("{{"), let word = Self.word(in: rest.dropFirst(2), before: "}}") {
        append("{\(word)}")
        rest = rest.dropFirst(word.count + 4)
      } else if rest.hasPrefix("${") {
        append("${")
        rest = rest.dropFirst(2)
      } else if first == "{", let word = Self.word(in: rest.dropFirst(), before: "}") {
        pieces.append(.value(try Self.placeholder(named: word)))
        rest = rest.dropFirst(word.count + 2)
      } else {
        append(String(first))
        rest = rest.dropFirst()
      }
    }
  }

  package func filled<Failure>(with value: (Placeholder) throws(Failure) -> String) throws(Failure) -> String {
    var argument = ""
    for piece in pieces {
      switch piece {
      case .text(let text): argument += text
      case .value(let placeholder): argument += try value(placeholder)
      }
    }
    return argument
  }

  private mutating func append(_ more: String) {
    guard case .text(var text) = pieces.last else { return pieces.append(.text(more)) }
    pieces.removeLast()
    text += more
    pieces.append(.text(text))
  }

  private static func word(in text: Substring, before ending: String) -> String? {
    // The bound keeps out a key that was pasted between braces, which a warning would then show.
    let word = text.prefix(16).prefix { $0.isASCII && $0.isLetter }
    guard !word.isEmpty, text[word.endIndex...].hasPrefix(ending) else { return nil }
    return String(word)
  }

  private static func placeholder(named word: String) throws(SettingsError) -> Placeholder {
    if let known = Placeholder(rawValue: word.lowercased()) { return known }
    let names: [String] = Placeholder.allCases.map { "{\($0.rawValue)}" }
    let complaint = Spelling.complaint(about: "{\(word)}", as: "placeholder", among: names)
    throw SettingsError("\(complaint) For the braces themselves, write {{\(word)}}.")
  }
}
