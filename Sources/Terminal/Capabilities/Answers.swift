import Platform

/// What one terminal, or a program that stands in for one, has said about itself.
struct Answers {
  enum Family {
    case kitty, ghostty, konsole, xterm
    /// Those that draw iTerm2's pictures.
    case iterm
    case vte, alacritty, mlterm
    case tmux, screen, zellij, mosh
    case unknown
  }

  /// Such as "kitty(0.35.2)". Only some terminals give one.
  var name: String?
  /// The secondary device attributes: a type, a version and an option. They tell apart those that give no name.
  var model: [Int] = []
  /// The primary device attributes: a level, and then features.
  var attributes: [Int] = []
  var cell: Size?
  var sixelColors: Int?
  /// Whether it repeated a 24-bit colour that it was given.
  var keepsDirectColor: Bool = false

  private static let namedFamilies: [(start: String, family: Family)] = [
    ("kitty", .kitty), ("ghostty", .ghostty), ("konsole", .konsole), ("xterm(", .xterm), ("iterm2", .iterm),
    ("wezterm", .iterm), ("warp", .iterm), ("mintty", .iterm), ("vte", .vte), ("mlterm", .mlterm), ("tmux", .tmux),
    ("zellij", .zellij),
  ]

  var family: Family {
    if let name = name?.lowercased() {
      return Self.namedFamilies.first { name.hasPrefix($0.start) }?.family ?? .unknown
    }
    guard model.count == 3 else { return .unknown }
    switch (model[0], model[1], model[2]) {
    case (24, _, _): return .mlterm
    case (83, _, _): return .screen
    case (84, _, _): return .tmux
    case (1, 10, 0) where attributes == [62]: return .mosh
    // VTE has had 24-bit colour since 0.36.
    case (1, 3600..., 0), (61, 3600..., _), (65, 3600..., _): return .vte
    case (0, 500..., 1): return .alacritty
    default: return .unknown
    }
  }

  /// For people to read.
  var title: String? {
    switch family {
    case .vte: name ?? "VTE"
    case .alacritty: "Alacritty"
    case .mlterm: name ?? "mlterm"
    case .tmux: name ?? "tmux"
    case .screen: "GNU screen"
    case .mosh: "mosh"
    default: name
    }
  }

  var claimsSixel: Bool { attributes.dropFirst().contains(4) }

  func isOlder(than version: [Int]) -> Bool { name?.versionNumbers.lexicographicallyPrecedes(version) ?? false }

  mutating func note(_ reply: TerminalReply) {
    switch reply {
    case .name(let text): name = text.nonEmpty
    case .model(let numbers): model = numbers
    case .attributes(let codes): attributes = codes
    case .cellSize(let size): cell = size.asCell
    case .sixelColors(let count): sixelColors = count
    case .keptDirectColor: keepsDirectColor = true
    case .background, .pictureMissing, .status: break
    }
  }
}

extension String {
  /// `[0, 35, 2]` for "kitty(0.35.2)".
  var versionNumbers: [Int] { numbers }
}
