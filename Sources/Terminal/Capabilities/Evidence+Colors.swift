import Platform

/// How many colours to draw with.
extension Evidence {
  var depth: ColorDepth {
    let wantsColor: Bool = options.wantsColor ?? (options.colors != nil || !hasNoColorVariable)
    guard wantsColor else { return .none }
    if let chosen = options.colors { return chosen }
    let listed: ColorDepth = listedDepth
    if listed == .none && options.wantsColor == true { return .ansi16 }
    if listed == .none { return .none }
    // mlterm's terminfo entry lists eight colours, and mlterm rounds 24-bit ones to 256.
    if nearest.family == .mlterm { return .indexed256 }
    // Many terminals set these two by default, whatever they can show. Any other modest TERM is the user's choice.
    guard listed > .ansi16 || term == "xterm" || term == "screen" else { return listed }
    // GNU screen passes COLORTERM on, and shows 24-bit colour as noise.
    if isInScreen { return .indexed256 }
    // tmux rounds 24-bit colour itself where it must, but no better and at twice the bytes.
    if tmuxInUse?.hasRGB == false { return .indexed256 }
    if tmuxInUse != nil || isInRemoteTmux || hasDirectColor { return .direct }
    return listed
  }

  /// Nil if there is nothing to gain.
  var colorAdvice: String? {
    if depth == .none && options.wantsColor == nil && hasNoColorVariable {
      return "NO_COLOR is set. For colours and pictures, unset it."
    }
    if options.colors != nil {
      var unset: Evidence = self
      unset.options.colors = nil
      guard unset.depth > depth || isInScreen && depth == .direct else { return nil }
      return "The `colors` setting does not suit this terminal. Remove it from config.json."
    }
    guard depth == .indexed256 || depth == .ansi16, nearest.family != .mlterm else { return nil }
    if isInScreen { return "GNU screen shows only 256 colours and no pictures. tmux shows both." }
    if tmuxInUse?.hasRGB == false {
      return "For 24-bit colour, add `set -as terminal-features ',*:RGB'` to tmux.conf, and attach again."
    }
    if nearest.family == .mosh { return "For 24-bit colour, use mosh 1.4 or later on both machines." }
    return "If your terminal has 24-bit colour, put \"colors\": \"24-bit\" in config.json."
  }

  private var hasNoColorVariable: Bool { environment["NO_COLOR"]?.nonEmpty != nil }

  private var listedDepth: ColorDepth {
    switch terminfoColors {
    case ..<8: .none
    case ..<256: .ansi16
    case 256: .indexed256
    default: .direct
    }
  }

  private var hasDirectColor: Bool {
    if nearest.family == .mosh { return moshVersion?.lexicographicallyPrecedes([1, 4]) == false }
    if ["truecolor", "24bit"].contains(environment["COLORTERM"]) || nearest.keepsDirectColor { return true }
    // The question for the name is younger than 24-bit colour, so whatever answers it has both.
    return nearest.family != .unknown || nearest.name != nil
  }
}
