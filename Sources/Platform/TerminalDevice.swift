import CPlatform
import Glibc

/// The user's terminal, opened afresh so that making it non-blocking affects no other program.
package final class TerminalDevice {
  package let descriptor: Int32
  private var original: termios = .init()

  /// Nil unless standard input and output are a terminal.
  package init?() {
    guard StandardStream.input.isTerminal, StandardStream.output.isTerminal else { return nil }
    let flags: Int32 = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC
    // After `su`, the device's own name belongs to the other user.
    let named: Int32 = ttyname(STDOUT_FILENO).map { open($0, flags) } ?? -1
    descriptor = if named >= 0 { named } else { open("/dev/tty", flags) }
    guard descriptor >= 0 else { return nil }
  }

  /// Zero for whatever the terminal has not reported.
  package var window: (columns: Int, rows: Int, width: Int, height: Int) {
    var size = winsize()
    _ = ioctl(descriptor, UInt(TIOCGWINSZ), &size)
    return (Int(size.ws_col), Int(size.ws_row), Int(size.ws_xpixel), Int(size.ws_ypixel))
  }

  /// Whether the shell has given the terminal to another job.
  package var isInBackground: Bool {
    let owner: pid_t = tcgetpgrp(descriptor)
    return owner > 0 && owner != getpgrp()
  }

  package var isRaw: Bool {
    var settings = termios()
    return tcgetattr(descriptor, &settings) == 0 && settings.c_oflag & tcflag_t(OPOST) == 0
  }

  /// Passes bytes untouched both ways. Until `restore`, a crash writes `exitSequence` and restores the settings.
  package func makeRaw(exitSequence: Bytes) {
    // Read once only, since a player that was killed may have left its own settings behind.
    if original.c_cflag == 0 { tcgetattr(descriptor, &original) }
    var raw: termios = original
    cfmakeraw(&raw)
    blossom_arm_rescue(descriptor, &original, exitSequence, exitSequence.count)
    tcsetattr(descriptor, TCSANOW, &raw)
  }

  /// Also drops unread input, which was meant for this program.
  package func restore() {
    tcflush(descriptor, TCIFLUSH)
    tcsetattr(descriptor, TCSANOW, &original)
    blossom_disarm_rescue()
  }

  /// Whatever has arrived, which may be nothing. Nil once the terminal is gone.
  package func read() -> Bytes? {
    var result: Int = 0
    let bytes = Bytes(unsafeUninitializedCapacity: 4096) { bytes, count in
      result = Glibc.read(descriptor, bytes.baseAddress, 4096)
      count = max(0, result)
    }
    guard result > 0 || (result < 0 && Self.isBusy) else { return nil }
    return bytes
  }

  /// How many of `bytes` the terminal took. Nil once it is gone.
  package func write(_ bytes: ArraySlice<UInt8>) -> Int? {
    // Other threads run on while a crash is reported, and must not draw over the shell's screen.
    guard !blossom_has_crashed() else { return bytes.count }
    let count: Int = bytes.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
    if count >= 0 { return count }
    guard Self.isBusy else { return nil }
    return 0
  }

  package func discardUnsentOutput() { tcflush(descriptor, TCOFLUSH) }

  /// Blocks until there is input or, if `writing`, room for output. False if `limit` passes first.
  package func wait(writing: Bool, limit: Duration) -> Bool {
    var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    if writing { request.events |= Int16(POLLOUT) }
    return limit > .zero && poll(&request, 1, Int32(limit / .milliseconds(1)) + 1) != 0
  }

  private static var isBusy: Bool { errno == EAGAIN || errno == EINTR }
}
