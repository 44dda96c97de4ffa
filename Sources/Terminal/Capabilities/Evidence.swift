import Imaging
import Platform

/// All that is known about the terminal, and the capabilities that follow from it.
struct Evidence {
  var environment: [String: String]
  /// The user's choices. Nil leaves them to the evidence.
  var wantedPictures: PictureProtocol?
  var wantsColor: Bool?
  var terminfoColors: Int = 256
  /// From the window's size in pixels, and from the terminal's reply.
  var measuredCell: Size?
  var reportedCell: Size?
  var name: String?
  var background: RGB?
  var claimsSixel: Bool = false
  var sixelColors: Int?
  var tmux: TmuxFacts?

  var term: String { environment["TERM"] ?? "" }
  var canAskTmux: Bool { environment["TMUX"]?.nonEmpty != nil }

  /// `$TMUX` is missing when ssh runs inside tmux, and left over in a terminal that was started from tmux.
  var isInTmux: Bool { name.map { $0.hasPrefix("tmux") } ?? (canAskTmux || term.hasPrefix("tmux")) }

  var capabilities: Capabilities {
    let choice: (kind: PictureProtocol, advice: String?) = pictureChoice
    let pictureCell: Size? = if choice.kind == .sixel { sixelCell } else { cell }
    let pictures = PictureFormat(kind: choice.kind, cell: pictureCell, depth: depth)
    var result = Capabilities(depth: depth, pictures: pictures, background: background, isUTF8: isUTF8)
    result.terminalName = outerName
    result.tmux = tmuxInUse
    result.pictureAdvice = choice.advice
    return result
  }

  mutating func note(_ reply: TerminalReply) {
    switch reply {
    case .name(let text): name = text.nonEmpty
    case .background(let color): background = color
    case .cellSize(let size): reportedCell = size.asCell
    case .sixelColors(let count): sixelColors = count
    case .attributes(let codes): claimsSixel = codes.dropFirst().contains(4)
    case .status: break
    }
  }

  private var tmuxInUse: TmuxFacts? { isInTmux ? tmux : nil }
  private var outerName: String? { isInTmux ? tmux?.outerName : name }
  private var cell: Size? { tmuxInUse?.cell ?? reportedCell ?? measuredCell }
  /// tmux measures sixel in its window's cells and then scales it. After a detached start, those are not the terminal's.
  private var sixelCell: Size? { reportedCell ?? measuredCell ?? cell }

  private var isUTF8: Bool { Capabilities.isUTF8(in: environment) }

  private var depth: ColorDepth {
    guard wantsColor ?? (environment["NO_COLOR"]?.nonEmpty == nil) else { return .none }
    let listed: ColorDepth =
      switch terminfoColors {
      case ..<8: .none
      case ..<256: .ansi16
      case 256: .indexed256
      default: .direct
      }
    if listed == .none { return wantsColor == true ? .ansi16 : .none }
    // These two are what terminals say when they say nothing. Any other modest TERM is the user's choice.
    guard listed > .ansi16 || term == "xterm" || term == "screen" else { return listed }
    if ["truecolor", "24bit"].contains(environment["COLORTERM"]) { return .direct }
    // tmux rounds 24-bit colour itself where it must, but no better and at twice the bytes.
    if let tmux = tmuxInUse { return tmux.hasRGB ? .direct : .indexed256 }
    if name != nil && !isInTmux { return .direct }
    return listed
  }

  private var pictureChoice: (kind: PictureProtocol, advice: String?) {
    guard let wanted = wantedPictures else {
      if depth == .none { return (.none, nil) }
      let obstacles: [String] = candidates.compactMap(obstacle(to:))
      if let kind = candidates.first(where: { obstacle(to: $0) == nil }) { return (kind, nil) }
      return (.blocks, obstacles.first ?? generalAdvice)
    }
    // The user's word stands in for the terminal's, but what tmux would swallow or garble is still held back.
    var advice: String?
    if isInTmux && wanted != .blocks && wanted != .none { advice = obstacle(to: wanted) }
    let kind: PictureProtocol = if advice == nil { wanted } else { .blocks }
    if kind == .blocks && depth == .none { return (.none, advice) }
    return (kind, advice)
  }

