import Imaging

/// What the terminal can show, as far as is known yet.
package struct Capabilities: Equatable, Sendable {
  package var depth: ColorDepth
  package var pictures: PictureFormat
  package var background: RGB?
  package var isUTF8: Bool
  /// As the terminal gives it, such as "kitty(0.35.2)". Inside tmux, the terminal outside it.
  package var terminalName: String?
  package var tmux: TmuxFacts?
  /// Why pictures fell back to blocks, and the fix.
  package var pictureAdvice: String?

  package init(depth: ColorDepth, pictures: PictureFormat, background: RGB? = nil, isUTF8: Bool = true) {
    self.depth = depth
    self.pictures = pictures
    self.background = background
    self.isUTF8 = isUTF8
  }
}
