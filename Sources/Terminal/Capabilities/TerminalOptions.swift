/// The user's choices. Nil leaves one to what the terminal says.
package struct TerminalOptions: Sendable {
  package var pictures: PictureProtocol?
  package var colors: ColorDepth?
  /// Nil follows NO_COLOR.
  package var wantsColor: Bool?

  package init() {}
}