  /// The protocols that the terminal speaks, best first.
  private var candidates: [PictureProtocol] {
    let name: String = outerName?.lowercased() ?? ""
    if name.hasPrefix("zellij") || environment["ZELLIJ"] != nil || environment["STY"] != nil { return [] }
    if ["kitty", "ghostty"].contains(where: name.hasPrefix) { return [.kitty] }
    if !isInTmux && ["iterm2", "wezterm", "warp", "mintty"].contains(where: name.hasPrefix) { return [.iterm] }
    let hasSixel: Bool = if isInTmux { tmux?.outerHasSixel == true } else { claimsSixel }
    return hasSixel ? [.sixel] : []
  }

  private var generalAdvice: String {
    if isInTmux, let tmuxObstacle { return tmuxObstacle }
    return "This terminal reports no picture protocol. kitty, Ghostty, WezTerm, iTerm2 and foot show sharp pictures."
  }

  private var tmuxObstacle: String? {
    guard let tmux else {
      return "tmux cannot be asked from here. Run Blossom on the same machine as tmux, or outside it."
    }
    if tmux.isNested { return "Pictures cannot cross tmux inside tmux. Run Blossom in the outer one." }
    if environment["TMUX_PANE"] == nil { return "A tmux popup cannot show pictures. Run Blossom in a pane." }
    if tmux.clients != 1 { return "Pictures need exactly one terminal attached to this tmux session." }
    return nil
  }

  private func obstacle(to kind: PictureProtocol) -> String? {
    if isInTmux, let tmuxObstacle { return tmuxObstacle }
    if kind == .sixel {
      if tmuxInUse != nil, !claimsSixel {
        return "This tmux has no sixel. Use tmux 3.4 or later, built with --enable-sixel."
      }
      if tmuxInUse?.outerHasSixel == false {
        return "The terminal outside tmux reports no sixel. Attach from one that does."
      }
      if tmuxInUse.map({ $0.cell }) ?? cell == nil {
        return "The terminal does not report its size in pixels, which sixel needs."
      }
      guard sixelColors ?? Sixel.colors < Sixel.colors else { return nil }
      return "The terminal has too few sixel colours. Start xterm with -xrm 'XTerm*numColorRegisters: 256'."
    }
    guard let tmux = tmuxInUse else { return nil }
    if kind == .iterm { return "tmux cannot keep iTerm2 pictures. Choose sixel, or run Blossom outside tmux." }
    if lacksPlaceholders { return "Pictures inside tmux need kitty 0.28 or later." }
    if !isUTF8 { return "Pictures inside tmux need a UTF-8 locale. Set LANG=C.UTF-8." }
    if tmux.allowsPassthrough && tmux.hasFocusEvents { return nil }
    return
      "For sharp pictures, add `set -g allow-passthrough on` and `set -g focus-events on` to tmux.conf, and attach again."
  }

  private var lacksPlaceholders: Bool {
    guard let outerName, outerName.hasPrefix("kitty") else { return false }
    return outerName.split { !$0.isNumber }.compactMap { Int($0) }.lexicographicallyPrecedes([0, 28])
  }
}

extension Capabilities {
  /// With no locale at all, as in a container, the terminal is far more likely to be UTF-8 than not.
  package static func isUTF8(in environment: [String: String]) -> Bool {
    guard let locale = ["LC_ALL", "LC_CTYPE", "LANG"].lazy.compactMap({ environment[$0]?.nonEmpty }).first else {
      return environment["TERM"]?.hasPrefix("vt") != true
    }
    return locale.lowercased().split { $0 == "." || $0 == "@" }.contains { $0 == "utf-8" || $0 == "utf8" }
  }
}
