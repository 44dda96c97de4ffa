/// The questions that a terminal is asked. `TerminalReply` has their answers.
enum Query {
  /// The model, the name and a cell's size in pixels.
  static let identity: String = "\u{1B}[>c\u{1B}[>q\u{1B}[16t"
  static let background: String = "\u{1B}]11;?\u{1B}\\"
  static let sixelColors: String = "\u{1B}[?1;1;0S"
  /// Sets a 24-bit colour, asks what the colour is, and puts the old one back.
  static let directColor: String = "\u{1B}7\u{1B}[48;2;1;2;3m\u{1B}P$qm\u{1B}\\\u{1B}[m\u{1B}8"
  /// Every terminal answers this, and replies come in order, so its reply means that the rest have come or never will.
  static let fence: String = "\u{1B}[c"
}
