import Imaging
import Platform

/// What the terminal can show, as far as is known yet.
package struct Capabilities: Equatable, Sendable {
  package var depth: ColorDepth
  package var pictures: PictureFormat
  package var background: RGB?
  package var isUTF8: Bool
  package var isInTmux: Bool = false
  /// Nil outside tmux, and where tmux runs on another machine.
  package var tmux: TmuxFacts?
  /// The terminal, and each program between it and Blossom, such as `["kitty(0.35.2)", "tmux 3.6", "ssh"]`.
  package var path: [String] = []
  /// The one change that would improve the pictures most, or why none would.
  package var advice: String?
  /// With ssh inside tmux, the terminal is not asked about pictures until a key shows that this pane has the keyboard.
  package var awaitsKey: Bool = false
  var terminalFamily: Answers.Family = .unknown

  /// mlterm draws block characters a pixel beyond their cells, and never erases that. So where it has real pictures,
  /// no blocks are drawn.
  package var avoidsBlocks: Bool { terminalFamily == .mlterm && pictures.kind != .blocks }

  package init(depth: ColorDepth, pictures: PictureFormat, background: RGB? = nil, isUTF8: Bool = true) {
    self.depth = depth
    self.pictures = pictures
    self.background = background
    self.isUTF8 = isUTF8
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
