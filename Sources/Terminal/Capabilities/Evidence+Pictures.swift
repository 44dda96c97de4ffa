/// How to draw pictures.
extension Evidence {
  struct PictureChoice {
    let kind: PictureProtocol
    /// What stands in the way of real pixels, and how to remove it.
    var obstacle: String?
    /// Why there are only blocks, where no setting would help.
    var remark: String?
  }

  /// What tmux gives as a cell's size when the terminal has not told it.
  private static let tmuxGuessedCell: Size = .init(16, 32)

  var pictureChoice: PictureChoice {
    guard let wanted = options.pictures else {
      if depth == .none { return PictureChoice(kind: .none) }
      return ownChoice
    }
    // The user's choice overrules what the terminal said, but what tmux would swallow or garble is still held back.
    var obstacle: String?
    if isInTmux && wanted != .blocks && wanted != .none { obstacle = self.obstacle(to: wanted) }
    var kind: PictureProtocol = if obstacle == nil { wanted } else { .blocks }
    if kind == .blocks && depth == .none { kind = .none }
    return PictureChoice(kind: kind, obstacle: obstacle)
  }

  private var ownChoice: PictureChoice {
    if isInTmux, let obstacle = tmuxObstacle ?? missingProof { return PictureChoice(kind: .blocks, obstacle: obstacle) }
    guard let kind = spokenProtocol else { return PictureChoice(kind: .blocks, remark: whyOnlyBlocks) }
    guard let obstacle = obstacle(to: kind) else { return PictureChoice(kind: kind) }
    return PictureChoice(kind: .blocks, obstacle: obstacle)
  }

  /// The best protocol that the terminal draws cleanly.
  private var spokenProtocol: PictureProtocol? {
    guard let terminal = outermost, !isInZellij, !isInScreen else { return nil }
    switch terminal.family {
    case .kitty, .ghostty: return .kitty
    // Konsole claims sixel, but keeps such pictures under new text. It has no placeholders for tmux either.
    case .konsole:
      if isInTmux || terminal.isOlder(than: [22, 12]) { return nil }
      return .kitty
    case .iterm where !isInTmux: return .iterm
    default:
      let hasSixel: Bool = tmuxInUse?.outerHasSixel ?? terminal.claimsSixel
      guard hasSixel else { return nil }
      return .sixel
    }
  }

  private var whyOnlyBlocks: String {
    if nearest.family == .mosh { return "mosh carries no pictures. ssh does." }
    if isInZellij || isInScreen { return "Blossom draws only blocks here. In tmux it can show sharp pictures." }
    if outermost?.family == .konsole { return "Konsole shows sharp pictures from 22.12, and only outside tmux." }
    return "This terminal reports no picture protocol. kitty, Ghostty, WezTerm, iTerm2 and foot show sharp pictures."
  }

  /// A tmux on another machine says that it has sixel whatever the terminal has, so only the terminal's answer counts.
  private var missingProof: String? {
    guard isInRemoteTmux else { return nil }
    guard let terminal = beyondTmux.first else {
      guard hasAskedBeyondTmux else { return "With ssh inside tmux, sharp pictures wait for a key in this pane." }
      return "For sharp pictures, add `set -g allow-passthrough on` to tmux.conf on the machine where tmux runs."
    }
    if beyondTmux.count > 1 { return Self.oneTerminalOnly }
    guard spokenProtocol == .sixel, terminal.cell == nil, cell == Self.tmuxGuessedCell else { return nil }
    return Self.noPixelSize
  }

  private var tmuxObstacle: String? {
    guard canAskTmux else { return nil }
    guard let tmux else { return "tmux did not answer when it was asked about the terminal. Check that it runs." }
    if tmux.isNested { return "Pictures cannot cross tmux inside tmux. Run Blossom in the outer one." }
    if environment["TMUX_PANE"] == nil { return "A tmux popup cannot show pictures. Run Blossom in a pane." }
    if tmux.clients != 1 { return Self.oneTerminalOnly }
    return nil
  }

  private func obstacle(to kind: PictureProtocol) -> String? {
    if isInTmux, let tmuxObstacle { return tmuxObstacle }
    if kind == .sixel { return sixelObstacle }
    guard isInTmux else { return nil }
    if kind == .iterm { return "tmux cannot keep iTerm2 pictures. Choose sixel, or run Blossom outside tmux." }
    if let outermost, outermost.family == .kitty, outermost.isOlder(than: [0, 28]) {
      return "Pictures inside tmux need kitty 0.28 or later."
    }
    if !Capabilities.isUTF8(in: environment) { return "Pictures inside tmux need a UTF-8 locale. Set LANG=C.UTF-8." }
    guard tmux?.allowsPassthrough == false else { return nil }
    return "For sharp pictures, add `set -g allow-passthrough on` to tmux.conf."
  }

  private var sixelObstacle: String? {
    if isInTmux && !nearest.claimsSixel {
      return "This tmux has no sixel. Use tmux 3.4 or later, built with --enable-sixel."
    }
    if let tmux = tmuxInUse {
      if !tmux.outerHasSixel { return "The terminal outside tmux reports no sixel. Attach from one that does." }
      if tmux.cell == nil { return Self.noPixelSize }
    }
    if cell == nil { return Self.noPixelSize }
    guard let colors = nearest.sixelColors, colors < Sixel.colors else { return nil }
    return "The terminal has too few sixel colours. Start xterm with -xrm 'XTerm*numColorRegisters: 256'."
  }

  private static let oneTerminalOnly: String = "Pictures need exactly one terminal attached to this tmux session."
  private static let noPixelSize: String = "The terminal does not report its size in pixels, which sixel needs."
}
