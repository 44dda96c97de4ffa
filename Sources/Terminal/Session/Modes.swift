import Platform

/// The terminal modes that the full screen needs: the alternate screen, no cursor, mouse, paste and focus reports.
enum Modes {
  static let enter: Bytes = .init("\u{1B}[?1049h\u{1B}[?25l\u{1B}[?1000h\u{1B}[?1006h\u{1B}[?2004h\u{1B}[?1004h".utf8)

  /// It clears first, for terminals that have no alternate screen.
  static let leave: Bytes = .init(
    "\u{1B}[?1004l\u{1B}[?2004l\u{1B}[?1006l\u{1B}[?1000l\u{1B}[m\u{1B}[H\u{1B}[J\u{1B}[?1049l\u{1B}[?25h".utf8)

  /// Resets the colours, clears the screen and shows the cursor.
  static let cleanScreen: Bytes = .init("\u{1B}[m\u{1B}[2J\u{1B}[H\u{1B}[?25h".utf8)

  /// Ends a picture, a link or a synchronized update that was cut short.
  static let interruption: Bytes = .init("\u{18}\u{1B}\\\u{1B}]8;;\u{1B}\\\u{1B}[?2026l\u{1B}[?7h".utf8)
}
