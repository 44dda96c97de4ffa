import Platform

package enum TerminalEvent: Equatable, Sendable {
  case input(Input)
  case resized(Size)
  case capabilities(Capabilities)
  /// The terminal has said all that it will, or has stayed silent. Sent once.
  case probeFinished
  /// The terminal is gone, or a signal asked the program to end. Sent once.
  case closed
}

package enum TerminalError: Error, Equatable, CustomStringConvertible {
  case notATerminal
  case cannotMoveCursor(term: String)
  case cursesFailed
  case system(SystemError)

  package var description: String {
    switch self {
    case .notATerminal:
      "Standard input and output are not a terminal. For plain text, try: blossom list trending-movies"
    case .cannotMoveCursor(let term):
      "A terminal of type \"\(term.singleLine)\" cannot move its cursor. Try TERM=xterm-256color."
    case .cursesFailed: "ncurses could not start. Version 6.1 or later is needed."
    case .system(let error): "The terminal could not be set up: \(error)."
    }
  }
}
