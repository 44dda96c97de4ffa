import Platform
import Terminal

extension Key: ExpressibleByExtendedGraphemeClusterLiteral {
  package init(extendedGraphemeClusterLiteral character: Character) { self = .character(character) }
}

extension Key {
  static let named: [(name: String, key: Key)] = [
    ("Up", .up), ("Down", .down), ("Left", .left), ("Right", .right), ("PgUp", .pageUp), ("PgDn", .pageDown),
    ("Home", .home), ("End", .end), ("Enter", .enter), ("Esc", .escape), ("Backspace", .backspace),
    ("Delete", .delete), ("Tab", .tab), ("Shift-Tab", .backTab), ("Space", " "),
    ("PageUp", .pageUp), ("PageDown", .pageDown), ("Return", .enter), ("Escape", .escape), ("Del", .delete),
  ]

  /// Reads `x`, `Enter`, `F5`, `Ctrl-S` or `alt+x`.
  package init?(name: String) {
    let plain = name.trimmed.lowercased().replacing("+", with: "-")
    if let only = name.first, name.count == 1, !only.unicodeScalars.contains(where: \.steersTerminal) {
      self = .character(only)
    } else if let known = Self.named.first(where: { $0.name.lowercased() == plain }) {
      self = known.key
    } else if let letter = plain.last, plain.dropLast() == "ctrl-", letter.isASCII, letter.isLetter,
      !"hijm".contains(letter)
    {
      // A terminal sends Ctrl-H, -I, -J and -M as Backspace, Tab and Enter.
      self = .control(letter)
    } else if let letter = name.last, plain.dropLast() == "alt-" {
      self = .alt(letter)
    } else if plain.hasPrefix("f"), let number = Int(plain.dropFirst()), (1...12).contains(number) {
      self = .function(number)
    } else {
      return nil
    }
  }

  /// What is wrong with a name that is no key's.
  static func complaint(about name: String) -> String {
    let letter = name.last.map(String.init) ?? "s"
    guard Key(name: name.dropLast() + "a") != .control("a") else {
      return "Terminals do not send \(name.singleLine) as a key of its own."
    }
    let combined: [String] = ["Ctrl-" + letter.uppercased(), "Alt-" + letter, "F" + letter].filter {
      Key(name: $0) != nil
    }
    return Spelling.complaint(about: name, as: "key", among: named.map(\.name) + combined)
  }

  package var name: String {
    switch self {
    case .character(let character) where character != " ": String(character)
    case .control(let letter): "Ctrl-" + letter.uppercased()
    case .alt(let letter): "Alt-\(letter)"
    case .function(let number): "F\(number)"
    default: Self.named.first { $0.key == self }?.name ?? ""
    }
  }

  /// The short form, for the screen.
  package var symbol: String {
    switch self {
    case .left: "←"
    case .down: "↓"
    case .up: "↑"
    case .right: "→"
    default: name
    }
  }
}
