import Glibc

/// Reads what must not be seen.
package enum SecretInput {
  /// One line from standard input, without echo on a terminal. Nil at the end of input.
  package static func readLine() -> String? {
    var modes = termios()
    guard tcgetattr(STDIN_FILENO, &modes) == 0 else { return Swift.readLine() }
    var silent: termios = modes
    silent.c_lflag &= ~tcflag_t(ECHO)
    let before: sig_t? = signal(SIGINT) { number in
      // Ctrl-C must not leave the shell without echo.
      var modes = termios()
      tcgetattr(STDIN_FILENO, &modes)
      modes.c_lflag |= tcflag_t(ECHO)
      tcsetattr(STDIN_FILENO, TCSANOW, &modes)
      signal(number, SIG_DFL)
      raise(number)
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &silent)
    defer {
      tcsetattr(STDIN_FILENO, TCSANOW, &modes)
      signal(SIGINT, before)
    }
    return Swift.readLine()
  }
}
